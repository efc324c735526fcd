package search

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/run"
)

// A pause of a blind length mostly spans steps about something else, and the steps after
// it mostly heal what it broke. So some of a family's pauses are targeted: each holds a
// goroutine with an object in hand while that object changes, and the scenario ends there.

// targetDraws is how many hits are tried before a family is taken to offer no target.
const targetDraws = 8

// targetPause gives the plan a targeted pause, and reports whether it found one.
func (s *Search) targetPause(r *Plan, random *rand.Rand) bool {
	choose, find := s.choosePause, s.interfere
	if len(s.recovering) > 0 && random.IntN(5) < 2 {
		choose, find = s.chooseRecovery, s.overtake
	} else if random.IntN(4) == 0 {
		find = s.collide
	}
	for range targetDraws {
		pause := choose(random)
		during, replacing := find(pause, random)
		if len(during) == 0 {
			continue
		}
		pause.Pause.For = metav1.Duration{Duration: lengthOf(during)}
		r.Pauses, r.Replacing = []insertion{pause}, replacing
		if s.Generate.Steps == generate.AnyLength {
			r.Cut = pause.Before + 1 + len(during)
		}
		return true
	}
	return false
}

// collide returns the steps from a pause's own up to a later one that stirs the same object.
func (s *Search) collide(pause insertion, random *rand.Rand) (during, replacing []scenario.Step) {
	steps := s.parentMade.Steps
	var later []int
	for step := pause.Before + 1; step < len(steps) && steps[step-1].Settle == nil; step++ {
		if slices.ContainsFunc(s.hitsOf(step), func(hit run.Hit) bool { return hit.Key == pause.Pause.Key }) {
			later = append(later, step)
		}
	}
	if len(later) == 0 {
		return nil, nil
	}
	// The nearer the step, the less else the pause changes.
	return steps[pause.Before : later[min(random.IntN(len(later)), random.IntN(len(later)))]+1], nil
}

// interfere returns a pause's own step, followed by new ones that change an object: mostly
// the one in hand, which at a point with no key is taken to be the step's own.
func (s *Search) interfere(pause insertion, random *rand.Rand) (during, replacing []scenario.Step) {
	steps, key := s.parentMade.Steps, pause.Pause.Key
	own, _ := steps[pause.Before].Subject()
	var created []*scenario.Manifest
	var chosen *scenario.Manifest
	for _, step := range steps[:pause.Before+1] {
		if manifest := cmp.Or(step.Create, step.Recreate); manifest != nil {
			ref := manifest.Ref()
			if key == "" && ref.Kind == own.Kind && ref.Name == own.Name || key == ref.Name || key == cmp.Or(ref.Namespace, "default")+"/"+ref.Name {
				chosen = manifest
			}
			created = append(created, manifest)
		}
	}
	if len(created) == 0 {
		return nil, nil
	}
	if chosen == nil || random.IntN(6) == 0 {
		chosen = created[random.IntN(len(created))]
	}
	return s.followedBy(pause, generate.Interference(chosen, random))
}

// followedBy returns a pause's own step and then the new ones, if they can go there.
func (s *Search) followedBy(pause insertion, added []scenario.Step) (during, replacing []scenario.Step) {
	steps, end := s.parentMade.Steps, pause.Before+1+len(added)
	// With a fixed length, the new steps have to take the place of as many old ones.
	if steps[pause.Before].Settle != nil ||
		s.Generate.Steps != generate.AnyLength && (end > len(steps) || countSteps(steps[pause.Before+1:end]) < len(added)) {
		return nil, nil
	}
	return slices.Concat(steps[pause.Before:pause.Before+1], added), added
}

func (s *Search) hitsOf(step int) []run.Hit {
	first := func(step int) int {
		i, _ := slices.BinarySearchFunc(s.hits, step, func(hit run.Hit, step int) int { return hit.Step - step })
		return i
	}
	return s.hits[first(step):first(step+1)]
}

// lengthOf returns how long steps take, if none is a settle.
func lengthOf(steps []scenario.Step) time.Duration {
	var length time.Duration
	for _, step := range steps {
		if step.Wait != nil {
			length += step.Wait.Duration
		} else if step.Pause == nil {
			length += time.Millisecond
		}
	}
	return length
}
