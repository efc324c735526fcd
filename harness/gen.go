package harness

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"

	"github.com/schedshake/schedshake/harness/scenario"
)

// WithGen has Check mix steps of your own into its scenarios: values gives values of type T, and step
// makes a step of each. On a failure gopter shrinks the values and reports them, and then the whole
// scenario is shrunk. Generated pods are named p0, p1 and so on, and nodes n0, n1 and so on.
// Fuzz refuses this option: use WithStep there.
func WithGen[T any](values gopter.Gen, step func(T) scenario.Step) Option {
	return Option{func(s *settings) error {
		if values == nil || step == nil {
			return errors.New("harness.WithGen: it needs a generator and a function")
		}
		if got, want := values(gopter.MinGenParams).ResultType, reflect.TypeFor[T](); got != nil && !got.AssignableTo(want) {
			return fmt.Errorf("harness.WithGen: the generator gives %v, but the function takes %v", got, want)
		}
		s.gens = append(s.gens, stepGen{values, func(value any) scenario.Step { return step(value.(T)) }})
		return nil
	}}
}

type stepGen struct {
	values gopter.Gen
	step   func(any) scenario.Step
}

// ownStep is one value of a user's generator.
type ownStep struct {
	value any
	// place is how far into the scenario it goes, from 0 to 1. Unlike an index, it stays as others are dropped.
	place  float64
	step   func(any) scenario.Step
	origin *gopter.GenResult
}

func (o ownStep) String() string { return fmt.Sprintf("%+v (%s)", o.value, o.step(o.value)) }

type ownSteps []ownStep

// mostOwnSteps makes them about a fifth of a typical scenario.
const mostOwnSteps = 8

func genOwnSteps(gens []stepGen) gopter.Gen {
	return func(parameters *gopter.GenParameters) *gopter.GenResult {
		steps := ownSteps{}
		for range min(len(gens), 1) * (1 + parameters.Rng.Intn(mostOwnSteps)) {
			from := gens[parameters.Rng.Intn(len(gens))]
			origin := from.values(parameters)
			if value, ok := origin.Retrieve(); ok {
				steps = append(steps, ownStep{value, parameters.Rng.Float64(), from.step, origin})
			}
		}
		slices.SortStableFunc(steps, func(a, b ownStep) int { return cmp.Compare(a.place, b.place) })
		return gopter.NewGenResult(steps, gen.SliceShrinker(shrinkOwnStep))
	}
}

// shrinkOwnStep shrinks a value as its own generator says.
func shrinkOwnStep(step any) gopter.Shrink {
	own := step.(ownStep)
	smaller := own.origin.Shrinker(own.value).Filter(own.origin.Sieve)
	return func() (any, bool) {
		next, ok := own, false
		next.value, ok = smaller()
		return next, ok
	}
}

func (steps ownSteps) mixInto(s scenario.Scenario) scenario.Scenario {
	generated := len(s.Steps)
	for _, own := range slices.Backward(steps) {
		s.Steps = slices.Insert(s.Steps, int(own.place*float64(generated+1)), own.step(own.value))
	}
	return s
}

// withoutGens comes last among the options of a test that would ignore WithGen.
var withoutGens = Option{func(s *settings) error {
	if len(s.gens) > 0 {
		return errors.New("harness.WithGen is for harness.Check alone: a fuzz test takes harness.WithStep")
	}
	return nil
}}
