package judge

import (
	"slices"
	"strconv"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/schedshake/schedshake/harness/history"
)

func coveredBy(budget *policyv1.PodDisruptionBudget, pod *v1.Pod) bool {
	_, counted := budget.Status.DisruptedPods[pod.Name]
	return budget.Namespace == pod.Namespace && selects(budget.Spec.Selector, pod.Labels) && !counted
}

// exceeds reports whether evicting the pods goes past the budget.
func (v *View) exceeds(budget *policyv1.PodDisruptionBudget, pods []*PodLife) bool {
	if budget == nil {
		return false
	}
	var count int32
	for _, pod := range pods {
		if Against(v, Present(v.VersionsOf(pod)), func(p *v1.Pod) bool { return coveredBy(budget, p) }) {
			count++
		}
	}
	return count > 0 && count > budget.Status.DisruptionsAllowed-v.spentSince(budget)
}

// spentSince counts the healthy pods of a budget that this process had evicted, and this version does not
// reflect. However stale its view, a scheduler knows of those.
func (v *View) spentSince(budget *policyv1.PodDisruptionBudget) (count int32) {
	counted, _ := strconv.Atoi(budget.ResourceVersion)
	for _, e := range v.Evictions() {
		victim := v.Writes[e.Call.Revision].Old.(*v1.Pod)
		if e.Call.Process == v.Process && !e.Call.Failed && counted <= e.Call.Revision && e.Call.At < v.decided &&
			victim.Status.Phase == v1.PodRunning && victim.DeletionTimestamp == nil && coveredBy(budget, victim) {
			count++
		}
	}
	return count
}

// brokenBudget returns a budget of the victim that the victims break in every view.
func (v *View) brokenBudget(victims []*PodLife, victim *PodLife) *policyv1.PodDisruptionBudget {
	lenient := *v
	lenient.Strict = false
	for _, name := range v.index.budgetNames {
		versions := v.index.budgets[name].During(v.From.Revision, v.To.Revision)
		broken := Against(&lenient, versions, func(b *policyv1.PodDisruptionBudget) bool { return lenient.exceeds(b, victims) })
		if broken && slices.ContainsFunc(Present(victim.Versions), func(pod *v1.Pod) bool { return coveredBy(versions[0], pod) }) {
			return versions[0]
		}
	}
	return nil
}

// sampledAbove is the number of nodes above which preemption may look at only some.
const sampledAbove = 100

// nodeThatSparesBudgets returns a node that the preemptor fits, in every view, once
// the pods of lower priority that no budget protects are gone.
func (v *View) nodeThatSparesBudgets(cause *history.Attempt) string {
	if len(v.index.NodeNames) > sampledAbove {
		return ""
	}
	for _, node := range v.index.NodeNames {
		if slices.ContainsFunc(cause.Rejections, func(r history.Rejection) bool { return r.Node == node && r.Unresolvable }) {
			continue
		}
		if v.Without = nil; v.forms.Protects != nil && v.forms.Protects(v, node) {
			continue
		}
		var lower, free []*PodLife
		occupants := slices.DeleteFunc(v.Occupants(node), func(o Occupant) bool { return PriorityOf(o.pod.First) >= PriorityOf(v.Subject.First) })
		for _, o := range occupants {
			lower = append(lower, o.pod)
		}
		for _, o := range occupants {
			protects := func(name string) bool {
				return Against(v, v.index.budgets[name].During(v.From.Revision, v.To.Revision), func(b *policyv1.PodDisruptionBudget) bool {
					return v.exceeds(b, lower) && slices.ContainsFunc(o.Versions, func(p *v1.Pod) bool { return coveredBy(b, p) })
				})
			}
			if !slices.ContainsFunc(v.index.budgetNames, protects) {
				free = append(free, o.pod)
			}
		}
		if v.Without = free; v.Objection(node) == nil {
			return node
		}
	}
	return ""
}
