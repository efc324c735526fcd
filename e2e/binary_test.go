package e2e

import (
	"regexp"
	"strings"
	"testing"
)

// kubeScheduler names the real binary to stress. It serves nothing.
var kubeScheduler = []string{"--", "kube-scheduler", "--kubeconfig={kubeconfig}", "--secure-port=0", "--leader-elect=false"}

// The wait stands in for a slow start. It is far longer than the work takes, and a busy
// scheduler stretches it.
const preemption = `version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {cpu: "1", pods: "9"}}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}
  - {apiVersion: v1, kind: Pod, metadata: {name: low}, spec: {nodeName: n0, containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: high}, spec: {priorityClassName: high, containers: [{name: c, image: app, resources: {requests: {cpu: "1"}}}]}}
  - wait: 5s
`

func TestKubeSchedulerAsABinaryPreemptsAndBinds(t *testing.T) {
	need(t, "kube-scheduler")
	dir := t.TempDir()
	// The configuration names a cluster that is not there, as a production one would.
	config := write(t, dir, "config.yaml", "{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration, clientConnection: {kubeconfig: "+dir+"/missing}}")
	for _, binary := range [][]string{kubeScheduler, {"--", "kube-scheduler", "--config", config, "--secure-port=0"}} {
		output := run(t, 0, append([]string{stress, "replay", write(t, dir, "preemption.yaml", preemption), "--count=1"}, binary...)...)
		if !strings.Contains(output, "PASS: no finding in 1 runs, with 1 binds and 1 evictions") {
			t.Errorf("%q:\n%s", binary, output)
		}
	}
}

func TestKubeSchedulerAsABinaryShowsARealBug(t *testing.T) {
	need(t, "kube-scheduler")
	dir := t.TempDir()
	overflow := write(t, dir, "overflow.yaml", `version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {cpu: "1", pods: "9"}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: 1E}}}]}}
steps:
  - wait: 3s
`)
	output := run(t, 1, append([]string{stress, "replay", overflow, "--count=1"}, kubeScheduler...)...)
	if !regexp.MustCompile(`signature: legal-placement: resources \[needs huge amount\]\n.*\nknown: request-overflow`).MatchString(output) {
		t.Error(output)
	}
}
