package volcano_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	dialect "github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/format/dump"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/volcano"
)

func newRunner() *run.Runner {
	return &run.Runner{Target: volcano.Scheduler(), Rules: judge.All()}
}

func signatures(result run.Result) (all []string) {
	for _, finding := range result.Findings {
		all = append(all, finding.Signature)
	}
	return all
}

// rivals reads the starting state as --from does, and replaces a text in its configuration.
// It also returns a step that restores the configuration.
func rivals(t *testing.T, old, replacement string) (scenario.Scenario, scenario.Step) {
	t.Helper()
	state, err := dump.Load([]string{filepath.Join("testdata", "rivals.yaml")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	data := state.Objects[0].Object.(*v1.ConfigMap).Data
	restore := &scenario.Update{Ref: state.Objects[0].Ref(), Data: map[string]string{dialect.ConfigKey: data[dialect.ConfigKey]}}
	data[dialect.ConfigKey] = strings.Replace(data[dialect.ConfigKey], old, replacement, 1)
	return scenario.Scenario{Start: state.Objects}, scenario.Step{Update: restore}
}

func TestTheConfigMapDecidesWhatVolcanoDoes(t *testing.T) {
	settle, restart := scenario.Step{Settle: &struct{}{}}, scenario.Step{Restart: &struct{}{}}
	whole, _ := rivals(t, "", "")
	noReclaim, restore := rivals(t, ", reclaim", "")
	spoil := scenario.Step{Update: &scenario.Update{Ref: restore.Update.Ref, Data: map[string]string{dialect.ConfigKey: "actions: dance"}}}
	runner := newRunner()
	for _, test := range []struct {
		name      string
		scenario  scenario.Scenario
		steps     []scenario.Step
		evictions int
	}{
		{"with reclaim", whole, nil, 1},
		{"without", noReclaim, nil, 0},
		{"added by an edit", noReclaim, []scenario.Step{settle, restore}, 1},
		{"after a restart", noReclaim, []scenario.Step{settle, restart, restore}, 1},
		{"a bad edit changes nothing", noReclaim, []scenario.Step{spoil, settle, restart}, 0},
	} {
		test.scenario.Steps = test.steps
		result, err := runner.Run(test.scenario)
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		// Each bind writes to the informer's pod.
		others := slices.DeleteFunc(signatures(result), func(s string) bool { return s == "no-informer-mutation: Pod spec.nodeName" })
		if counts := result.Stats.Counts; counts["evictions"] != test.evictions || counts["binds"] != test.evictions || len(others) > 0 {
			t.Errorf("%s: exercised %v and found %v", test.name, counts, others)
		}
		for _, rule := range []string{"justified-eviction", "queue-quota", "gang-atomicity", "legal-placement"} {
			// Witnesses add to the verdicts on placement.
			if got := result.Stats.Verdicts[rule]; got.Holds < test.evictions || got.Violated+got.Undecided > 0 {
				t.Errorf("%s: %s has the verdicts %+v", test.name, rule, got)
			}
		}
		if got := result.Stats.Verdicts["no-goroutine-leak"]; got.Holds != 1 {
			t.Errorf("%s: no-goroutine-leak has the verdicts %+v", test.name, got)
		}
	}
}

func TestABadConfigurationIsBadInput(t *testing.T) {
	for _, test := range []struct{ old, replacement, cause string }{
		{"reclaim", "repossess", "repossess"},
		{"name: gang", "name: gnag", `tier 1: there is no plugin "gnag"`},
		{"name: gang", "name: extender", "calls a server"},
		{"- plugins:", "- plugins: 3\n  x:", "line 3"},
	} {
		s, _ := rivals(t, test.old, test.replacement)
		_, err := newRunner().Run(s)
		place := s.Start[0].Ref().String() + ": volcano-scheduler.conf: "
		if !errors.As(err, new(run.InputError)) || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%q: got %v, want %q", test.replacement, err, test.cause)
		}
	}
}

func TestFeatureGatesAreRefused(t *testing.T) {
	if _, err := newRunner().Info(target.Settings{FeatureGates: map[string]bool{"PriorityClass": false}}); !errors.As(err, new(run.InputError)) {
		t.Errorf("got %v", err)
	}
}

// The corpus has the scenarios in which these fail.
func TestTheOraclesJudgeVolcano(t *testing.T) {
	for _, actions := range []string{`preempt"`, `preempt"` + "\nconfigurations: [{name: preempt, arguments: {enableTopologyAwarePreemption: true}}]"} {
		s, _ := rivals(t, `reclaim"`, actions)
		result, err := newRunner().Run(s)
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range []string{"cache-matches-api", "no-lost-pod", judge.FreshRule, judge.WhatIfRule, judge.IrrelevanceRule} {
			if got := result.Stats.Verdicts[rule]; got.Holds == 0 || got.Violated+got.Undecided > 0 {
				t.Errorf("%s: %s has the verdicts %+v", actions, rule, got)
			}
		}
	}
}

func TestLegalNearMissesStaySilent(t *testing.T) {
	for _, name := range []string{"infeasible-resize", "stopped-while-patching-an-event"} {
		data, errRead := os.ReadFile(filepath.Join("testdata", "legal", name+".yaml"))
		s, errParse := scenariofile.Parse(name, data)
		result, errRun := newRunner().Run(s)
		if err := errors.Join(errRead, errParse, errRun); err != nil {
			t.Fatal(err)
		}
		if found := signatures(result); len(found) > 0 || result.Inconclusive != "" {
			t.Errorf("%s: found %v %s", name, found, result.Inconclusive)
		}
	}
}
