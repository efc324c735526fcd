package e2e

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// plane is a real etcd and kube-apiserver on loopback, with the default admission plugins.
type plane struct{ dir, kubeconfig string }

func freePorts(t *testing.T, n int) (ports []int) {
	t.Helper()
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer func() { _ = listener.Close() }()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

// startPlane passes the flags on to kube-apiserver.
func startPlane(t *testing.T, flags ...string) plane {
	t.Helper()
	need(t, "etcd", "kube-apiserver", "kubectl")
	p, ports, token := plane{dir: t.TempDir()}, freePorts(t, 3), rand.Text()
	client, peer := fmt.Sprint("http://127.0.0.1:", ports[0]), fmt.Sprint("http://127.0.0.1:", ports[1])
	p.start(t, "etcd", "--data-dir=etcd-data", "--unsafe-no-fsync", "--listen-client-urls="+client, "--advertise-client-urls="+client,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	// The server makes its own certificate and key.
	const key = "certs/apiserver.key"
	p.start(t, "kube-apiserver", append(flags, "--etcd-servers="+client, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", fmt.Sprint("--secure-port=", ports[2]),
		"--cert-dir=certs", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24", "--authorization-mode=RBAC",
		"--service-account-issuer=https://127.0.0.1", "--service-account-key-file="+key, "--service-account-signing-key-file="+key,
		"--token-auth-file="+write(t, p.dir, "tokens.csv", token+",admin,1,system:masters\n"))...)
	p.kubeconfig = write(t, p.dir, "kubeconfig", fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: certs/apiserver.crt}}]
users: [{name: test, user: {token: %s}}]
contexts: [{name: test, context: {cluster: test, user: test}}]`, ports[2], token))
	t.Setenv("KUBECACHEDIR", filepath.Join(p.dir, "cache"))
	eventually(t, "kube-apiserver", func() bool {
		return exec.Command("kubectl", "--kubeconfig", p.kubeconfig, "get", "priorityclass/system-node-critical", "namespace/default").Run() == nil
	})
	return p
}

// start runs a program until the test ends, with an environment that names no other cluster.
func (p plane) start(t *testing.T, program string, args ...string) {
	t.Helper()
	need(t, program)
	log, err := os.Create(filepath.Join(p.dir, program+".log"))
	check(t, err)
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.dir, []string{"HOME=" + p.dir}, log, log
	check(t, cmd.Start())
	t.Cleanup(func() {
		_, _, _ = cmd.Process.Kill(), cmd.Wait(), log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("%s ended with:\n%s", program, text[max(0, len(text)-1000):])
		}
	})
}

// join starts a component that talks to the API server and serves nothing.
func (p plane) join(t *testing.T, program string, args ...string) {
	t.Helper()
	p.start(t, program, append(args, "--kubeconfig="+p.kubeconfig, "--secure-port=0", "--leader-elect=false")...)
}

func (p plane) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, 0, append([]string{"kubectl", "--kubeconfig", p.kubeconfig}, args...)...)
}
