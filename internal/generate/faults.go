package generate

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

var failedCalls = &Feature{Percent: 35, fault: true, Moves: []Move{{Weight: 8, Do: func(g *Generator) scenario.Step {
	return scenario.Step{Fail: &scenario.Fail{
		Call:  Pick(g, "create pods/binding", "create pods/binding", "patch pods/status", "delete pods", "update pods/status", "create pods/binding"),
		After: g.OneIn(3),
		Code:  Pick(g, 0, 0, 409, 503, 429, 403),
		Count: Pick(g, 0, 0, 0, 2, 6),
	}}
}}}}

func (g *Generator) watched() string {
	switch {
	case g.Has(customResources) && g.OneIn(3):
		return Pick(g, g.studied.kinds...).resource
	case g.Has(volumes) && g.OneIn(2):
		return Pick(g, "persistentvolumeclaims", "persistentvolumes")
	case g.Has(devices) && g.OneIn(2):
		return Pick(g, "resourceclaims", "resourceclaims", "resourceslices")
	}
	resource := Pick(g, "pods", "nodes", "pods", "pods", "other")
	if resource != "other" {
		return resource
	}
	if g.Dialect.Watched != nil {
		if own := g.Dialect.Watched(g); own != "" {
			return own
		}
	}
	switch {
	case len(g.budgets) > 0:
		return "poddisruptionbudgets"
	case len(g.Namespaces) > 1:
		return "namespaces"
	}
	return "nodes"
}

var lags = &Feature{Percent: 35, fault: true, Moves: []Move{{Weight: 6, Do: func(g *Generator) scenario.Step {
	return scenario.Step{Lag: &scenario.Outage{Resource: g.watched(), For: Delay(g.Intn)}}
}}}}

var brokenWatches = &Feature{Percent: 20, fault: true, Moves: []Move{{Weight: 4, Do: func(g *Generator) scenario.Step {
	return scenario.Step{Break: &scenario.Outage{Resource: g.watched()}}
}}}}

// failedLists refuses the list that follows a broken watch. A settle would disarm the failure, so
// a wait comes next that outlasts the outage.
var failedLists = &Feature{Percent: 8, fault: true, needs: needsExtra("failed-lists"), Moves: []Move{{Weight: 4, Do: func(g *Generator) scenario.Step {
	resource := g.watched()
	g.queued = []scenario.Step{{Break: &scenario.Outage{Resource: resource}}, wait(4 * time.Second)}
	return scenario.Step{Fail: &scenario.Fail{Call: "list " + resource, Code: Pick(g, 0, 429, 503), Count: Pick(g, 0, 0, 3)}}
}}}}

var restarts = &Feature{Percent: 8, fault: true, Moves: []Move{{Weight: 3, When: HasPods, Do: func(*Generator) scenario.Step {
	return scenario.Step{Restart: &struct{}{}}
}}}}

// Delay draws the length of a pause or lag. Steps are a millisecond apart, so most
// span one step or a few. The rest outlast a termination or a backoff.
func Delay(intN func(int) int) metav1.Duration {
	lengths := []time.Duration{2, 2, 3, 3, 5, 8, 15, 80, 1500, 3500}
	return metav1.Duration{Duration: lengths[intN(len(lengths))] * time.Millisecond}
}

var pauses = &Feature{Percent: 50, fault: true}

var apiPoints = []string{
	"before create pods/binding", "after create pods/binding", "before patch pods/status", "after patch pods/status",
	"before delete pods", "after delete pods", "deliver pods", "deliver nodes",
}

// blindPause may pick a pause without knowing which points the scenario will hit.
func (g *Generator) blindPause() *scenario.Pause {
	if !g.Has(pauses) || !g.OneIn(5) {
		return nil
	}
	points := apiPoints
	if len(g.Points) > 0 && g.OneIn(2) {
		points = g.Points
	}
	return &scenario.Pause{At: Pick(g, points...), For: Delay(g.Intn), Count: Pick(g, 0, 0, 0, 3)}
}

// FailOwnCall is the move that fails one of the calls that only some scheduler makes.
func FailOwnCall(calls ...string) Move {
	return Move{Weight: 3, When: func(g *Generator) bool { return g.Has(failedCalls) }, Do: func(g *Generator) scenario.Step {
		return scenario.Step{Fail: &scenario.Fail{Call: Pick(g, calls...), After: g.OneIn(3), Code: Pick(g, 0, 409), Count: Pick(g, 0, 0, 3)}}
	}}
}
