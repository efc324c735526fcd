package stock_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/invariants"
	"github.com/schedshake/schedshake/targets/kube"
)

// In each of these kube-scheduler is right, so no rule may fire.
func TestQuietScenarios(t *testing.T) {
	paths, err := scenariofile.InFolder(filepath.Join("testdata", "quiet"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { harness.Replay(t, kube.Scheduler(), path, harness.WithoutBuiltinKnown()) })
	}
}

func input(name string) string { return filepath.Join("testdata", "inputs", name+".yaml") }

func play(t *testing.T, scheduler target.Target, s scenario.Scenario) run.Result {
	t.Helper()
	result, err := (&run.Runner{Target: scheduler, Rules: judge.All()}).Run(s)
	// Any refusal in PreFilter meets the known bug postfilter-without-state.
	result.Findings = slices.DeleteFunc(result.Findings, func(f judge.Finding) bool { return strings.HasSuffix(f.Signature, "after a refusal in PreFilter") })
	if err != nil || len(result.Findings) > 0 {
		t.Fatalf("%v, %v", result.Findings, err)
	}
	return result
}

func TestTheFateOfAUsersPods(t *testing.T) {
	for name, want := range map[string]string{
		"claim-template": "",
		"old-budget":     "",
		"pasted-pod":     `your pod t42/ledger-2 was never bound: 0/1 nodes are available: persistentvolumeclaim "data-ledger-2" not found`,
	} {
		data, err := os.ReadFile(input(name))
		if err != nil {
			t.Fatal(err)
		}
		start, err := scenariofile.ParseManifests(name, append(data, "\n---\n{apiVersion: v1, kind: Node, metadata: {name: spare}}"...))
		if err != nil {
			t.Fatal(err)
		}
		got := strings.Join(play(t, kube.Scheduler(), scenario.Scenario{Start: start}).Stats.Pending.Unbound(), "\n")
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestEachProfileGetsItsOwnPods(t *testing.T) {
	scheduler := kube.Scheduler(kube.ConfigFile(input("config-two-profiles")))
	s, err := corpus.Load(input("config-two-profiles-scenario"))
	if err != nil {
		t.Fatal(err)
	}
	nodes := map[string]string{}
	for _, attempt := range play(t, scheduler, s).History.Attempts {
		nodes[attempt.Pod.Name] = attempt.Node
	}
	if want := map[string]string{"named-default": "n1", "named-none": "n1", "named-packing": "n0"}; !maps.Equal(nodes, want) {
		t.Errorf("got %v, want %v", nodes, want)
	}

	used := sets.New[string]()
	harness.Check(t, scheduler, harness.WithScenarios(10, 1), harness.WithRule(invariants.Rule{Name: "profiles", Check: func(c *invariants.Case) {
		for _, attempt := range c.Attempts {
			used.Insert(attempt.Pod.Spec.SchedulerName)
		}
	}}))
	if !used.Equal(sets.New("packing", "default-scheduler")) {
		t.Errorf("generated pods used %v", used)
	}
}
