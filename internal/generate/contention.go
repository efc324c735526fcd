package generate

import (
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Contention fills nodes with small pods and sends large, important ones after them.
// Left to chance, a preemptor seldom has more than one victim to choose from.
var Contention = &Feature{
	Percent: 20,
	Setup:   []func(*Generator) scenario.Step{(*Generator).CreateClass, (*Generator).CreateClass},
	Pod: func(g *Generator, pod *v1.Pod) {
		if len(g.Pods) <= len(g.nodes) || g.OneIn(2) || len(g.Classes) == 0 {
			Request(&pod.Spec.Containers[0], v1.ResourceCPU, g.Quantity("1", "500m", "700m"))
			// Victims are ranked by priority, so some have one.
			if pod.Spec.PriorityClassName = ""; len(g.Classes) > 1 && g.OneIn(3) {
				pod.Spec.PriorityClassName = Pick(g, g.Classes...)
			}
			return
		}
		Request(&pod.Spec.Containers[0], v1.ResourceCPU, g.Quantity("2", "1500m", "1", "3"))
		pod.Spec.PriorityClassName = Pick(g, g.Classes...)
	},
	Moves: []Move{
		{Weight: 40, When: func(g *Generator) bool { return len(g.Pods) < 3*len(g.nodes)+2 }, Do: (*Generator).CreatePod},
		TerminatePod,
		// And then by their start, which is kept in seconds.
		{Weight: 5, When: HasPods, Do: func(*Generator) scenario.Step { return wait(time.Second) }},
	},
}
