package generate

import (
	"slices"
	"strconv"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here decide who may evict whom.

var priorities = &Feature{
	Percent: 50,
	Setup:   []func(*Generator) scenario.Step{(*Generator).CreateClass},
	Pod: func(g *Generator, pod *v1.Pod) {
		// Later pods tend to outrank earlier ones, which is what makes preemption.
		if len(g.Classes) > 0 && g.Intn(g.MaxPods+1) <= len(g.Pods) && !g.OneIn(4) {
			pod.Spec.PriorityClassName = Pick(g, g.Classes...)
		}
	},
	Moves: []Move{
		{Weight: 4, When: func(g *Generator) bool { return len(g.Classes) < 3 }, Do: (*Generator).CreateClass},
		{Weight: 1, When: func(g *Generator) bool { return len(g.Classes) > 1 }, Do: func(g *Generator) scenario.Step {
			name := g.Classes[0]
			g.Classes = g.Classes[1:]
			return remove("PriorityClass", name)
		}},
	},
}

func (g *Generator) CreateClass() scenario.Step {
	class := &schedulingv1.PriorityClass{Value: Pick[int32](g, 10, 100, 10, 1000, 1_000_000_000, -10)}
	class.Name = FreeName("c", func(name string) bool { return slices.Contains(g.Classes, name) })
	if g.OneIn(10) {
		class.PreemptionPolicy = ptr.To(v1.PreemptNever)
	}
	g.decorateOther(class)
	g.Classes = append(g.Classes, class.Name)
	return Create(class)
}

var Budgets = &Feature{
	Percent: 30,
	Moves: []Move{
		{Weight: 14, When: func(g *Generator) bool { return len(g.Classes) > 0 && len(g.budgets) == 0 }, Do: (*Generator).createBudget},
		{Weight: 1, When: func(g *Generator) bool { return len(g.budgets) == 1 }, Do: (*Generator).createBudget},
		{Weight: 2, When: func(g *Generator) bool { return len(g.budgets) > 0 }, Do: func(g *Generator) scenario.Step {
			next := g.budget(g.budgets[0])
			if g.OneIn(3) {
				return scenario.Step{Recreate: &scenario.Manifest{Object: next}}
			}
			return scenario.Step{Update: &scenario.Update{Ref: g.budgets[0], Patch: patchOf(next, []string{"spec.minAvailable", "spec.maxUnavailable"})}}
		}},
		{Weight: 1, When: func(g *Generator) bool { return len(g.budgets) > 0 }, Do: func(g *Generator) scenario.Step {
			budget := g.budgets[len(g.budgets)-1]
			g.budgets = g.budgets[:len(g.budgets)-1]
			return scenario.Step{Delete: &scenario.Delete{Ref: budget}}
		}},
	},
}

func (g *Generator) createBudget() scenario.Step {
	ref := scenario.Ref{Kind: "PodDisruptionBudget", Namespace: Pick(g, g.Namespaces...), Name: "b" + strconv.Itoa(len(g.budgets))}
	g.budgets = append(g.budgets, ref)
	return Create(g.budget(ref))
}

func (g *Generator) budget(ref scenario.Ref) *policyv1.PodDisruptionBudget {
	spec := policyv1.PodDisruptionBudgetSpec{Selector: g.podSelector(), MinAvailable: ptr.To(intstr.FromInt32(Pick[int32](g, 1, 2, 5, 0)))}
	if g.OneIn(6) {
		spec.MinAvailable, spec.MaxUnavailable = nil, ptr.To(Pick(g, intstr.FromInt32(1), intstr.FromString("0%")))
	}
	return &policyv1.PodDisruptionBudget{ObjectMeta: metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name}, Spec: spec}
}
