package generate

import (
	"math/rand/v2"
	"slices"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Steps collide only if they share a few objects. So each scenario takes this many from the
// starting state, and the next takes others.
const adoptedPods, adoptedNodes, adoptedClasses, adoptedCustom = 8, 4, 4, 3

// adopt lets steps act on a few objects of the starting state.
func (g *Generator) adopt(start []scenario.Manifest, seed uint32) {
	if len(start) == 0 {
		return
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0x61646f7074))
	var pending, bound []*v1.Pod
	var nodes, classes []string
	for _, i := range random.Perm(len(start)) {
		if g.Dialect.Adopt != nil {
			g.Dialect.Adopt(g, start[i])
		}
		switch object := start[i].Object.(type) {
		case *v1.Pod:
			if object.Spec.NodeName == "" {
				pending = append(pending, object)
			} else {
				bound = append(bound, object)
			}
		case *v1.Node:
			nodes = append(nodes, object.Name)
		case *schedulingv1.PriorityClass:
			classes = append(classes, object.Name)
		case *unstructured.Unstructured:
			g.adoptCustom(&start[i])
		}
	}
	g.nodes, g.Classes = slices.Clip(nodes[:min(len(nodes), adoptedNodes)]), slices.Clip(classes[:min(len(classes), adoptedClasses)])

	// A dump has few pending pods among many that run, and they are what the scheduler works on.
	// Of the others, those on the chosen nodes meet the most steps.
	near := slices.DeleteFunc(slices.Clone(bound), func(pod *v1.Pod) bool { return !slices.Contains(g.nodes, pod.Spec.NodeName) })
	for _, pod := range slices.Concat(pending[:min(len(pending), adoptedPods/2)], near[:min(len(near), adoptedPods/4)], bound, pending) {
		state := podState{PodRef: scenario.PodRef{Namespace: pod.Namespace, Name: pod.Name}, gated: len(pod.Spec.SchedulingGates) > 0}
		if len(g.Pods) < adoptedPods && !slices.Contains(g.Pods, state) {
			g.Pods = append(g.Pods, state)
		}
	}
	slices.Reverse(g.Pods) // Steps favour the last.
	g.MaxPods, g.maxNodes = g.MaxPods+len(g.Pods), g.maxNodes+len(g.nodes)
}

// adoptCustom also lets new pods into the object's namespace.
func (g *Generator) adoptCustom(m *scenario.Manifest) {
	step := scenario.Step{Create: m}
	if ref, _ := step.Subject(); g.customKindOf(ref) != nil && len(g.custom) < adoptedCustom {
		if g.track(step); !slices.Contains(g.Namespaces, ref.Namespace) {
			g.Namespaces = append(g.Namespaces, ref.Namespace)
		}
	}
}
