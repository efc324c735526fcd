package finding_test

import (
	"context"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

var violation = judge.Finding{Rule: "no-lost-pod", Signature: "no-lost-pod: broken"}

// build is a scheduler that has one symptom wherever fails says so.
type build struct {
	fails  func(scenario.Scenario, run.Variant) bool
	points []string
}

func on(fails func(scenario.Scenario, run.Variant) bool, points ...string) finding.Investigator {
	return finding.Investigator{Runner: build{fails, points}, Build: finding.Build{Locks: true}}
}

// failingWith fails where all the steps of any one list are there.
func failingWith(causes ...[]string) finding.Investigator {
	return on(func(s scenario.Scenario, _ run.Variant) bool {
		return slices.ContainsFunc(causes, func(names []string) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return !has(s, name) })
		})
	})
}

func (b build) Run(_ context.Context, s scenario.Scenario, variant run.Variant) (result run.Result, _ error) {
	if b.fails(s, variant) {
		result.Findings = []judge.Finding{violation}
	}
	return result, nil
}

func (b build) Hits(ctx context.Context, s scenario.Scenario, variant run.Variant) (run.Result, error) {
	result, err := b.Run(ctx, s, variant)
	for _, point := range b.points {
		result.Hits = append(result.Hits, run.Hit{Point: point, Step: len(s.Steps)})
	}
	return result, err
}

func (build) Resolve(_ context.Context, s scenario.Scenario) (scenario.Scenario, error) {
	return s, nil
}

func hit(steps []scenario.Step) finding.Repro {
	return finding.New(violation, scenario.Scenario{Steps: steps}, target.Info{})
}

func custom(names ...string) (steps []scenario.Step) {
	for _, name := range names {
		steps = append(steps, scenario.Step{Custom: &scenario.Custom{Name: name}})
	}
	return steps
}

func has(s scenario.Scenario, name string) bool {
	return slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Custom != nil && step.Custom.Name == name })
}
