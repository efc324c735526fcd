package search

import (
	"cmp"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

// Plan is what it takes to make a scenario again, in far fewer bytes.
type Plan struct {
	Index uint64
	Seed  uint64
	Mode  generate.Mode
	// Steps counts the scenario's steps, pauses aside.
	Steps int
	// Base, if set, stands in place of the seed's scenario. It refers to the starting state.
	Base   *scenario.Scenario `json:",omitempty"`
	Pauses []insertion        `json:",omitempty"`
	// Replacing takes the place of the steps after the first pause's own.
	Replacing []scenario.Step `json:",omitempty"`
	// Fail is a call of the family's first scenario that fails in this one.
	Fail *failedCall `json:",omitempty"`
	// Cut, if set, is how many steps are kept, once all of those are in.
	Cut int `json:",omitempty"`
}

// insertion is a pause that goes before a step.
type insertion struct {
	Before int
	Pause  scenario.Pause
}

func (s *Suite) make(r Plan) scenario.Scenario {
	var made scenario.Scenario
	if r.Base != nil {
		made = s.input.Resolve(*r.Base)
	} else {
		made = generate.FromSeed(s.Generate, r.Seed, r.Mode)
	}
	made.Defects, made.FeatureGates = s.setup.Settings.Defects, s.setup.Settings.FeatureGates
	return r.vary(made)
}

// vary makes the plan's changes to the steps of the family's first scenario.
func (r Plan) vary(s scenario.Scenario) scenario.Scenario {
	s.Steps = slices.Clone(s.Steps)
	if len(r.Replacing) > 0 {
		first := r.Pauses[0].Before + 1
		s.Steps = slices.Concat(s.Steps[:first], r.Replacing, s.Steps[min(first+len(r.Replacing), len(s.Steps)):])
	}
	for _, p := range slices.SortedStableFunc(slices.Values(r.Pauses), func(a, b insertion) int { return b.Before - a.Before }) {
		s.Steps = slices.Insert(s.Steps, p.Before, scenario.Step{Pause: &p.Pause})
	}
	if r.Fail != nil {
		s.Steps = slices.Insert(s.Steps, r.Fail.Before, scenario.Step{Fail: &r.Fail.Fail})
	}
	s.Steps = s.Steps[:cmp.Or(r.Cut, len(s.Steps))]
	return s
}

// countSteps leaves pauses out.
func countSteps(steps []scenario.Step) int {
	count := 0
	for _, step := range steps {
		if step.Pause == nil {
			count++
		}
	}
	return count
}
