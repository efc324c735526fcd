// Package search chooses each scenario of a campaign from what earlier ones showed. It starts no process.
//
// A campaign has one Pool, which keeps the scenarios that showed something rare and hands them out as
// leads. Each worker has a Search, which makes a family of scenarios from a lead or from nothing: new ones,
// or the first again with a fault at a place that its trace suggests.
package search

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// FamilySize is how many scenarios in a row belong together. A Search carries nothing from one family to the next.
const FamilySize = 4

// Search decides what each index of a campaign runs.
type Search struct {
	*Suite
	// trace is of the last scenario whose hits were wanted.
	trace *trace
	// rerun is what the last scenario asks to be run next.
	rerun *Plan

	decodedText json.RawMessage
	decoded     scenario.Scenario
}

// Trial is a scenario that is about to run.
type Trial struct {
	Plan
	Scenario scenario.Scenario
	// traced says that its hits are wanted, and spot is the one that its fault is at.
	traced bool
	spot   Feature
}

// tracedPercent is the share of families that are about faults.
const tracedPercent = 40

// Next returns the scenario of an index.
func (s *Search) Next(index uint64, guide Guide) (t Trial) {
	first, lead := index-index%FamilySize, guide.Lead(index)
	random := rand.New(rand.NewPCG(s.setup.Seed, index))
	if index == first {
		s.trace, s.rerun = nil, nil
	}
	switch {
	case s.rerun != nil && s.rerun.Index == index:
		t.Plan = *s.rerun
		t.Scenario = s.base(t.Plan, lead)
	case s.trace != nil && s.trace.plan.Index == first && len(s.trace.spots) > 0:
		t.Plan, t.Scenario = s.trace.plan, s.trace.scenario
		if s.setup.Around != nil {
			t.Edits = s.trace.scatterPauses(random)
		} else {
			t.Edits, t.spot = s.trace.fault(guide.Tried, random)
		}
	default:
		t.Plan = s.newPlan(index, lead, random)
		t.Scenario = s.base(t.Plan, lead)
		t.traced = index == first && t.Origin != resumed && s.setup.Uses(TraceFeedback) && (s.setup.Around != nil || random.IntN(100) < tracedPercent)
	}
	t.Scenario = s.fit(s.edited(t.Plan, t.Scenario))
	t.Index, t.Steps = index, generate.Length(t.Scenario.Steps)
	return t
}

func (s *Search) newPlan(index uint64, lead *Lead, random *rand.Rand) Plan {
	p, family, place := Plan{Seed: random.Uint64()}, index/FamilySize, int(index%FamilySize)
	switch {
	// The repro itself comes first. After that, half of the families look for other windows in the
	// same steps, and half change the steps a little.
	case s.setup.Around != nil && family == 0:
		p.Origin = repro
	case s.setup.Around != nil && family%2 == 1:
		p.Origin = reproUnpaused
	case s.setup.Around != nil:
		p.Origin = reproMutant
	case lead != nil && !lead.Resumes:
		p.Origin = mutant
	case lead != nil && place < len(lead.Scenarios):
		p.Origin, p.Source = resumed, place
	}
	return p
}

// Play runs a trial, and says what it showed.
func (s *Search) Play(t Trial) (run.Result, Signal, error) {
	play := s.Run
	if t.traced {
		play = s.RunWithHits
	}
	s.Sampling = s.setup.Around == nil
	result, err := play(t.Scenario)
	s.Sampling = false
	if errors.As(err, new(run.InputError)) && t.Origin == resumed {
		// One file of a corpus must not stop the search.
		result = run.Result{Inconclusive: "the target refuses a scenario of the corpus"}
		result.CountInconclusive()
	} else if err != nil {
		return result, Signal{}, err
	}
	if t.traced && result.History != nil {
		s.trace = s.newTrace(t, result)
	}
	s.followUp(t, result)
	signal := s.signalOf(t, result)
	result.Stats.NoteReach(s.Target.Info().Plugins, s.OwnRules, signal.Judged && t.Independent())
	return result, signal, nil
}

// Remake returns a plan's scenario again, as it may be written.
func (s *Search) Remake(p Plan, lead *Lead) scenario.Scenario {
	return s.Refer(s.fit(s.edited(p, s.base(p, lead))))
}

// fit adapts a scenario to the target, unless it is the user's own repro or a variant of that.
func (s *Search) fit(made scenario.Scenario) scenario.Scenario {
	if s.setup.Around != nil {
		return made
	}
	return s.Adapt(made)
}

// followUp asks for a scenario again, cut where a pod seemed stranded and a later step may have freed it.
func (s *Search) followUp(t Trial, result run.Result) {
	isRerun := s.rerun != nil && s.rerun.Index == t.Index
	if s.setup.Around != nil || isRerun || (t.Index+1)%FamilySize == 0 || s.Generate.Steps != generate.AnyLength || !s.setup.Uses(TraceFeedback) || result.History == nil {
		return
	}
	steps, unsure := judge.Suspects(result.History)
	if len(steps) == 0 && len(s.Target.Info().Plugins) > 0 {
		steps = unsure
	}
	if len(steps) > 0 {
		p := t.Plan
		p.Index, p.Edits = p.Index+1, append(slices.Clip(p.Edits), ending(steps[rand.New(rand.NewPCG(s.setup.Seed, ^p.Index)).IntN(len(steps))]))
		s.rerun = &p
	}
}
