package reference

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

var gangs = &generate.Feature{
	Percent: 30,
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		if g.OneIn(4) {
			return
		}
		name, minimum := "pair", "2"
		if g.MaxPods > 3 && g.OneIn(3) {
			name, minimum = "trio", "3"
		}
		if g.OneIn(12) {
			minimum = oddMinimum(g)
		}
		generate.Set(&pod.Labels, gangLabel, name)
		generate.Set(&pod.Annotations, gangMinAnnotation, minimum)
		g.AskForRoom(pod)
	},
	Moves: []generate.Move{
		generate.MorePods,
		generate.TerminatePod,
		// These are the faults that can cut through the middle of a gang.
		{Weight: 3, When: mayFaultWithPods, Do: func(*generate.Generator) scenario.Step { return scenario.Step{Restart: &struct{}{}} }},
		{Weight: 2, When: mayFaultWithPods, Do: func(g *generate.Generator) scenario.Step {
			return scenario.Step{Fail: &scenario.Fail{Call: "create pods/binding", After: g.OneIn(3)}}
		}},
		{Weight: 1, When: generate.HasPods, Do: func(g *generate.Generator) scenario.Step {
			name := generate.Pick(g, "pair", "trio")
			return g.UpdatePod(scenario.Update{Labels: map[string]*string{gangLabel: generate.Pick(g, &name, nil)}})
		}},
		{Weight: 1, When: generate.HasPods, Do: func(g *generate.Generator) scenario.Step {
			minimum := oddMinimum(g)
			return g.UpdatePod(scenario.Update{Annotations: map[string]*string{gangMinAnnotation: &minimum}})
		}},
	},
}

// oddMinimum may disagree with the rest of the gang, or be no minimum at all.
func oddMinimum(g *generate.Generator) string {
	return generate.Pick(g, "1", "2", "3", "4", "0", "many")
}

func mayFaultWithPods(g *generate.Generator) bool { return generate.MayFault(g) && len(g.Pods) > 1 }
