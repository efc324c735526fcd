package search

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

// Plan is what it takes to make a scenario again, in far fewer bytes.
type Plan struct {
	Index  uint64
	Origin Origin
	Seed   uint64
	Mode   generate.Mode
	// Source is the index, among the scenarios of the family's Lead, of the one that this starts from.
	Source int `json:",omitempty"`
	// Edits apply one after the other.
	Edits []edit `json:",omitempty"`
	// Steps counts the scenario's steps, pauses aside.
	Steps int
}

// Origin says what a scenario is before its edits.
type Origin int

// The origins.
const (
	fresh Origin = iota
	mutant
	// resumed is a scenario of the corpus, as it is.
	resumed
	// repro is the one that the search keeps near, and the next two are that without its pauses, and changed.
	repro
	reproUnpaused
	reproMutant
)

// Independent reports whether the scenario owes nothing to another of its search.
func (p Plan) Independent() bool {
	return len(p.Edits) == 0 && p.Origin != mutant && p.Origin != resumed
}

// edit puts steps in place of those From one up To another.
type edit struct {
	From, To int
	With     []scenario.Step `json:",omitempty"`
}

func insertion(before int, steps ...scenario.Step) edit { return edit{before, before, steps} }

// ending keeps the steps before one, and then has only the given ones.
func ending(before int, steps ...scenario.Step) edit { return edit{before, math.MaxInt32, steps} }

// base returns a plan's scenario before its edits.
func (s *Search) base(p Plan, lead *Lead) (made scenario.Scenario) {
	switch p.Origin {
	case fresh:
		made = generate.FromSeed(s.Generate, p.Seed, p.Mode)
	case mutant:
		made = generate.Mutate(s.Generate, s.decode(lead.Scenarios[p.Source]), p.Seed)
	case resumed:
		made = generate.Fit(s.Generate, s.decode(lead.Scenarios[p.Source]))
	case repro:
		made = s.input.Resolve(*s.setup.Around)
	case reproUnpaused:
		made = generate.WithoutPauses(s.input.Resolve(*s.setup.Around))
		made.Seed = uint32(p.Seed)
	case reproMutant:
		made = generate.Mutate(s.Generate, generate.WithoutPauses(s.input.Resolve(*s.setup.Around)), p.Seed)
	}
	made.Finding, made.Defects, made.FeatureGates = "", s.setup.Settings.Defects, s.setup.Settings.FeatureGates
	return made
}

// decode remembers its last result, which a whole family starts from.
func (s *Search) decode(text json.RawMessage) scenario.Scenario {
	if !slices.Equal(text, s.decodedText) {
		var kept scenario.Scenario
		_ = json.Unmarshal(text, &kept) // It has been encoded from one.
		if s.decodedText, s.decoded = text, s.input.Resolve(kept); len(s.decoded.Start) == 0 {
			s.decoded.Start = s.Generate.Start
		}
	}
	return s.decoded
}

// edited applies a plan's edits.
func (s *Search) edited(p Plan, base scenario.Scenario) scenario.Scenario {
	if len(p.Edits) == 0 {
		return base
	}
	for _, e := range p.Edits {
		base.Steps = slices.Concat(base.Steps[:min(e.From, len(base.Steps))], e.With, base.Steps[min(e.To, len(base.Steps)):])
	}
	return generate.Fit(s.Generate, base)
}
