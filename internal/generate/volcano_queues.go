package generate

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

type volcanoQueue struct {
	name, parent string
	// used says that work was sent to it, so that it should stay a leaf.
	used bool
}

func volcanoQueueRef(name string) scenario.Ref {
	return scenario.Ref{APIVersion: volcanoAPI, Kind: "Queue", Name: name}
}

// volcanoQueues grows and edits a tree in good faith. Like anybody's, an edit may still
// be one that the webhook would refuse.
var volcanoQueues = &feature{
	percent: 70,
	needs:   speaksVolcano,
	setup: []func(*generator) scenario.Step{
		(*generator).createVolcanoQueue, (*generator).createVolcanoQueue, (*generator).createVolcanoQueue,
	},
	pod: func(g *generator, pod *v1.Pod) {
		if !g.oneIn(8) {
			set(&pod.Annotations, volcanoQueueName, g.someVolcanoLeaf())
			g.askForRoom(pod)
		}
	},
	moves: []move{
		morePods,
		{weight: 3, when: func(g *generator) bool { return len(g.volcano.queues) < 5 }, do: (*generator).createVolcanoQueue},
		{weight: 6, when: hasVolcanoQueues, do: func(g *generator) scenario.Step {
			queue := g.someVolcanoQueue()
			limits := fields{"capability": nil, "deserved": nil, "guarantee": nil}
			maps.Copy(limits, g.volcanoLimits(!g.isVolcanoLeaf(*queue)))
			return patchQueue(queue.name, limits)
		}},
		{weight: 1, do: func(g *generator) scenario.Step {
			return patchQueue(pick(g, "root", "default"), fields{"capability": pick[any](g, fields{"cpu": "4", "memory": "8Gi"}, fields{"cpu": "2"}, nil)})
		}},
		{weight: 1, when: hasVolcanoQueues, do: func(g *generator) scenario.Step {
			return patchQueue(g.someVolcanoQueue().name, pick(g, fields{"reclaimable": g.oneIn(2)}, fields{"priority": pick(g, 1, 0, 9)}, fields{"weight": pick(g, 2, 1, 9)}))
		}},
		{weight: 2, when: func(g *generator) bool { return len(g.volcano.queues) > 1 }, do: func(g *generator) scenario.Step {
			queue, parent := g.someVolcanoQueue(), g.someVolcanoQueue()
			if queue.parent = parent.name; queue == parent || parent.used {
				queue.parent = "root"
			}
			return patchQueue(queue.name, fields{"parent": queue.parent})
		}},
		// A command to open or close a queue reaches the scheduler as a change of state.
		{weight: 2, when: hasVolcanoQueues, do: func(g *generator) scenario.Step {
			return patchStep(volcanoQueueRef(g.someVolcanoQueue().name), fields{"status": fields{"state": pick(g, "Closing", "Open")}})
		}},
		{weight: 1, when: hasVolcanoQueues, do: func(g *generator) scenario.Step { return g.deleteVolcanoQueue(g.someVolcanoLeaf()) }},
	},
}

// volcanoOddQueues makes the edits that only the webhook stops, which a cluster may
// not run, and which sees one edit at a time.
var volcanoOddQueues = &feature{
	percent: 20,
	needs:   speaksVolcano,
	moves: []move{{weight: 6, when: hasVolcanoQueues, do: func(g *generator) scenario.Step {
		queue := g.someVolcanoQueue()
		switch g.Intn(8) {
		case 0, 1:
			return patchQueue(queue.name, fields{"capability": fields{"cpu": pick(g, "9", "100", "1E")}})
		case 2:
			return patchQueue(queue.name, fields{"deserved": fields{"cpu": pick(g, "9", "0")}, "guarantee": fields{"resource": fields{"cpu": pick(g, "2", "9")}}})
		case 3:
			return patchQueue(queue.name, fields{pick(g, "capability", "deserved"): fields{pick(g, "cpu", "memory", string(widget)): "-1"}})
		case 4:
			queue.parent = pick(g, "missing", "default", queue.name)
			return patchQueue(queue.name, fields{"parent": queue.parent})
		case 5:
			return g.addVolcanoQueue(queue.name, g.volcanoLimits(false))
		case 6:
			return patchQueue("root", fields{"parent": queue.name})
		}
		return g.deleteVolcanoQueue(pick(g, queue.name, queue.name, "default", "root"))
	}}},
}

func hasVolcanoQueues(g *generator) bool { return len(g.volcano.queues) > 0 }

func patchQueue(name string, spec fields) scenario.Step {
	return patchStep(volcanoQueueRef(name), fields{"spec": spec})
}

func (g *generator) someVolcanoQueue() *volcanoQueue {
	return &g.volcano.queues[g.Intn(len(g.volcano.queues))]
}

func (g *generator) isVolcanoLeaf(queue volcanoQueue) bool {
	return !slices.ContainsFunc(g.volcano.queues, func(child volcanoQueue) bool { return child.parent == queue.name })
}

// someVolcanoLeaf names a leaf, or now and then a parent or a queue that may not exist.
func (g *generator) someVolcanoLeaf() string {
	queues := g.volcano.queues
	first := g.Intn(max(len(queues), 1))
	if g.has(volcanoOddQueues) && g.oneIn(8) {
		return pick(g, "q0", "q1", "q9")
	}
	for i := range queues {
		if queue := &queues[(first+i)%len(queues)]; g.isVolcanoLeaf(*queue) {
			queue.used = true
			return queue.name
		}
	}
	return "default"
}

func (g *generator) createVolcanoQueue() scenario.Step {
	return g.addVolcanoQueue(g.someVolcanoParent(), g.volcanoLimits(!hasVolcanoQueues(g) && !g.oneIn(3)))
}

func (g *generator) someVolcanoParent() string {
	parent := pick(g, "root", "")
	if hasVolcanoQueues(g) && g.oneIn(2) {
		// The first queue is favoured, so that it gets children that compete.
		if queue := pick(g, &g.volcano.queues[0], g.someVolcanoQueue()); !queue.used {
			parent = queue.name
		}
	}
	return parent
}

func (g *generator) addVolcanoQueue(parent string, spec fields) scenario.Step {
	name := freeName("q", func(name string) bool {
		return slices.ContainsFunc(g.volcano.queues, func(queue volcanoQueue) bool { return queue.name == name })
	})
	if parent != "" {
		spec["parent"] = parent
	}
	if g.oneIn(12) {
		spec["reclaimable"] = false
	}
	g.volcano.queues = append(g.volcano.queues, volcanoQueue{name: name, parent: parent})
	return scenario.Step{Create: volcanoObject(volcanoQueueRef(name), spec)}
}

func (g *generator) deleteVolcanoQueue(name string) scenario.Step {
	g.volcano.queues = slices.DeleteFunc(g.volcano.queues, func(queue volcanoQueue) bool { return queue.name == name })
	return scenario.Step{Delete: &scenario.Delete{Ref: volcanoQueueRef(name)}}
}

// volcanoLimits draws amounts of the size of a pod or two, with guarantee <= deserved <=
// capability. A parent's are no smaller than a leaf's, so that most trees are valid.
func (g *generator) volcanoLimits(parent bool) fields {
	type cpus struct{ guarantee, deserved, capability string }
	drawn := pick(g, cpus{}, cpus{"", "1", ""}, cpus{"", "2", ""}, cpus{"1", "1", ""}, cpus{"", "1", "2"}, cpus{"", "", "2"},
		cpus{"500m", "1500m", "2"}, cpus{"2", "2", ""}, cpus{"", "", "1"}, cpus{"1", "2", "3"})
	if parent {
		drawn = pick(g, cpus{"2", "4", ""}, cpus{"2", "3", "3"}, cpus{"2", "2", "2"}, cpus{"2", "4", "4"}, cpus{"", "", "3"}, cpus{})
	}
	other := pick(g, nil, nil, nil, nil, fields{"memory": "4Gi"}, fields{"memory": "2Gi"}, fields{"pods": "2"}, fields{string(widget): "1"})
	amounts := func(cpu string) fields {
		list := fields{"cpu": cpu}
		maps.Copy(list, other)
		return list
	}
	spec := fields{}
	if drawn.guarantee != "" {
		spec["guarantee"] = fields{"resource": fields{"cpu": drawn.guarantee}}
	}
	if drawn.deserved != "" {
		spec["deserved"] = amounts(drawn.deserved)
	}
	if drawn.capability != "" {
		spec["capability"] = amounts(drawn.capability)
	}
	return spec
}
