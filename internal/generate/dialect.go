package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
)

// Dialect is a history.Dialect that adds to scenarios with all the generator's means.
type Dialect interface {
	Additions() Additions
}

// Additions is what one kind of scheduler adds to scenarios. Any field may be unset.
type Additions struct {
	Features []*Feature
	// Subjects adds to the sets of features that a focused scenario may be about.
	Subjects [][]*Feature
	// Adopt hears of each object of the starting state, and Start may add to it.
	Adopt func(*Generator, scenario.Manifest)
	Start func(*Generator, []scenario.Manifest) []scenario.Manifest
	// Watched may choose a resource of its own for a lag or a broken watch, or return "".
	Watched func(*Generator) string
}

// StateOf returns what a dialect's steps so far have made of its objects.
func StateOf[State any](g *Generator) *State {
	if g.state == nil {
		g.state = new(State)
	}
	return g.state.(*State)
}

// AdditionsOf returns those of a target's dialect, which may be nil.
func AdditionsOf(dialect history.Dialect) Additions {
	switch dialect := dialect.(type) {
	case Dialect:
		return dialect.Additions()
	case target.Generator:
		return Additions{Features: []*Feature{{
			Percent: 100, Background: true,
			Pod: func(g *Generator, pod *v1.Pod) { dialect.Pod(choices{g}, pod) },
			// About a fifth of the steps, beside those of a typical mix.
			Moves: []Move{{Weight: 20, Do: func(g *Generator) scenario.Step { return dialect.Step(choices{g}) }}},
		}}}
	}
	return Additions{}
}

// choices implements target.Choices.
type choices struct{ g *Generator }

func (c choices) IntN(n int) int { return c.g.Intn(n) }
func (c choices) Node() string   { return c.g.someNode() }

func (c choices) Pod() scenario.PodRef {
	if !HasPods(c.g) {
		return scenario.PodRef{Name: "p0"}
	}
	return c.g.somePod()
}
