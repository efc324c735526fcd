package invariants

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// justifiedEviction: the scheduler deletes a pod only for a preemptor of higher
// priority, or one that reclaims its queue's share, that could not have run beside it
// or on another node. It leaves no queue under its guarantee, and breaks a disruption
// budget only if no choice of victims would have spared every budget.
func justifiedEviction(c *Case) {
	volcanoEvictions(c)
	if !c.Promises.Preemption || !c.Promises.Attempts {
		return
	}
	all := c.evictions()
	for _, e := range all {
		causes := c.possibleCauses(e)
		if len(causes) == 0 && !c.Stopped {
			// The run ended early, perhaps in the middle of the attempt.
			c.Undecided()
			continue
		}
		if len(causes) == 0 {
			c.unexplained(e)
			continue
		}
		var first *objection
		decided := true
		for _, cause := range causes {
			preemptor := c.index.podsByUID[cause.Pod.UID]
			found, sure := c.judgeEviction(e, cause, preemptor, all)
			// An eviction that serves the pod now under that name does no harm.
			if heir := c.successorAt(preemptor, c.revisionAt(cause.End)); found != nil && heir != nil {
				if other, sureOfOther := c.judgeEviction(e, cause, heir, all); other == nil {
					found, sure = nil, sureOfOther
				}
			}
			if decided = decided && sure; found == nil {
				first = nil
				break
			}
			if first == nil {
				first = found
			}
		}
		switch {
		case first != nil:
			c.Violated(first.kind, "pod %s was evicted %s", e.victim, first.text)
		case decided:
			c.Holds()
		default:
			c.Undecided()
		}
	}
}

func (c *Case) unexplained(e eviction) {
	if c.hasChosenNamesake(e) {
		c.Violated(hitNamesake, "pod %s was deleted in place of an earlier pod of that name, which preemption had chosen", e.victim)
		return
	}
	c.Violated("no preemptor", "pod %s was deleted, though no preemption had chosen it", e.victim)
}

// judgeEviction returns what is wrong if the attempt caused the eviction, and
// whether its silence is a verdict.
func (c *Case) judgeEviction(e eviction, cause *history.Attempt, preemptor *podLife, all []eviction) (*objection, bool) {
	v := c.viewUpTo(preemptor, history.Moment{At: cause.End, Revision: c.revisionAt(cause.End)}, e.call.Process)
	if v.strict = true; cause.Pod.UID == preemptor.first.UID {
		v.versions = append(slices.Clone(v.versions), cause.Pod)
	} else {
		v.versions = present(preemptor.versions)
	}
	fault := func(kind, text string) (*objection, bool) {
		if c.hasChosenNamesake(e) {
			kind = hitNamesake
		} else if c.successorAt(preemptor, v.to.Revision) != nil {
			kind = "for a preemptor that had been replaced"
		} else {
			kind += v.staleness()
		}
		return &objection{kind, "for pod " + preemptor.String() + ", " + text}, true
	}
	victims := c.victimsOf(cause, e, all)
	if found := v.entitlement(e.victim, victims); found != nil {
		return fault(found.kind, found.text)
	}
	switch policy := preemptor.first.Spec.PreemptionPolicy; {
	case policy != nil && *policy == v1.PreemptNever:
		return fault("preemption policy", "which may never preempt")
	case c.Promises.OtherFilters || !c.modelled(preemptor.first) ||
		slices.ContainsFunc(cause.Rejections, func(r history.Rejection) bool { return c.unmodelled(r.Plugin) }):
		return nil, false
	}
	if node := v.fittingNode(); node != "" {
		return fault("not needed"+v.magnitude(node), "which fitted node "+node+" as it was")
	}
	// Victims are spared one at a time, which finds a minimal set only where fewer
	// pods can never make a node fit worse.
	if len(affinityOf(preemptor.first))+len(hardSpreadOf(preemptor.first)) > 0 {
		return nil, true
	}
	v.without = slices.DeleteFunc(slices.Clone(victims), func(pod *podLife) bool { return pod == e.victim })
	if v.objection(cause.Nominated) == nil {
		return fault("not needed"+v.magnitude(cause.Nominated), "which would have fitted beside it")
	}
	if node := v.nodeAboutToFit(cause); node != "" {
		return fault("not needed, once terminating pods had left"+v.magnitude(node), "which had only to wait for the terminating pods of node "+node)
	}
	if broken := v.brokenBudget(victims, e.victim); broken != nil {
		if node := v.nodeThatSparesBudgets(cause); node != "" {
			return fault("disruption budget"+budgetTrait(broken, e.victim)+v.magnitude(node), "which breaks budget "+broken.Name+", though victims on node "+node+" would have broken none")
		}
	}
	return nil, true
}

// nodeAboutToFit returns a node that the preemptor fits once the pods that were terminating
// there in every view have left. On the node that it chose, the other victims leave too.
func (v view) nodeAboutToFit(cause *history.Attempt) string {
	if !v.Promises.AwaitsTerminating {
		return ""
	}
	otherVictims := v.without
	for _, node := range v.index.nodeNames {
		v.without = slices.DeleteFunc(slices.Clone(v.index.podsByNode[node]), func(pod *podLife) bool {
			then := pod.at(v.from.Revision)
			return then == nil || then.Spec.NodeName != node || then.DeletionTimestamp == nil
		})
		if len(v.without) == 0 {
			continue
		}
		if node == cause.Nominated {
			v.without = append(v.without, otherVictims...)
		}
		if v.objection(node) == nil {
			return node
		}
	}
	return ""
}

// successorAt returns the newest pod that had taken this one's name by a revision.
func (c *Case) successorAt(pod *podLife, revision int) *podLife {
	var heir *podLife
	for next := pod.successor; next != nil && next.since[1] <= revision; next = next.successor {
		heir = next
	}
	return heir
}
