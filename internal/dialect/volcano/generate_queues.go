package volcano

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

type queueState struct {
	name, parent string
	// used says that work was sent to it, so that it should stay a leaf.
	used bool
}

func queueRef(name string) scenario.Ref {
	return scenario.Ref{APIVersion: apiVersion, Kind: "Queue", Name: name}
}

// queueFeature grows and edits a tree in good faith. Like anybody's, an edit may still
// be one that the webhook would refuse.
var queueFeature = &generate.Feature{
	Percent: 70,
	Setup: []func(*generate.Generator) scenario.Step{
		createQueue, createQueue, createQueue,
	},
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		if !g.OneIn(8) {
			generate.Set(&pod.Annotations, queueAnnotation, someLeaf(g))
			g.AskForRoom(pod)
		}
	},
	Moves: []generate.Move{
		generate.MorePods,
		{Weight: 3, When: func(g *generate.Generator) bool { return len(stateOf(g).queues) < 5 }, Do: createQueue},
		{Weight: 6, When: hasQueues, Do: func(g *generate.Generator) scenario.Step {
			queue := someQueue(g)
			limits := fields{"capability": nil, "deserved": nil, "guarantee": nil}
			maps.Copy(limits, drawLimits(g, !isLeaf(g, *queue)))
			return patchQueue(queue.name, limits)
		}},
		{Weight: 1, Do: func(g *generate.Generator) scenario.Step {
			return patchQueue(generate.Pick(g, "root", "default"), fields{"capability": generate.Pick[any](g, fields{"cpu": "4", "memory": "8Gi"}, fields{"cpu": "2"}, nil)})
		}},
		{Weight: 1, When: hasQueues, Do: func(g *generate.Generator) scenario.Step {
			return patchQueue(someQueue(g).name, generate.Pick(g, fields{"reclaimable": g.OneIn(2)}, fields{"priority": generate.Pick(g, 1, 0, 9)}, fields{"weight": generate.Pick(g, 2, 1, 9)}))
		}},
		{Weight: 2, When: func(g *generate.Generator) bool { return len(stateOf(g).queues) > 1 }, Do: func(g *generate.Generator) scenario.Step {
			queue, parent := someQueue(g), someQueue(g)
			if queue.parent = parent.name; queue == parent || parent.used {
				queue.parent = "root"
			}
			return patchQueue(queue.name, fields{"parent": queue.parent})
		}},
		// A command to open or close a queue reaches the scheduler as a change of state.
		{Weight: 2, When: hasQueues, Do: func(g *generate.Generator) scenario.Step {
			return patchStep(queueRef(someQueue(g).name), fields{"status": fields{"state": generate.Pick(g, "Closing", "Open")}})
		}},
		{Weight: 1, When: hasQueues, Do: func(g *generate.Generator) scenario.Step { return deleteQueue(g, someLeaf(g)) }},
	},
}

// oddQueueFeature makes the edits that only the webhook stops, which a cluster may
// not run, and which sees one edit at a time.
var oddQueueFeature = &generate.Feature{
	Percent: 20,
	Moves: []generate.Move{{Weight: 6, When: hasQueues, Do: func(g *generate.Generator) scenario.Step {
		queue := someQueue(g)
		switch g.Intn(8) {
		case 0, 1:
			return patchQueue(queue.name, fields{"capability": fields{"cpu": generate.Pick(g, "9", "100", "1E")}})
		case 2:
			return patchQueue(queue.name, fields{"deserved": fields{"cpu": generate.Pick(g, "9", "0")}, "guarantee": fields{"resource": fields{"cpu": generate.Pick(g, "2", "9")}}})
		case 3:
			return patchQueue(queue.name, fields{generate.Pick(g, "capability", "deserved"): fields{generate.Pick(g, "cpu", "memory", string(generate.Widget)): "-1"}})
		case 4:
			queue.parent = generate.Pick(g, "missing", "default", queue.name)
			return patchQueue(queue.name, fields{"parent": queue.parent})
		case 5:
			return addQueue(g, queue.name, drawLimits(g, false))
		case 6:
			return patchQueue("root", fields{"parent": queue.name})
		}
		return deleteQueue(g, generate.Pick(g, queue.name, queue.name, "default", "root"))
	}}},
}

func hasQueues(g *generate.Generator) bool { return len(stateOf(g).queues) > 0 }

func patchQueue(name string, spec fields) scenario.Step {
	return patchStep(queueRef(name), fields{"spec": spec})
}

func someQueue(g *generate.Generator) *queueState {
	return &stateOf(g).queues[g.Intn(len(stateOf(g).queues))]
}

func isLeaf(g *generate.Generator, queue queueState) bool {
	return !slices.ContainsFunc(stateOf(g).queues, func(child queueState) bool { return child.parent == queue.name })
}

// someLeaf names a leaf, or now and then a parent or a queue that may not exist.
func someLeaf(g *generate.Generator) string {
	queues := stateOf(g).queues
	first := g.Intn(max(len(queues), 1))
	if g.Has(oddQueueFeature) && g.OneIn(8) {
		return generate.Pick(g, "q0", "q1", "q9")
	}
	for i := range queues {
		if queue := &queues[(first+i)%len(queues)]; isLeaf(g, *queue) {
			queue.used = true
			return queue.name
		}
	}
	return "default"
}

func createQueue(g *generate.Generator) scenario.Step {
	return addQueue(g, someParent(g), drawLimits(g, !hasQueues(g) && !g.OneIn(3)))
}

func someParent(g *generate.Generator) string {
	parent := generate.Pick(g, "root", "")
	if hasQueues(g) && g.OneIn(2) {
		// The first queue is favoured, so that it gets children that compete.
		if queue := generate.Pick(g, &stateOf(g).queues[0], someQueue(g)); !queue.used {
			parent = queue.name
		}
	}
	return parent
}

func addQueue(g *generate.Generator, parent string, spec fields) scenario.Step {
	name := generate.FreeName("q", func(name string) bool {
		return slices.ContainsFunc(stateOf(g).queues, func(queue queueState) bool { return queue.name == name })
	})
	if parent != "" {
		spec["parent"] = parent
	}
	if g.OneIn(12) {
		spec["reclaimable"] = false
	}
	stateOf(g).queues = append(stateOf(g).queues, queueState{name: name, parent: parent})
	return scenario.Step{Create: newObject(queueRef(name), spec)}
}

func deleteQueue(g *generate.Generator, name string) scenario.Step {
	stateOf(g).queues = slices.DeleteFunc(stateOf(g).queues, func(queue queueState) bool { return queue.name == name })
	return scenario.Step{Delete: &scenario.Delete{Ref: queueRef(name)}}
}

// drawLimits draws amounts of the size of a pod or two, with guarantee <= deserved <=
// capability. A parent's are no smaller than a leaf's, so that most trees are valid.
func drawLimits(g *generate.Generator, parent bool) fields {
	type cpus struct{ guarantee, deserved, capability string }
	drawn := generate.Pick(g, cpus{}, cpus{"", "1", ""}, cpus{"", "2", ""}, cpus{"1", "1", ""}, cpus{"", "1", "2"}, cpus{"", "", "2"},
		cpus{"500m", "1500m", "2"}, cpus{"2", "2", ""}, cpus{"", "", "1"}, cpus{"1", "2", "3"})
	if parent {
		drawn = generate.Pick(g, cpus{"2", "4", ""}, cpus{"2", "3", "3"}, cpus{"2", "2", "2"}, cpus{"2", "4", "4"}, cpus{"", "", "3"}, cpus{})
	}
	other := generate.Pick(g, nil, nil, nil, nil, fields{"memory": "4Gi"}, fields{"memory": "2Gi"}, fields{"pods": "2"}, fields{string(generate.Widget): "1"})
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
