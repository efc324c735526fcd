package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// dumpedPod is a Deployment's pod as kubectl prints it, by number and node.
const dumpedPod = `---
apiVersion: v1
kind: Pod
metadata:
  name: web-%[1]d
  namespace: team-%[3]d
  uid: 00000000-0000-4000-9000-%012[1]d
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels: {app: web-%[3]d, pod-template-hash: 5b7f9c6d44, tier: front}
  annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5b7f9c6d44, uid: 11111111-2222-4333-8444-555555555555, controller: true}]
spec:
  nodeName: node-%[2]d
  containers:
    - name: web
      image: example.com/web:1.2.3
      args: [--port=8080, --verbose]
      env: [{name: MODE, value: production}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
      ports: [{containerPort: 8080, name: http}]
      resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
      volumeMounts: [{name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}]
  volumes: [{name: token, projected: {sources: [{serviceAccountToken: {expirationSeconds: 3607, path: token}}]}}]
status:
  phase: Running
  podIP: 10.0.0.1
  conditions: [{type: Initialized, status: "True"}, {type: Ready, status: "True"}, {type: ContainersReady, status: "True"}, {type: PodScheduled, status: "True"}]
  containerStatuses:
    - {name: web, ready: true, restartCount: 0, image: "example.com/web:1.2.3", imageID: example.com/web, state: {running: {}},
       allocatedResources: {cpu: 100m, memory: 128Mi}, resources: {requests: {cpu: 100m, memory: 128Mi}}}
`

const dumpedNode = `---
{apiVersion: v1, kind: Node, metadata: {name: node-%[1]d, labels: {kubernetes.io/hostname: node-%[1]d, topology.kubernetes.io/zone: z%[2]d}},
 status: {capacity: {cpu: "8", memory: 32Gi, pods: "110"}}}
`

// overflowing is bound where it does not fit, which gives a finding to shrink.
const overflowing = `{apiVersion: v1, kind: Pod, metadata: {name: huge}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: 1E}}}]}}`

// BenchmarkDump measures kube-scheduler on dumps of two sizes. The larger should cost at most 12
// times as much in each figure.
func BenchmarkDump(b *testing.B) {
	for _, pods := range []int{500, 5000} {
		var text strings.Builder
		const podsPerNode = 25
		for i := range pods {
			if fmt.Fprintf(&text, dumpedPod, i, i/podsPerNode, i%20); i%podsPerNode == 0 {
				fmt.Fprintf(&text, dumpedNode, i/podsPerNode, i%3)
			}
		}
		dir := b.TempDir()
		dump, huge := filepath.Join(dir, "dump.yaml"), filepath.Join(dir, "huge.yaml")
		if err := errors.Join(os.WriteFile(dump, []byte(text.String()), 0o600), os.WriteFile(huge, []byte(overflowing), 0o600)); err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint("search/", pods), func(b *testing.B) { measure(b, "searching", "--from", dump, "--scenarios=40", "--steps=20") })
		b.Run(fmt.Sprint("shrink/", pods), func(b *testing.B) {
			measure(b, "shrinking", "--from", dump, "--from", huge, "--scenarios=1", "--steps=0", "--known=none")
		})
	}
}

// measure reports the time of one phase of a run, and the most memory that stress and its worker
// held together during it.
func measure(b *testing.B, phase string, flags ...string) {
	cmd := exec.Command(stress, append([]string{"run", "examples/stock", "--seed=1", "--workers=1", "--out", b.TempDir()}, flags...)...)
	cmd.Dir = root
	progress, err := cmd.StderrPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		b.Fatal(err)
	}
	var took time.Duration
	stop, peak := make(chan struct{}), make(chan int, 1)
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if lines.Text() == phase {
			go func() { peak <- peakMemory(cmd.Process.Pid, stop) }()
		} else if text, ok := strings.CutPrefix(lines.Text(), phase+" took "); ok {
			took, _ = time.ParseDuration(text)
			close(stop)
		}
	}
	if err := cmd.Wait(); took == 0 {
		b.Fatalf("the run had no phase of %s: %v", phase, err)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "s")
	b.ReportMetric(float64(<-peak>>20), "MiB")
}

func peakMemory(pid int, stop <-chan struct{}) (peak int) {
	for {
		family, sum := []string{strconv.Itoa(pid)}, 0
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			family = append(family, strings.Fields(string(children))...)
		}
		for _, member := range family {
			var size, pages int
			data, _ := os.ReadFile("/proc/" + member + "/statm")
			_, _ = fmt.Sscan(string(data), &size, &pages) // One that has ended counts as nothing.
			sum += pages * os.Getpagesize()
		}
		peak = max(peak, sum)
		select {
		case <-stop:
			return peak
		case <-time.After(50 * time.Millisecond):
		}
	}
}
