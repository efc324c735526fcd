package kube_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/kube"
)

func startFrom(t *testing.T, scheduler target.Target, manifests string) run.Result {
	t.Helper()
	start, err := scenariofile.ParseManifests("start", []byte(manifests))
	if err != nil {
		t.Fatal(err)
	}
	result, err := (&run.Runner{Target: scheduler, Rules: judge.All()}).Run(scenario.Scenario{Start: start})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// signatures leaves out the one that 1.35 and 1.36 give for any pod that has to wait.
func signatures(result run.Result) (all []string) {
	for _, finding := range result.Findings {
		if finding.Signature != "cache-matches-api: a nomination to no node" {
			all = append(all, finding.Signature)
		}
	}
	return all
}

func TestRealBugsAndTheirControls(t *testing.T) {
	for _, test := range []struct {
		file, trigger, control, exercised string
		signatures                        []string
	}{
		{"cpu-overflow", `"1E"`, `"1"`, "binds", []string{"legal-placement: resources"}},
		{"spread-empty-selector", "labelSelector: {}", "labelSelector: {matchLabels: {app: a}}", "attempts",
			[]string{"legal-placement: topology spread", "what-if-is-true: PodTopologySpread refuses only with a nominee counted in"}},
		{"pdb-empty-selector", "selector: {}", "selector: {matchLabels: {app: a}}", "evictions",
			[]string{"justified-eviction: disruption budget", "best-victims: another node is better by broken budgets"}},
	} {
		t.Run(test.file, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("testdata", "inputs", test.file+".yaml"))
			if err != nil {
				t.Fatal(err)
			}
			if got := signatures(startFrom(t, kube.Scheduler(), string(data))); !slices.Equal(got, test.signatures) {
				t.Errorf("with the trigger: got %q, want %q", got, test.signatures)
			}
			control := startFrom(t, kube.Scheduler(), strings.Replace(string(data), test.trigger, test.control, 1))
			if got := signatures(control); len(got) > 0 || control.Stats.Counts[test.exercised] == 0 {
				t.Errorf("without the trigger: got %q, and exercised %v", got, control.Stats.Counts)
			}
		})
	}
}

const taintedNodeAndPod = `
{apiVersion: v1, kind: Node, metadata: {name: n0}, spec: {taints: [{key: t, effect: NoSchedule}]}, status: {capacity: {pods: 1}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}`

func configFile(t *testing.T, body string) kube.Option {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	text := "\ufeffapiVersion: kubescheduler.config.k8s.io/v1\r\nkind: KubeSchedulerConfiguration\r\n" + body
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return kube.ConfigFile(path)
}

const withoutTaints = "profiles: [{schedulerName: mine, plugins: {multiPoint: {disabled: [{name: TaintToleration}]}}}]"

func TestPromisesFollowTheProfile(t *testing.T) {
	result := startFrom(t, kube.Scheduler(configFile(t, withoutTaints)), taintedNodeAndPod)
	if promises := result.History.Promises; len(signatures(result)) > 0 || result.Stats.Counts["binds"] != 1 || promises.Taints || !promises.Resources {
		t.Errorf("got %q, with %v and promises %+v", signatures(result), result.Stats.Counts, promises)
	}
}

func TestBadSettings(t *testing.T) {
	for phrase, test := range map[string]struct {
		option kube.Option
		gates  map[string]bool
	}{
		`config.yaml:3: unknown field "profile"`: {option: configFile(t, "profile: []")},
		"parallelism":                            {option: configFile(t, "parallelism: -1")},
		"extender 1 has no handler":              {option: configFile(t, "extenders: [{urlPrefix: 'http://localhost'}]")},
		"needs a factory":                        {option: kube.Plugin("Mine", nil)},
		"unrecognized feature gate":              {gates: map[string]bool{"Nonesuch": true}},
	} {
		if _, err := (&run.Runner{Target: kube.Scheduler(test.option)}).Info(target.Settings{FeatureGates: test.gates}); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want an error with %q", err, phrase)
		}
	}
}

func TestFeatureGatesLastOneScenario(t *testing.T) {
	runner := &run.Runner{Target: kube.Scheduler()}
	for _, gates := range []map[string]bool{{"GenericWorkload": true}, nil} {
		info, err := runner.Info(target.Settings{FeatureGates: gates})
		if groups := strings.Contains(strings.Join(info.Extras, " "), "podgroups"); err != nil || groups != (gates != nil) {
			t.Errorf("with %v: extras %v, %v", gates, info.Extras, err)
		}
	}
}

// crasher panics at Bind, which runs on a goroutine that kube-scheduler does not guard.
type crasher struct{}

func (crasher) Name() string { return "Crasher" }

func (crasher) Bind(context.Context, fwk.CycleState, *v1.Pod, string) *fwk.Status { panic("no") }

func TestAPluginsPanicIsAFinding(t *testing.T) {
	plugin := kube.Plugin("Crasher", func(context.Context, runtime.Object, fwk.Handle) (fwk.Plugin, error) { return crasher{}, nil })
	result := startFrom(t, kube.Scheduler(plugin, configFile(t, withoutTaints)), taintedNodeAndPod)
	if got := signatures(result); !slices.Equal(got, []string{"no-crash: panic in kube_test.crasher.Bind"}) {
		t.Errorf("got %q", got)
	}
}

// sorter takes the default queue sort's place. The type of its arguments is inferred,
// since it differs between releases.
type sorter[T any] struct{ less func(T, T) bool }

func (sorter[T]) Name() string       { return "Sorter" }
func (s sorter[T]) Less(a, b T) bool { return s.less(a, b) }

func newSorter[F ~func(T, T) bool, T any](F) fwk.Plugin {
	return sorter[T]{func(T, T) bool { return false }}
}

func TestAPluginMayReplaceTheQueueSort(t *testing.T) {
	plugin := kube.Plugin("Sorter", func(context.Context, runtime.Object, fwk.Handle) (fwk.Plugin, error) {
		return newSorter(fwk.LessFunc(nil)), nil
	})
	result := startFrom(t, kube.Scheduler(plugin), taintedNodeAndPod)
	if len(signatures(result)) > 0 || result.Stats.Plugins["Sorter"]["QueueSort Success"] == 0 {
		t.Errorf("got %q, with calls %v", signatures(result), result.Stats.Plugins)
	}
}
