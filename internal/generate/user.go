package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// userMaterial puts the user's labels, annotations and resources on objects. Most
// scenarios have it, since the user's plugin is why they are run.
var userMaterial = &feature{
	percent: 90,
	pod: func(g *generator, pod *v1.Pod) {
		g.decorate(&pod.Labels, g.PodLabels)
		g.decorate(&pod.Annotations, g.PodAnnotations)
		for _, name := range g.Resources {
			if g.oneIn(2) {
				request(&pod.Spec.Containers[0], name, g.quantity("1", "2", "1", "4"))
			}
		}
	},
	node: func(g *generator, node *v1.Node) {
		g.decorate(&node.Labels, g.NodeLabels)
		for _, name := range g.Resources {
			if !g.oneIn(4) {
				node.Status.Capacity[name] = g.quantity("2", "4", "1", "0")
			}
		}
	},
	moves: []move{
		{weight: 5, when: func(g *generator) bool { return hasPods(g) && len(g.PodLabels) > 0 }, do: func(g *generator) scenario.Step {
			return g.updatePod(scenario.Update{Labels: g.edit(g.PodLabels)})
		}},
		{weight: 5, when: func(g *generator) bool { return hasPods(g) && len(g.PodAnnotations) > 0 }, do: func(g *generator) scenario.Step {
			return g.updatePod(scenario.Update{Annotations: g.edit(g.PodAnnotations)})
		}},
		{weight: 7, when: func(g *generator) bool { return hasNodes(g) && len(g.NodeLabels) > 0 }, do: func(g *generator) scenario.Step {
			return g.updateNode(scenario.Update{Labels: g.edit(g.NodeLabels)})
		}},
		{weight: 3, when: func(g *generator) bool { return hasNodes(g) && len(g.Resources) > 0 }, do: func(g *generator) scenario.Step {
			return g.updateNode(scenario.Update{Allocatable: v1.ResourceList{pick(g, g.Resources...): g.quantity("4", "0", "1")}})
		}},
	},
}

func (g *generator) decorate(values *map[string]string, choices []Choice) {
	for _, choice := range choices {
		if !g.oneIn(3) {
			set(values, choice.Key, pick(g, choice.Values...))
		}
	}
}

func (g *generator) edit(choices []Choice) map[string]*string {
	choice := pick(g, choices...)
	if g.oneIn(4) {
		return map[string]*string{choice.Key: nil}
	}
	return map[string]*string{choice.Key: &choice.Values[g.Intn(len(choice.Values))]}
}

var customSteps = &feature{
	percent: 80,
	needs:   func(c *Config) bool { return len(c.CustomSteps) > 0 },
	moves: []move{{weight: 10, do: func(g *generator) scenario.Step {
		return scenario.Step{Custom: &scenario.Custom{Name: pick(g, g.CustomSteps...), Choice: g.Intn(256)}}
	}}},
}
