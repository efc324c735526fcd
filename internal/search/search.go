// Package search chooses each scenario of a campaign from what earlier ones showed. It starts no process.
package search

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// FamilySize is how many scenarios in a row belong together. A faulty family runs
// one scenario to see which points it hits, and then the same with pauses at those or a failed call.
// Without a corpus families share nothing, so any split of them among workers runs the
// same scenarios.
const FamilySize = 4

// Search decides what each index of a campaign runs.
type Search struct {
	*Suite
	// parent is the last faulty family's first scenario, and hits are its own.
	parent     Plan
	parentMade scenario.Scenario
	hits       []run.Hit
	// byPoint indexes hits, for each point in the order of its first hit.
	byPoint [][]int
	// favoured is the part of byPoint that lies in the user's plugins.
	favoured [][]int
	// recovering indexes the hits at which the scheduler dealt with a failure.
	recovering []int
	// calls holds the parent's writes, by kind.
	calls [][]failedCall
	pool  pool
	// rerun is what the last scenario asks to be run next.
	rerun *Plan
}

// Next returns the scenario of an index, and whether its hits are wanted.
func (s *Search) Next(index uint64) (r Plan, made scenario.Scenario, wantsHits bool) {
	family := index / FamilySize
	random := rand.New(rand.NewPCG(s.setup.Seed, index))
	if rerun := s.rerun; rerun != nil && rerun.Index == index {
		r, s.rerun = *rerun, nil
		made = s.make(r)
		r.Steps = countSteps(made.Steps)
		return r, made, false
	}
	if index%FamilySize > 0 && len(s.byPoint) > 0 && s.parent.Index == family*FamilySize {
		r = s.parent
		r.Index = index
		switch place := index % FamilySize; {
		case s.setup.Around == nil && place == FamilySize-1 && random.IntN(3) > 0 && s.failCall(&r, random):
		case s.setup.Around == nil && place > 1 && s.targetPause(&r, random):
		default:
			for range 1 + random.IntN(3) {
				r.Pauses = append(r.Pauses, s.choosePause(random))
			}
		}
		made = r.vary(s.parentMade)
		r.Steps = countSteps(made.Steps)
		return r, made, false
	}
	r = Plan{Index: index, Seed: random.Uint64(), Mode: generate.Faulty}
	switch {
	case s.setup.Around != nil:
		r.Base = s.around(family, r.Seed)
	case family%3 == 0:
		r.Mode = generate.Calm
	case family%6 == 1 && s.setup.Corpus != "":
		r.Base = s.pool.mutant(s.Suite, random)
	}
	made = s.make(r)
	r.Steps = countSteps(made.Steps)
	return r, made, r.Mode == generate.Faulty && index%FamilySize == 0 && r.Steps > 0 && !s.setup.Blind
}

// Play runs what next has returned, and learns from it. It returns the scenario as it was run.
func (s *Search) Play(r Plan, made scenario.Scenario, wantsHits bool) (scenario.Scenario, run.Result, error) {
	made = s.fit(made)
	play := s.Run
	if wantsHits {
		play = s.RunWithHits
	}
	s.Sampling = s.setup.Around == nil
	result, err := play(made)
	s.Sampling = false
	if errors.As(err, new(run.InputError)) && r.Base != nil && s.setup.Around == nil {
		// One file of a corpus must not stop the search.
		result = run.Result{Inconclusive: "the target refuses a scenario of the corpus"}
		result.CountInconclusive()
	} else if err != nil {
		return made, result, err
	}
	if wantsHits {
		s.learn(r, made, result.Hits)
	}
	s.followUp(r, result)
	return made, result, nil
}

// Remake returns a plan's scenario again, as it may be written.
func (s *Search) Remake(r Plan) scenario.Scenario { return s.Refer(s.fit(s.make(r))) }

// fit adapts a scenario to the target, unless it is the user's own repro or a variant of that.
func (s *Search) fit(made scenario.Scenario) scenario.Scenario {
	if s.setup.Around != nil {
		return made
	}
	return s.Adapt(made)
}

// around returns the repro itself first. After that, half of the families look for other
// windows in the same steps, and half change the steps a little.
func (s *Search) around(family, seed uint64) *scenario.Scenario {
	near := s.input.Resolve(*s.setup.Around)
	near.Finding = ""
	switch {
	case family == 0:
	case family%2 == 1:
		near = generate.WithoutPauses(near)
		near.Seed = uint32(seed)
	default:
		near = generate.Mutate(s.Generate, near, seed)
	}
	return ptr.To(s.Refer(near))
}

// followUp looks at what a scenario recorded. It asks for it again, cut where a pod
// seemed stranded and a later step may have freed it.
func (s *Search) followUp(r Plan, result run.Result) {
	if len(result.Hits) > 0 {
		s.noteRecoveries(result.History)
		s.noteCalls(result.History)
	}
	if s.setup.Around != nil || r.Cut > 0 || (r.Index+1)%FamilySize == 0 || s.Generate.Steps != generate.AnyLength || s.setup.Blind || result.History == nil {
		return
	}
	steps, unsure := judge.Suspects(result.History)
	random := rand.New(rand.NewPCG(s.setup.Seed, ^r.Index))
	if len(steps) == 0 && len(s.Target.Info().Plugins) > 0 {
		steps = unsure
	}
	if len(steps) > 0 {
		r.Index, r.Cut = r.Index+1, steps[random.IntN(len(steps))]
		s.rerun = &r
	}
}

// learn notes the hits of a family's first scenario.
func (s *Search) learn(r Plan, made scenario.Scenario, hits []run.Hit) {
	s.parent, s.parentMade, s.hits, s.byPoint, s.recovering, s.calls = r, made, hits, nil, nil, nil
	places := map[string]int{}
	for i, hit := range hits {
		// No step follows a pause in the final settle, so none could meet it.
		if hit.Step >= len(made.Steps) {
			break
		}
		place, ok := places[hit.Point]
		if !ok {
			place, places[hit.Point], s.byPoint = len(s.byPoint), len(s.byPoint), append(s.byPoint, nil)
		}
		s.byPoint[place] = append(s.byPoint[place], i)
	}
	packages := s.Target.Info().PluginPackages
	s.favoured = slices.DeleteFunc(slices.Clone(s.byPoint), func(same []int) bool {
		return !slices.ContainsFunc(packages, func(name string) bool { return strings.Contains(hits[same[0]].Point, " "+name+".") })
	})
	if s.setup.Corpus != "" {
		s.pool.offer(s.setup.Corpus, s.Refer(made), hits)
	}
}

// choosePause gives every point the same chance, however often it is hit. The few in the
// user's plugins would drown among the scheduler's hundreds, so they share a third.
func (s *Search) choosePause(random *rand.Rand) insertion {
	points := s.byPoint
	if len(s.favoured) > 0 && random.IntN(3) == 0 {
		points = s.favoured
	}
	same := points[random.IntN(len(points))]
	return s.pauseAt(same[random.IntN(len(same))], random)
}

// pauseAt returns a pause that fires at one of the parent's hits.
func (s *Search) pauseAt(index int, random *rand.Rand) insertion {
	hit := s.hits[index]
	chosen := insertion{Before: hit.Step, Pause: scenario.Pause{At: hit.Point, Key: hit.Key, For: generate.Delay(random.IntN)}}
	for i := index - 1; i >= 0 && s.hits[i].Step == hit.Step; i-- {
		if s.hits[i].Point == hit.Point && s.hits[i].Key == hit.Key {
			chosen.Pause.Skip++
		}
	}
	return chosen
}
