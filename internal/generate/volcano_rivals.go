package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// volcanoRivals fills a small cluster from one group, and then sends pods of another queue
// or of a higher class after the room. Left to chance, Volcano hardly ever evicts.
var volcanoRivals = &feature{
	percent: 10,
	needs:   speaksVolcano,
	setup: []func(*generator) scenario.Step{
		(*generator).createClass,
		func(g *generator) scenario.Step {
			return g.createRivalQueue(pick(g, fields{}, fields{"deserved": fields{"cpu": "1"}}, g.volcanoLimits(false), g.volcanoLimits(false)))
		},
		func(g *generator) scenario.Step {
			return g.createRivalQueue(pick(g, fields{"deserved": fields{"cpu": "2"}}, fields{"deserved": fields{"cpu": "2"}}, g.volcanoLimits(false)))
		},
		(*generator).createNode,
		func(g *generator) scenario.Step {
			g.volcano.holders = g.addVolcanoGroup("")
			return scenario.Step{Create: volcanoObject(g.volcano.holders, fields{"minMember": pick(g, 1, 1, 0, 2), "queue": g.volcano.rivals[0]})}
		},
	},
	node: func(g *generator, node *v1.Node) {
		if node.Status.Capacity[v1.ResourceCPU] = g.quantity("2"); node.Name != "n0" {
			node.Status.Capacity[v1.ResourceCPU] = g.quantity("500m", "500m", "1")
		}
	},
	pod: func(g *generator, pod *v1.Pod) {
		delete(pod.Annotations, volcanoGroupName)
		delete(pod.Annotations, volcanoQueueName)
		pod.Spec.PriorityClassName = ""
		if len(g.pods) < 2 || g.oneIn(4) {
			set(&pod.Annotations, volcanoGroupName, g.volcano.holders.Name)
			request(&pod.Spec.Containers[0], v1.ResourceCPU, g.quantity("1", "1", "1", "500m"))
		} else {
			set(&pod.Annotations, volcanoQueueName, pick(g, g.volcano.rivals...))
			request(&pod.Spec.Containers[0], v1.ResourceCPU, g.quantity("1", "1", "2", "1500m"))
		}
		if len(g.pods) >= 2 && !g.oneIn(4) {
			pod.Spec.PriorityClassName = pick(g, g.classes...)
		}
	},
	moves: []move{{weight: 120, when: func(g *generator) bool { return len(g.pods) < 5 }, do: (*generator).createPod}},
}

func (g *generator) createRivalQueue(limits fields) scenario.Step {
	step := g.addVolcanoQueue(g.someVolcanoParent(), limits)
	queue := &g.volcano.queues[len(g.volcano.queues)-1]
	queue.used, g.volcano.rivals = true, append(g.volcano.rivals, queue.name)
	return step
}
