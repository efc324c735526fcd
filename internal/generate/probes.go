package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/probe"
)

var probes = &feature{
	percent: 22,
	needs:   needsExtra("probes"),
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(2) {
			set(&pod.Annotations, probe.Annotation, pick(g,
				probe.WaitAtPermit, probe.TimeOutAtPermit, probe.WaitAtPreBind, probe.FailAtPreBind, probe.RejectAtPreFilter, probe.RejectAtPermit))
		}
	},
	moves: []move{{weight: 3, when: hasPods, do: func(g *generator) scenario.Step {
		return g.updatePod(scenario.Update{Annotations: map[string]*string{probe.Annotation: nil}})
	}}},
}
