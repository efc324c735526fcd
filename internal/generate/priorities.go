package generate

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here decide who may evict whom.

var priorities = &feature{
	percent: 50,
	setup:   []func(*generator) scenario.Step{(*generator).createClass},
	pod: func(g *generator, pod *v1.Pod) {
		// Later pods tend to outrank earlier ones, which is what makes preemption.
		if len(g.classes) > 0 && g.Intn(g.maxPods+1) <= len(g.pods) && !g.oneIn(4) {
			pod.Spec.PriorityClassName = pick(g, g.classes...)
		}
	},
	moves: []move{
		{weight: 4, when: func(g *generator) bool { return len(g.classes) < 3 }, do: (*generator).createClass},
		{weight: 1, when: func(g *generator) bool { return len(g.classes) > 1 }, do: func(g *generator) scenario.Step {
			name := g.classes[0]
			g.classes = g.classes[1:]
			return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Ref{Kind: "PriorityClass", Name: name}}}
		}},
	},
}

func (g *generator) createClass() scenario.Step {
	class := &schedulingv1.PriorityClass{Value: pick[int32](g, 10, 100, 10, 1000, 1_000_000_000, -10)}
	class.Name = freeName("c", func(name string) bool { return slices.Contains(g.classes, name) })
	if g.oneIn(10) {
		class.PreemptionPolicy = ptr.To(v1.PreemptNever)
	}
	g.classes = append(g.classes, class.Name)
	return create(class)
}

var budgets = &feature{
	percent: 30,
	moves: []move{
		{weight: 14, when: func(g *generator) bool { return len(g.classes) > 0 && len(g.budgets) == 0 }, do: (*generator).createBudget},
		{weight: 1, when: func(g *generator) bool { return len(g.budgets) == 1 }, do: (*generator).createBudget},
		{weight: 1, when: func(g *generator) bool { return len(g.budgets) > 0 }, do: func(g *generator) scenario.Step {
			budget := g.budgets[len(g.budgets)-1]
			g.budgets = g.budgets[:len(g.budgets)-1]
			return scenario.Step{Delete: &scenario.Delete{Ref: budget}}
		}},
	},
}

func (g *generator) createBudget() scenario.Step {
	budget := &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Namespace: pick(g, g.namespaces...), Name: []string{"b0", "b1"}[len(g.budgets)]},
		Spec:       policyv1.PodDisruptionBudgetSpec{Selector: g.podSelector(), MinAvailable: ptr.To(intstr.FromInt32(pick[int32](g, 1, 2, 5, 0)))},
	}
	g.budgets = append(g.budgets, scenario.Ref{Kind: "PodDisruptionBudget", Namespace: budget.Namespace, Name: budget.Name})
	return create(budget)
}
