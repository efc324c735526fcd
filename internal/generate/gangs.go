package generate

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The reference scheduler's conventions, from docs/reference-scheduler.md.
const (
	gangLabel         = "schedshake.io/gang"
	gangMinAnnotation = "schedshake.io/gang-min"
)

var gangs = &feature{
	percent: 30,
	needs:   func(c *Config) bool { return c.Gangs },
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(4) {
			return
		}
		name, minimum := "pair", "2"
		if g.maxPods > 3 && g.oneIn(3) {
			name, minimum = "trio", "3"
		}
		if g.oneIn(12) {
			minimum = g.oddMinimum()
		}
		set(&pod.Labels, gangLabel, name)
		set(&pod.Annotations, gangMinAnnotation, minimum)
		g.askForRoom(pod)
	},
	moves: []move{
		morePods,
		terminatePod,
		// These are the faults that can cut through the middle of a gang.
		{weight: 3, when: stormyWithPods, do: func(*generator) scenario.Step { return scenario.Step{Restart: &struct{}{}} }},
		{weight: 2, when: stormyWithPods, do: func(g *generator) scenario.Step {
			return scenario.Step{Fail: &scenario.Fail{Call: "create pods/binding", After: g.oneIn(3)}}
		}},
		{weight: 1, when: hasPods, do: func(g *generator) scenario.Step {
			name := pick(g, "pair", "trio")
			return g.updatePod(scenario.Update{Labels: map[string]*string{gangLabel: pick(g, &name, nil)}})
		}},
		{weight: 1, when: hasPods, do: func(g *generator) scenario.Step {
			minimum := g.oddMinimum()
			return g.updatePod(scenario.Update{Annotations: map[string]*string{gangMinAnnotation: &minimum}})
		}},
	},
}

// oddMinimum may disagree with the rest of the gang, or be no minimum at all.
func (g *generator) oddMinimum() string { return pick(g, "1", "2", "3", "4", "0", "many") }

func stormyWithPods(g *generator) bool { return stormy(g) && len(g.pods) > 1 }
