package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/dialect/kube/probe"
)

var probes = &Feature{
	Percent: 22,
	needs:   needsExtra("probes"),
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(2) {
			g.addProbe(pod)
		}
	},
	Moves: []Move{{Weight: 3, When: HasPods, Do: func(g *Generator) scenario.Step {
		return g.UpdatePod(scenario.Update{Annotations: map[string]*string{probe.Annotation: nil}})
	}}},
}

func (g *Generator) addProbe(pod *v1.Pod) {
	Set(&pod.Annotations, probe.Annotation, Pick(g,
		probe.WaitAtPermit, probe.TimeOutAtPermit, probe.WaitAtPreBind, probe.FailAtPreBind, probe.RejectAtPreFilter, probe.RejectAtPermit))
}
