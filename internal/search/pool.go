package search

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/schedshake/schedshake/internal/coverage"
)

// Lead is what a family starts from.
type Lead struct {
	// Scenarios refer to the starting state. There is one, to mutate, unless the family Resumes a corpus.
	Scenarios []json.RawMessage
	Resumes   bool `json:",omitempty"`
	// aim is what it was picked for.
	aim *tally
}

// Guide is all that the campaign so far has to say about a batch.
type Guide struct {
	// Leads is by family. One that has none makes fresh scenarios.
	Leads map[uint64]*Lead `json:",omitempty"`
	// Tried counts the faults at each spot.
	Tried map[Feature]int `json:",omitempty"`
}

// Lead returns that of a scenario's family, or nil.
func (g Guide) Lead(index uint64) *Lead { return g.Leads[index/FamilySize] }

// kept is a scenario of the pool.
type kept struct {
	text json.RawMessage
	cost int
}

// tally is what the pool knows of a feature.
type tally struct {
	Feature
	// shown counts the scenarios that had it, and picked the families that were aimed at it.
	shown, picked int
	// smallest is the cheapest that had it. Mutating that alone would soon run out of news, so the
	// pool wanders from there through latest.
	smallest, latest *kept
}

// Area says whose a block of code is.
type Area int

// The areas. Features that are no blocks have one of their own.
const (
	Scheduler Area = iota
	Users
	Changed
	ordering
	areas
)

// areaShares divide the leads among the areas that have any.
var areaShares = [areas]int{Scheduler: 3, ordering: 3, Users: 4, Changed: 10}

// freshPercent is the share of families that have no lead. Mutation drifts slowly, and only these count
// towards the confidence of a pass.
const freshPercent = 40

// startCost is what a fresh scheduler adds to the cost of each scenario.
const startCost = 15

// dearest is the cost of a scenario that is kept only if no other shows its feature.
const dearest = 60

// Pool keeps the scenarios of a campaign that showed something rare. It changes only between batches, so
// replacing a worker changes nothing. Any goroutine may use it.
type Pool struct {
	setup Setup

	mu      sync.Mutex
	profile coverage.Profile
	areaOf  []Area
	// tallies holds every feature so far, and byArea each in the order of their first sight.
	tallies map[Feature]*tally
	byArea  [areas][]*tally
	tried   map[Feature]int
	// unplayed holds the scenarios of a corpus that have not run yet.
	unplayed []json.RawMessage
}

// NewPool takes the build's blocks, if it has any, and the area of each.
func NewPool(setup Setup, blocks coverage.Profile, areaOf []Area) *Pool {
	return &Pool{setup: setup, profile: slices.Clone(blocks), areaOf: areaOf, tallies: map[Feature]*tally{}, tried: map[Feature]int{}}
}

// Profile counts the scenarios that have reached each block.
func (p *Pool) Profile() coverage.Profile {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.profile)
}

// Guide chooses for the scenarios from first up to end.
func (p *Pool) Guide(first, end uint64) Guide {
	p.mu.Lock()
	defer p.mu.Unlock()
	guide := Guide{Leads: map[uint64]*Lead{}, Tried: maps.Clone(p.tried)}
	for family := first / FamilySize; family*FamilySize < end; family++ {
		switch random := rand.New(rand.NewPCG(^p.setup.Seed, family)); {
		case random.IntN(100) < freshPercent:
		case len(p.unplayed) > 0:
			n := min(len(p.unplayed), FamilySize)
			guide.Leads[family], p.unplayed = &Lead{Scenarios: p.unplayed[:n], Resumes: true}, p.unplayed[n:]
		default:
			if aim := p.pick(random); aim != nil {
				aim.picked++
				guide.Leads[family] = &Lead{Scenarios: []json.RawMessage{[]*kept{aim.smallest, aim.latest}[random.IntN(2)].text}, aim: aim}
			}
		}
	}
	return guide
}

// pick favours the features that have had the least time, whether by luck or on purpose.
func (p *Pool) pick(random *rand.Rand) *tally {
	var choices []Area
	for area, share := range areaShares {
		if len(p.byArea[area]) > 0 {
			choices = append(choices, slices.Repeat([]Area{Area(area)}, share)...)
		}
	}
	if len(choices) == 0 {
		return nil
	}
	tallies := p.byArea[choices[random.IntN(len(choices))]]
	sums, total := make([]float64, len(tallies)), 0.0
	for i, t := range tallies {
		total += 1 / float64((t.shown+FamilySize*t.picked)*(startCost+t.smallest.cost))
		sums[i] = total
	}
	i, _ := slices.BinarySearch(sums, random.Float64()*total)
	return tallies[min(i, len(tallies)-1)]
}

// Learn takes in what a scenario of a guide's batch showed. It calls remake only if it keeps the scenario.
func (p *Pool) Learn(guide Guide, index uint64, signal Signal, remake func() (json.RawMessage, error)) error {
	var aim *tally
	if lead := guide.Lead(index); lead != nil && index%3 == 0 {
		aim = lead.aim
	}
	shown, wanted := p.count(signal, aim)
	if !wanted {
		return nil
	}
	text, err := remake()
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	scenario := &kept{text, signal.Cost}
	for _, t := range shown {
		if t.smallest == nil {
			area := ordering
			if t.Feature < hashed {
				area = p.areaOf[t.Feature]
			}
			p.byArea[area], t.smallest, t.latest = append(p.byArea[area], t), scenario, scenario
		}
		if scenario.cost < t.smallest.cost {
			t.smallest = scenario
		}
		if scenario.cost < max(dearest, t.latest.cost) {
			t.latest = scenario
		}
	}
	return nil
}

// count returns the tallies of a signal's features, and whether its scenario is the first or the smallest to
// show one, or shows the aim.
func (p *Pool) count(signal Signal, aim *tally) (shown []*tally, wanted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if signal.Spot != 0 {
		p.tried[signal.Spot]++
	}
	for block := range signal.Reached.All {
		p.profile[block].Count++
	}
	features := signal.Orders
	if p.setup.Uses(CodeFeedback) {
		features = slices.Concat(signal.Reached, features)
	}
	for feature := range features.All {
		t := p.tallies[feature]
		if t == nil {
			t = &tally{Feature: feature}
			p.tallies[feature] = t
		}
		t.shown++
		shown, wanted = append(shown, t), wanted || t.smallest == nil || signal.Cost < t.smallest.cost || t == aim
	}
	return shown, wanted && signal.Cost > 0
}
