package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Mutate returns a scenario near the given one: a few steps are dropped, moved, repeated
// or taken from a fresh scenario, whose names are the same. Its pauses are gone, and it
// has Config.Steps steps, if that is set.
func Mutate(config Config, s scenario.Scenario, seed uint64) scenario.Scenario {
	random := rand.New(rand.NewPCG(seed, 0x6d757461))
	length := config.Steps
	config.Steps, config.Start = max(length, 24), s.Start
	donor := WithoutPauses(FromSeed(config, random.Uint64(), Faulty)).Steps
	steps := WithoutPauses(s).Steps
	for range 1 + random.IntN(3) {
		at := random.IntN(len(steps) + 1)
		switch choice := random.IntN(8); {
		case choice < 3 || len(steps) < 2:
			steps = slices.Insert(steps, at, donor[random.IntN(len(donor))])
		case choice < 5:
			if created := steps[random.IntN(len(steps))].Create; created != nil {
				steps = slices.Insert(steps, at, Interference(created, random)...)
			}
		case choice == 5:
			at %= len(steps)
			steps = slices.Delete(steps, at, at+1)
		case choice == 6:
			other := random.IntN(len(steps))
			steps[at%len(steps)], steps[other] = steps[other], steps[at%len(steps)]
		default:
			steps = slices.Insert(steps, at, steps[random.IntN(len(steps))])
		}
	}
	if length != AnyLength {
		steps = append(steps, donor...)[:length]
	}
	s.Steps, s.Seed = steps[:min(len(steps), max(length, maxFuzzedSteps))], random.Uint32N(1<<16)
	return s
}

// WithoutPauses returns a copy of a scenario that has none.
func WithoutPauses(s scenario.Scenario) scenario.Scenario {
	s.Steps = slices.DeleteFunc(slices.Clone(s.Steps), func(step scenario.Step) bool { return step.Pause != nil })
	return s
}
