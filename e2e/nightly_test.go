package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestActionlintPassesTheWorkflows(t *testing.T) {
	need(t, "actionlint")
	run(t, 0, "actionlint", ".github/workflows/nightly.yml", ".github/workflows/pull-request.yml")
}

type podList struct{ Items []jobPod }

type jobPod struct {
	Status   struct{ Phase string }
	Metadata struct {
		Name        string
		Annotations map[string]string
	}
	Spec struct {
		Containers []struct {
			Command, Args []string
			Env           []struct{ Name, Value string }
		}
	}
}

// The real Job controller makes the pods, and the test plays their kubelet.
func TestTheJobsShardsMergeAndAFindingIsNotRetried(t *testing.T) {
	need(t, "kube-controller-manager")
	p, results := startPlane(t), t.TempDir()
	p.join(t, "kube-controller-manager", "--controllers=job-controller,serviceaccount-controller")
	p.kubectl(t, "create", "--validate=strict", "-f", "deploy/job.yaml")
	var pods podList
	listPods := func() int {
		check(t, json.Unmarshal([]byte(p.kubectl(t, "get", "pods", "-o", "json")), &pods))
		return len(pods.Items)
	}
	eventually(t, "the Job's pods", func() bool { return listPods() == 4 })

	// A disruption must not count as a failure of its shard.
	p.kubectl(t, "patch", "pod", pods.Items[0].Metadata.Name, "--subresource=status", "--type=merge", "-p",
		`{"status": {"phase": "Failed", "conditions": [{"type": "DisruptionTarget", "status": "True"}]}}`)
	eventually(t, "the disrupted pod's successor", func() bool { return listPods() == 5 })

	for _, pod := range pods.Items {
		if pod.Status.Phase == "Failed" {
			continue
		}
		container, index := pod.Spec.Containers[0], pod.Metadata.Annotations["batch.kubernetes.io/job-completion-index"]
		// These stand in for the image and the volume, and keep the run short.
		given := map[string]string{"JOB_COMPLETION_INDEX": index, "PACKAGE": "targets/reference", "RACE": "false", "LOCKS": "false", "DURATION": "10m", "RESULTS": results}
		env := map[string]string{}
		for _, variable := range container.Env {
			if env[variable.Name] = variable.Value; given[variable.Name] != "" {
				env[variable.Name] = given[variable.Name]
			}
		}
		if len(container.Command) != 1 || container.Command[0] != "stress" {
			t.Fatalf("the command is %q", container.Command)
		}
		command := []string{stress}
		for _, arg := range container.Args {
			command = append(command, regexp.MustCompile(`\$\(\w+\)`).ReplaceAllStringFunc(arg, func(name string) string { return env[name[2:len(name)-1]] }))
		}
		code, phase, known := 0, "Succeeded", write(t, t.TempDir(), "known.yaml", "version: 1\nknown: [{signature: '*', reason: planted}]")
		if index == "2" {
			code, phase, known = 1, "Failed", "none"
		}
		run(t, code, append(command, "--scenarios=96", "--workers=1", "--defect=condition-in-place", "--known="+known)...)
		p.kubectl(t, "patch", "pod", pod.Metadata.Name, "--subresource=status", "--type=merge", "-p", fmt.Sprintf(
			`{"status": {"phase": %q, "containerStatuses": [{"name": "stress", "state": {"terminated": {"exitCode": %d}}}]}}`, phase, code))
	}
	eventually(t, "the Job's end", func() bool {
		return p.kubectl(t, "get", "job/schedshake", "-o", "jsonpath={.status.completedIndexes} {.status.failedIndexes}") == "0,1,3 2"
	})
	if n := listPods(); n != 4+1 {
		t.Errorf("the Job has made %d pods", n)
	}
	if failed := p.kubectl(t, "get", "job/schedshake", "-o", "jsonpath={.status.failed}"); failed != "1" {
		t.Errorf("the Job counts %s failures, want only the finding", failed)
	}

	shards, _ := filepath.Glob(filepath.Join(results, "*", "shard-*"))
	merged := run(t, 1, append([]string{stress, "merge", "--out", t.TempDir()}, shards...)...)
	if !strings.Contains(merged, "\n96 scenarios") || !strings.Contains(merged, "FAIL no-informer-mutation") {
		t.Errorf("got\n%s", merged)
	}
}
