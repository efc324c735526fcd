package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// userMaterial puts the user's labels, annotations and resources on objects. Most
// scenarios have it, since the user's plugin is why they are run.
var userMaterial = &Feature{
	Percent:    90,
	Background: true,
	Pod: func(g *Generator, pod *v1.Pod) {
		g.decorate(&pod.Labels, g.PodLabels)
		g.decorate(&pod.Annotations, g.PodAnnotations)
		for _, name := range g.Resources {
			if g.OneIn(2) {
				Request(&pod.Spec.Containers[0], name, g.Quantity("1", "2", "1", "4"))
			}
		}
	},
	Node: func(g *Generator, node *v1.Node) {
		g.decorate(&node.Labels, g.NodeLabels)
		g.decorate(&node.Annotations, g.nodeAnnotations)
		for _, name := range g.Resources {
			if !g.OneIn(4) {
				node.Status.Capacity[name] = g.Quantity("2", "4", "1", "0")
			}
		}
	},
	Moves: []Move{
		{Weight: 5, When: func(g *Generator) bool { return HasPods(g) && len(g.PodLabels) > 0 }, Do: func(g *Generator) scenario.Step {
			return g.UpdatePod(scenario.Update{Labels: g.edit(g.PodLabels)})
		}},
		{Weight: 5, When: func(g *Generator) bool { return HasPods(g) && len(g.PodAnnotations) > 0 }, Do: func(g *Generator) scenario.Step {
			return g.UpdatePod(scenario.Update{Annotations: g.edit(g.PodAnnotations)})
		}},
		{Weight: 7, When: func(g *Generator) bool { return hasNodes(g) && len(g.NodeLabels) > 0 }, Do: func(g *Generator) scenario.Step {
			return g.updateNode(scenario.Update{Labels: g.edit(g.NodeLabels)})
		}},
		{Weight: 5, When: func(g *Generator) bool { return hasNodes(g) && len(g.nodeAnnotations) > 0 }, Do: func(g *Generator) scenario.Step {
			return g.updateNode(scenario.Update{Annotations: g.edit(g.nodeAnnotations)})
		}},
		{Weight: 3, When: func(g *Generator) bool { return len(g.Classes) > 0 && len(g.otherAnnotations) > 0 }, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Update: &scenario.Update{Ref: scenario.Ref{Kind: "PriorityClass", Name: Pick(g, g.Classes...)}, Annotations: g.edit(g.otherAnnotations)}}
		}},
		{Weight: 3, When: func(g *Generator) bool { return hasNodes(g) && len(g.Resources) > 0 }, Do: func(g *Generator) scenario.Step {
			return g.updateNode(scenario.Update{Allocatable: v1.ResourceList{Pick(g, g.Resources...): g.Quantity("4", "0", "1")}})
		}},
	},
}

func (g *Generator) decorate(values *map[string]string, choices []Choice) {
	for _, choice := range choices {
		if !g.OneIn(3) {
			Set(values, choice.Key, Pick(g, choice.Values...))
		}
	}
}

func (g *Generator) decorateOther(object scenario.Object) {
	var labels, annotations map[string]string
	g.decorate(&labels, g.otherLabels)
	g.decorate(&annotations, g.otherAnnotations)
	object.SetLabels(labels)
	object.SetAnnotations(annotations)
}

func (g *Generator) callHooks(object scenario.Object) {
	for _, hook := range g.Hooks {
		hook(choices{g}, object)
	}
}

func (g *Generator) edit(choices []Choice) map[string]*string {
	choice := Pick(g, choices...)
	if g.OneIn(4) {
		return map[string]*string{choice.Key: nil}
	}
	return map[string]*string{choice.Key: &choice.Values[g.Intn(len(choice.Values))]}
}

var customSteps = &Feature{
	Percent:    80,
	Background: true,
	needs:      func(c *Config) bool { return len(c.CustomSteps) > 0 },
	Moves: []Move{{Weight: 10, Do: func(g *Generator) scenario.Step {
		return scenario.Step{Custom: &scenario.Custom{Name: Pick(g, g.CustomSteps...), Choice: g.Intn(256)}}
	}}},
}
