package invariants

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/schedshake/schedshake/harness/history"
)

func coveredBy(budget *policyv1.PodDisruptionBudget, pod *v1.Pod) bool {
	_, counted := budget.Status.DisruptedPods[pod.Name]
	return budget.Namespace == pod.Namespace && selects(budget.Spec.Selector, pod.Labels) && !counted
}

// exceeds reports whether evicting the pods goes past the budget.
func (v *view) exceeds(budget *policyv1.PodDisruptionBudget, pods []*podLife) bool {
	if budget == nil {
		return false
	}
	var count int32
	for _, pod := range pods {
		if against(v, present(v.versionsOf(pod)), func(p *v1.Pod) bool { return coveredBy(budget, p) }) {
			count++
		}
	}
	return count > 0 && count > budget.Status.DisruptionsAllowed
}

// brokenBudget returns a budget of the victim that the victims break in every view.
func (v *view) brokenBudget(victims []*podLife, victim *podLife) *policyv1.PodDisruptionBudget {
	lenient := *v
	lenient.strict = false
	for _, name := range v.index.budgetNames {
		versions := v.index.budgets[name].during(v.from.Revision, v.to.Revision)
		broken := against(&lenient, versions, func(b *policyv1.PodDisruptionBudget) bool { return lenient.exceeds(b, victims) })
		if broken && slices.ContainsFunc(present(victim.versions), func(pod *v1.Pod) bool { return coveredBy(versions[0], pod) }) {
			return versions[0]
		}
	}
	return nil
}

// sampledAbove is the number of nodes above which preemption may look at only some.
const sampledAbove = 100

// nodeThatSparesBudgets returns a node that the preemptor fits, in every view, once
// the pods of lower priority that no budget protects are gone.
func (v *view) nodeThatSparesBudgets(cause *history.Attempt) string {
	if len(v.index.nodeNames) > sampledAbove {
		return ""
	}
	for _, node := range v.index.nodeNames {
		if slices.ContainsFunc(cause.Rejections, func(r history.Rejection) bool { return r.Node == node && r.Unresolvable }) {
			continue
		}
		if v.without = nil; v.queuesMayProtect(node) {
			continue
		}
		var lower, free []*podLife
		occupants := slices.DeleteFunc(v.occupants(node), func(o occupant) bool { return priorityOf(o.pod.first) >= priorityOf(v.subject.first) })
		for _, o := range occupants {
			lower = append(lower, o.pod)
		}
		for _, o := range occupants {
			protects := func(name string) bool {
				return against(v, v.index.budgets[name].during(v.from.Revision, v.to.Revision), func(b *policyv1.PodDisruptionBudget) bool {
					return v.exceeds(b, lower) && slices.ContainsFunc(o.versions, func(p *v1.Pod) bool { return coveredBy(b, p) })
				})
			}
			if !slices.ContainsFunc(v.index.budgetNames, protects) {
				free = append(free, o.pod)
			}
		}
		if v.without = free; v.objection(node) == nil {
			return node
		}
	}
	return ""
}

// budgetTrait names what is unusual about the way that a budget covers a pod.
func budgetTrait(budget *policyv1.PodDisruptionBudget, victim *podLife) string {
	switch {
	case isEmpty(budget.Spec.Selector):
		return ", with an empty selector"
	case slices.ContainsFunc(present(victim.versions), func(pod *v1.Pod) bool { return len(pod.Labels) == 0 }):
		return ", for a pod without labels"
	}
	return ""
}
