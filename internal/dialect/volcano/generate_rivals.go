package volcano

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

// rivalFeature fills a small cluster from one group, and then sends pods of another queue
// or of a higher class after the room. Left to chance, Volcano hardly ever evicts.
var rivalFeature = &generate.Feature{
	Percent: 10,
	Setup: []func(*generate.Generator) scenario.Step{
		(*generate.Generator).CreateClass,
		func(g *generate.Generator) scenario.Step {
			return createRivalQueue(g, generate.Pick(g, fields{}, fields{"deserved": fields{"cpu": "1"}}, drawLimits(g, false), drawLimits(g, false)))
		},
		func(g *generate.Generator) scenario.Step {
			return createRivalQueue(g, generate.Pick(g, fields{"deserved": fields{"cpu": "2"}}, fields{"deserved": fields{"cpu": "2"}}, drawLimits(g, false)))
		},
		(*generate.Generator).CreateNode,
		func(g *generate.Generator) scenario.Step {
			stateOf(g).holders = addGroup(g, "")
			return scenario.Step{Create: newObject(stateOf(g).holders, fields{"minMember": generate.Pick(g, 1, 1, 0, 2), "queue": stateOf(g).rivals[0]})}
		},
	},
	Node: func(g *generate.Generator, node *v1.Node) {
		if node.Status.Capacity[v1.ResourceCPU] = g.Quantity("2"); node.Name != "n0" {
			node.Status.Capacity[v1.ResourceCPU] = g.Quantity("500m", "500m", "1")
		}
	},
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		delete(pod.Annotations, groupAnnotation)
		delete(pod.Annotations, queueAnnotation)
		pod.Spec.PriorityClassName = ""
		if len(g.Pods) < 2 || g.OneIn(4) {
			generate.Set(&pod.Annotations, groupAnnotation, stateOf(g).holders.Name)
			generate.Request(&pod.Spec.Containers[0], v1.ResourceCPU, g.Quantity("1", "1", "1", "500m"))
		} else {
			generate.Set(&pod.Annotations, queueAnnotation, generate.Pick(g, stateOf(g).rivals...))
			generate.Request(&pod.Spec.Containers[0], v1.ResourceCPU, g.Quantity("1", "1", "2", "1500m"))
		}
		if len(g.Pods) >= 2 && !g.OneIn(4) {
			pod.Spec.PriorityClassName = generate.Pick(g, g.Classes...)
		}
	},
	Moves: []generate.Move{{Weight: 120, When: func(g *generate.Generator) bool { return len(g.Pods) < 5 }, Do: (*generate.Generator).CreatePod}},
}

func createRivalQueue(g *generate.Generator, limits fields) scenario.Step {
	step := addQueue(g, someParent(g), limits)
	queue := &stateOf(g).queues[len(stateOf(g).queues)-1]
	queue.used, stateOf(g).rivals = true, append(stateOf(g).rivals, queue.name)
	return step
}
