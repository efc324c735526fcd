// Package reference holds all that is particular to the reference scheduler's queue tree and gangs:
// the scenarios that exercise them, and their forms of the rules. It shares no code with that scheduler.
package reference

import (
	"github.com/schedshake/schedshake/internal/generate"
)

// Dialect implements history.Dialect.
type Dialect struct{}

// Name implements history.Dialect.
func (Dialect) Name() string { return "reference" }

// Additions implements generate.Dialect.
func (Dialect) Additions() generate.Additions {
	return generate.Additions{
		Features: []*generate.Feature{queues, gangs},
		// It has about as much code in queues and gangs as in all its filters.
		Subjects: [][]*generate.Feature{
			{queues}, {queues}, {queues}, {queues}, {queues, generate.Contention}, {queues, generate.Contention}, {queues, generate.Extremes},
			{gangs}, {gangs}, {gangs, queues},
		},
		Watched: func(g *generate.Generator) string {
			if g.OneIn(3) {
				return ""
			}
			return "configmaps"
		},
	}
}

func stateOf(g *generate.Generator) *state { return generate.StateOf[state](g) }
