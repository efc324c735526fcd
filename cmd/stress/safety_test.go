package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/schedshake/schedshake/internal/binary/netns"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// user has a cluster of their own, which every setting of theirs leads to.
type user struct {
	dir, cluster string
	env          []string
	requests     chan string
}

func newUser(t *testing.T) *user {
	u := &user{dir: t.TempDir(), requests: make(chan string, 1)}
	cluster := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case u.requests <- r.URL.Path:
		default:
		}
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(cluster.Close)
	address, err := url.Parse(cluster.URL)
	check(t, err)
	kubeconfig := filepath.Join(u.dir, ".kube", "config")
	check(t, os.Mkdir(filepath.Dir(kubeconfig), 0o700))
	check(t, os.Mkdir(filepath.Join(u.dir, "tmp"), 0o700))
	check(t, os.WriteFile(kubeconfig, fmt.Appendf(nil,
		"{apiVersion: v1, kind: Config, current-context: real, clusters: [{name: real, cluster: {server: %q}}], contexts: [{name: real, context: {cluster: real}}]}", cluster.URL), 0o600))
	check(t, os.WriteFile(filepath.Join(u.dir, "scheduler.yaml"), fmt.Appendf(nil,
		"{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration, clientConnection: {kubeconfig: %q}}", kubeconfig), 0o600))
	u.cluster, u.env = cluster.URL, []string{
		"PATH=" + os.Getenv("PATH"), "TMPDIR=" + filepath.Join(u.dir, "tmp"), "HOME=" + u.dir, "KUBECONFIG=" + kubeconfig, "XDG_CONFIG_HOME=" + u.dir,
		"KUBERNETES_SERVICE_HOST=" + address.Hostname(), "KUBERNETES_SERVICE_PORT=" + address.Port(), "KUBERNETES_MASTER=" + cluster.URL,
		"https_proxy=" + cluster.URL, "OWN_SETTING=kept",
	}
	return u
}

func (u *user) command(words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

// look runs two scenarios on the mock, and returns what each of its processes saw.
func (u *user) look(t *testing.T, flags []string, arguments ...string) (sights []sight) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "sights")
	cmd := u.command(slices.Concat([]string{"stress", "run", "--steps=0", "--scenarios=2", "--workers=1", "--rule=no-crash"}, flags, []string{"--", "mock", "look", file}, arguments)...)
	if output, _ := cmd.CombinedOutput(); !strings.Contains(string(output), "2 scenarios of") {
		t.Fatalf("%s", output)
	}
	data, err := os.ReadFile(file)
	check(t, err)
	for line := range strings.Lines(string(data)) {
		var s sight
		check(t, json.Unmarshal([]byte(line), &s))
		sights = append(sights, s)
	}
	if len(sights) < 2 {
		t.Fatalf("the mock ran %d times", len(sights))
	}
	return sights
}

func TestABinaryIsNotLedToTheUsersCluster(t *testing.T) {
	for _, arguments := range [][]string{nil, {"--kubeconfig={kubeconfig}"}, {"--config=scheduler.yaml"}} {
		u := newUser(t)
		// In the machine's network, nothing but its settings keeps it away.
		for _, s := range u.look(t, []string{"--host-network"}, arguments...) {
			if _, err := os.Stat(s.Home); s.Home == u.dir || err == nil {
				t.Errorf("its home %s is not its own, or is left behind", s.Home)
			}
			if !strings.Contains(s.HomeConfig, s.Host) || s.Host == u.cluster || s.ConfigMode != 0o600 {
				t.Errorf("it uses %s, and its home has, with mode %v:\n%s", s.Host, s.ConfigMode, s.HomeConfig)
			}
			for _, variable := range s.Environment {
				if slices.Contains(u.env, variable) && !strings.HasPrefix(variable, "PATH=") && variable != "OWN_SETTING=kept" {
					t.Errorf("it inherits %s", variable)
				}
			}
			if !slices.Contains(s.Environment, "OWN_SETTING=kept") {
				t.Error("it lacks the user's other variables")
			}
		}
		if len(u.requests) > 0 {
			t.Fatalf("with %q, the user's cluster was asked for %s", arguments, <-u.requests)
		}
		// Started by the user, the same program goes straight there.
		if _ = u.command("mock", "ask").Run(); len(u.requests) == 0 {
			t.Fatal("the mock does not look for the user's cluster")
		}
	}
}

func TestTheFrontIsOnLoopbackAndWantsItsOwnToken(t *testing.T) {
	tokens := map[string]bool{}
	for _, s := range newUser(t).look(t, nil) {
		if want := map[string]int{"none": 401, "wrong": 401, "right": 200}; !maps.Equal(s.Codes, want) {
			t.Errorf("got the codes %v, want %v", s.Codes, want)
		}
		// The address is the listener's own.
		if !strings.HasPrefix(s.Host, "https://127.0.0.1:") || len(s.Token) < 20 || tokens[s.Token] {
			t.Errorf("it got the address %s and the token %q, after %v", s.Host, s.Token, tokens)
		}
		tokens[s.Token] = true
	}
}

func TestABinaryHasANetworkOfItsOwn(t *testing.T) {
	if _, err := netns.Find(context.Background(), "stress"); err != nil {
		t.Skip("no network namespace can be made here:", err)
	}
	u := newUser(t)
	u.env = append(u.env, "OTHER_SERVER="+u.cluster)
	if u.look(t, nil)[0].ReachesOtherServer {
		t.Error("it reaches a server of the machine")
	}
	if !u.look(t, []string{"--host-network"})[0].ReachesOtherServer {
		t.Error("it does not reach that server with --host-network either")
	}
}

func gone(pid int) bool {
	// An orphan stays a zombie where nothing reaps it.
	status, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/stat"))
	return syscall.Kill(pid, 0) != nil || strings.Contains(string(status), ") Z ")
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestNoChildOutlivesStress(t *testing.T) {
	for _, c := range []struct {
		name   string
		signal syscall.Signal
		// workerToo kills the worker first, so that it can do nothing.
		workerToo bool
	}{{"interrupt", syscall.SIGINT, false}, {"kill", syscall.SIGKILL, false}, {"kill with its worker", syscall.SIGKILL, true}} {
		t.Run(c.name, func(t *testing.T) {
			u := newUser(t)
			check(t, os.WriteFile(filepath.Join(u.dir, "long.yaml"), []byte("{version: 1, steps: [{wait: 1h}]}"), 0o600))
			// A line names the worker, the binary, its child, and a child in a session of its own.
			script := `trap "" INT TERM HUP; sleep 3600 & child=$!; sleep 3600 & echo $PPID $$ $child $! >>pids; exec mock sound`
			if runtime.GOOS == "linux" && !c.workerToo {
				script = strings.Replace(script, "; sleep 3600 & echo", "; setsid sleep 3600 & echo", 1)
			}
			cmd := u.command("stress", "replay", "long.yaml", "--", "sh", "-c", script)
			check(t, cmd.Start())
			defer func() { _ = cmd.Process.Kill() }()
			var pids []int
			await(t, "the scenario, which follows a first try", func() bool {
				data, _ := os.ReadFile(filepath.Join(u.dir, "pids"))
				pids = nil
				for word := range strings.FieldsSeq(string(data)) {
					pid, _ := strconv.Atoi(word)
					pids = append(pids, pid)
				}
				return len(pids) == 8
			})
			if slices.ContainsFunc(pids[4:], gone) || !gone(pids[1]) || !gone(pids[2]) || !gone(pids[3]) {
				t.Fatalf("of %v, the first try's processes should be gone and the scenario's alive", pids)
			}
			if c.workerToo {
				check(t, cmd.Process.Signal(syscall.SIGSTOP))
				check(t, syscall.Kill(pids[0], syscall.SIGKILL))
			}
			check(t, cmd.Process.Signal(c.signal))
			_ = cmd.Wait()
			for _, pid := range pids {
				await(t, fmt.Sprint("the end of ", pid, " of ", pids), func() bool { return gone(pid) })
			}
			if left, _ := os.ReadDir(filepath.Join(u.dir, "tmp")); len(left) > 0 && !c.workerToo {
				t.Errorf("%s is left behind", left[0].Name())
			}
		})
	}
}
