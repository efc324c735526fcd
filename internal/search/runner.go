package search

import (
	"context"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
)

// InProcess is a finding.Runner that runs a suite's scenarios in this process.
type InProcess struct{ Suite *Suite }

// Run runs a scenario that may refer to the starting state.
func (p InProcess) Run(_ context.Context, s scenario.Scenario, variant run.Variant) (run.Result, error) {
	return p.with(s, variant, p.Suite.Run)
}

// Hits is Run, and also lists the points that were hit.
func (p InProcess) Hits(_ context.Context, s scenario.Scenario, variant run.Variant) (run.Result, error) {
	result, err := p.with(s, variant, p.Suite.RunWithHits)
	result.Hits = slices.Clone(result.Hits)
	return result, err
}

// Resolve returns a scenario with the objects that it refers to.
func (p InProcess) Resolve(_ context.Context, s scenario.Scenario) (scenario.Scenario, error) {
	return p.Suite.Resolve(s)
}

func (p InProcess) with(s scenario.Scenario, variant run.Variant, play func(scenario.Scenario) (run.Result, error)) (run.Result, error) {
	whole, err := p.Suite.Resolve(s)
	if err != nil {
		return run.Result{}, err
	}
	p.Suite.Variant = variant
	defer func() { p.Suite.Variant = run.AsGiven }()
	return play(whole)
}
