package target

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/invariants"
)

// Generator is a history.Dialect that adds to generated scenarios. It must do the same for the same
// choices, and 0 should be the plainest choice.
type Generator interface {
	// Pod may change each new pod, as by making it name one of the dialect's objects.
	Pod(Choices, *v1.Pod)
	// Step returns one step. Take names from a handful, so that steps meet: one whose object is
	// missing, or that the API refuses, does nothing.
	Step(Choices) scenario.Step
}

// Choices is a scenario's source of chance.
type Choices interface {
	// IntN returns a number from 0 up to n, which is at most 65,536.
	IntN(n int) int
	// Pod and Node name one that earlier steps have created, if there is one.
	Pod() scenario.PodRef
	Node() string
}

// Controller is a history.Dialect whose scheduler relies on a controller.
type Controller interface {
	// Control hears of each write, those of the starting state too. The steps that it returns are carried
	// out 0.1 ms later, and may only write objects. It must not change what it is given.
	Control(history.Write) []scenario.Step
}

// Judge is a history.Dialect with rules of its own.
type Judge interface {
	Rules() []invariants.Rule
}
