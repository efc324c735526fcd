package generate

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here take a pod off the plain way from pending to bound to gone.

// placedPods are created on a node, which sets a scene in one step.
var placedPods = &feature{percent: 40, pod: func(g *generator, pod *v1.Pod) {
	if g.oneIn(3) && len(pod.Spec.SchedulingGates) == 0 {
		pod.Spec.NodeName = g.someNode()
	}
}}

// outsiders are other components that place pods.
var outsiders = &feature{
	percent: 12,
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(6) {
			pod.Spec.SchedulerName = "another-scheduler"
		}
	},
	moves: []move{
		{weight: 4, when: hasPods, do: func(g *generator) scenario.Step {
			return scenario.Step{Bind: &scenario.Placement{PodRef: g.somePod(), Node: g.someNode()}}
		}},
		{weight: 5, when: hasPods, do: func(g *generator) scenario.Step {
			return scenario.Step{Nominate: &scenario.Placement{PodRef: g.somePod(), Node: pick(g, g.someNode(), g.someNode(), "")}}
		}},
	},
}

// lingering pods stay after their deletion.
var lingering = &feature{
	percent: 15,
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(3) {
			pod.Finalizers = []string{"example.com/hold"}
		}
	},
	moves: []move{terminatePod},
}

// terminatePod is for features that count pods, and so must decide whether one that is leaving counts.
// It favours the oldest, which is the likeliest to be bound.
var terminatePod = move{weight: 8, when: hasPods, do: func(g *generator) scenario.Step {
	if g.replacements < maxReplacements {
		g.replacements++
		g.maxPods++
	}
	return scenario.Step{Terminate: ptr.To(g.pods[min(g.Intn(len(g.pods)), g.Intn(len(g.pods)))].PodRef)}
}}

// maxReplacements bounds the pods that may come beside terminating ones, as a controller's would.
const maxReplacements = 2

var gates = &feature{
	percent: 15,
	pod: func(g *generator, pod *v1.Pod) {
		pod.Spec.SchedulingGates = []v1.PodSchedulingGate{{Name: "example.com/g0"}, {Name: "example.com/g1"}}[:pick(g, 0, 1, 0, 1, 2)]
	},
	moves: []move{
		{weight: 12, when: hasGatedPods, do: func(g *generator) scenario.Step {
			pod := g.gatedPod()
			pod.gated = g.oneIn(3)
			return scenario.Step{Ungate: ptr.To(pod.PodRef)}
		}},
		{weight: 2, when: hasGatedPods, do: func(g *generator) scenario.Step {
			return scenario.Step{Update: &scenario.Update{Ref: podRef(g.gatedPod().PodRef), NodeSelector: map[string]string{v1.LabelTopologyZone: g.zone()}}}
		}},
	},
}

func hasGatedPods(g *generator) bool {
	return slices.ContainsFunc(g.pods, func(pod podState) bool { return pod.gated })
}

func (g *generator) gatedPod() *podState {
	for i := g.Intn(len(g.pods)); ; i++ {
		if pod := &g.pods[i%len(g.pods)]; pod.gated {
			return pod
		}
	}
}
