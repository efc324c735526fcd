package generate

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

var failedCalls = &feature{percent: 35, fault: true, moves: []move{{weight: 8, do: func(g *generator) scenario.Step {
	return scenario.Step{Fail: &scenario.Fail{
		Call:  pick(g, "create pods/binding", "create pods/binding", "patch pods/status", "delete pods", "update pods/status", "create pods/binding"),
		After: g.oneIn(3),
		Code:  pick(g, 0, 0, 409, 503, 429, 403),
		Count: pick(g, 0, 0, 0, 2, 6),
	}}
}}}}

func (g *generator) watched() string {
	resource := pick(g, "pods", "nodes", "pods", "pods", "other")
	switch {
	case resource != "other":
		return resource
	case (g.Queues || g.has(yunikornQueues)) && !g.oneIn(3):
		return "configmaps"
	case g.has(volcanoBasics) && !g.oneIn(3):
		return pick(g, "podgroups", "queues")
	case len(g.budgets) > 0:
		return "poddisruptionbudgets"
	case len(g.namespaces) > 1:
		return "namespaces"
	}
	return "nodes"
}

var lags = &feature{percent: 35, fault: true, moves: []move{{weight: 6, do: func(g *generator) scenario.Step {
	return scenario.Step{Lag: &scenario.Outage{Resource: g.watched(), For: Delay(g.Intn)}}
}}}}

var brokenWatches = &feature{percent: 20, fault: true, moves: []move{{weight: 4, do: func(g *generator) scenario.Step {
	return scenario.Step{Break: &scenario.Outage{Resource: g.watched()}}
}}}}

// failedLists refuses the list that follows a broken watch. A settle would disarm the failure, so
// a wait comes next that outlasts the outage.
var failedLists = &feature{percent: 8, fault: true, needs: needsExtra("failed-lists"), moves: []move{{weight: 4, do: func(g *generator) scenario.Step {
	resource := g.watched()
	g.sequel = []scenario.Step{{Break: &scenario.Outage{Resource: resource}}, {Wait: &metav1.Duration{Duration: 4 * time.Second}}}
	return scenario.Step{Fail: &scenario.Fail{Call: "list " + resource, Code: pick(g, 0, 429, 503), Count: pick(g, 0, 0, 3)}}
}}}}

var restarts = &feature{percent: 8, fault: true, moves: []move{{weight: 3, when: hasPods, do: func(*generator) scenario.Step {
	return scenario.Step{Restart: &struct{}{}}
}}}}

// Delay draws the length of a pause or lag. Steps are a millisecond apart, so most
// span one step or a few. The rest outlast a termination or a backoff.
func Delay(intN func(int) int) metav1.Duration {
	lengths := []time.Duration{2, 2, 3, 3, 5, 8, 15, 80, 1500, 3500}
	return metav1.Duration{Duration: lengths[intN(len(lengths))] * time.Millisecond}
}

var pauses = &feature{percent: 50, fault: true}

var apiPoints = []string{
	"before create pods/binding", "after create pods/binding", "before patch pods/status", "after patch pods/status",
	"before delete pods", "after delete pods", "deliver pods", "deliver nodes",
}

// blindPause may pick a pause without knowing which points the scenario will hit.
func (g *generator) blindPause() *scenario.Pause {
	if !g.has(pauses) || !g.oneIn(5) {
		return nil
	}
	points := apiPoints
	if len(g.Points) > 0 && g.oneIn(2) {
		points = g.Points
	}
	return &scenario.Pause{At: pick(g, points...), For: Delay(g.Intn), Count: pick(g, 0, 0, 0, 3)}
}

// failOwnCall is the move that fails one of the calls that only some scheduler makes.
func failOwnCall(calls ...string) move {
	return move{weight: 3, when: func(g *generator) bool { return g.has(failedCalls) }, do: func(g *generator) scenario.Step {
		return scenario.Step{Fail: &scenario.Fail{Call: pick(g, calls...), After: g.oneIn(3), Code: pick(g, 0, 409), Count: pick(g, 0, 0, 3)}}
	}}
}
