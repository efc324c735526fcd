package generate

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here take a pod off the plain way from pending to bound to gone.

// placedPods are created on a node, which sets a scene in one step.
var placedPods = &Feature{Percent: 40, Background: true, Pod: func(g *Generator, pod *v1.Pod) {
	if g.OneIn(3) && len(pod.Spec.SchedulingGates) == 0 {
		pod.Spec.NodeName = g.someNode()
	}
}}

// outsiders are other components that place pods.
var outsiders = &Feature{
	Percent: 12,
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(6) {
			pod.Spec.SchedulerName = "another-scheduler"
		}
	},
	Moves: []Move{
		{Weight: 4, When: HasPods, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Bind: &scenario.Placement{PodRef: g.somePod(), Node: g.someNode()}}
		}},
		{Weight: 5, When: HasPods, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Nominate: &scenario.Placement{PodRef: g.somePod(), Node: Pick(g, g.someNode(), g.someNode(), "")}}
		}},
	},
}

const holdFinalizer = "example.com/hold"

// lingering pods stay after their deletion.
var lingering = &Feature{
	Percent:    15,
	Background: true,
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(3) {
			pod.Finalizers = []string{holdFinalizer}
		}
		if g.OneIn(5) {
			pod.Spec.TerminationGracePeriodSeconds = ptr.To(Pick[int64](g, 0, 1, 300))
		}
	},
	Moves: []Move{TerminatePod},
}

// TerminatePod is for features that count pods, and so must decide whether one that is leaving counts.
// It favours the oldest, which is the likeliest to be bound.
var TerminatePod = Move{Weight: 8, When: HasPods, Do: func(g *Generator) scenario.Step {
	if g.replacements < maxReplacements {
		g.replacements++
		g.MaxPods++
	}
	return scenario.Step{Terminate: ptr.To(g.Pods[min(g.Intn(len(g.Pods)), g.Intn(len(g.Pods)))].PodRef)}
}}

// maxReplacements bounds the pods that may come beside terminating ones, as a controller's would.
const maxReplacements = 2

var gates = &Feature{
	Percent: 15,
	Pod: func(g *Generator, pod *v1.Pod) {
		pod.Spec.SchedulingGates = []v1.PodSchedulingGate{{Name: "example.com/g0"}, {Name: "example.com/g1"}}[:Pick(g, 0, 1, 0, 1, 2)]
	},
	Moves: []Move{
		{Weight: 12, When: hasGatedPods, Do: func(g *Generator) scenario.Step {
			pod := g.gatedPod()
			pod.gated = g.OneIn(3)
			return scenario.Step{Ungate: ptr.To(pod.PodRef)}
		}},
		{Weight: 2, When: hasGatedPods, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Update: &scenario.Update{Ref: podRef(g.gatedPod().PodRef), NodeSelector: map[string]string{v1.LabelTopologyZone: g.zone()}}}
		}},
	},
}

func hasGatedPods(g *Generator) bool {
	return slices.ContainsFunc(g.Pods, func(pod podState) bool { return pod.gated })
}

func (g *Generator) gatedPod() *podState {
	for i := g.Intn(len(g.Pods)); ; i++ {
		if pod := &g.Pods[i%len(g.Pods)]; pod.gated {
			return pod
		}
	}
}

// longWaits outlast the longest backoff, and the periodic flush.
var longWaits = &Feature{Percent: 4, Background: true, Moves: []Move{{Weight: 5, When: HasPods, Do: func(g *Generator) scenario.Step {
	return wait(time.Second * Pick[time.Duration](g, 30, 340))
}}}}

func wait(d time.Duration) scenario.Step { return scenario.Step{Wait: &metav1.Duration{Duration: d}} }
