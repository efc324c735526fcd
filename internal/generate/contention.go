package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// contention fills nodes with small pods and sends large, important ones after them.
// Left to chance, a preemptor seldom has more than one victim to choose from.
var contention = &feature{
	percent: 20,
	setup:   []func(*generator) scenario.Step{(*generator).createClass},
	pod: func(g *generator, pod *v1.Pod) {
		if len(g.pods) <= len(g.nodes) || g.oneIn(2) || len(g.classes) == 0 {
			request(&pod.Spec.Containers[0], v1.ResourceCPU, g.quantity("1", "500m", "700m"))
			pod.Spec.PriorityClassName = ""
			return
		}
		request(&pod.Spec.Containers[0], v1.ResourceCPU, g.quantity("2", "1500m", "1", "3"))
		pod.Spec.PriorityClassName = pick(g, g.classes...)
	},
	moves: []move{
		{weight: 40, when: func(g *generator) bool { return len(g.pods) < 3*len(g.nodes)+2 }, do: (*generator).createPod},
		terminatePod,
	},
}
