package judge

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// justifiedEviction: the scheduler deletes a pod only for a preemptor of higher
// priority, or one that reclaims its queue's share, that could not have run beside it
// or on another node. It leaves no queue under its guarantee, and breaks a disruption
// budget only if no choice of victims would have spared every budget.
func justifiedEviction(c *Case) {
	if !c.Promises.Preemption || !c.Promises.Attempts {
		return
	}
	all := c.Evictions()
	for _, e := range all {
		causes, clearings := c.possibleCauses(e), c.possibleClearings(e)
		if len(causes)+len(clearings) == 0 && (!c.Stopped || c.restartedBeforeRest(e.Call)) {
			// The run or the process ended early, perhaps in the middle of the attempt.
			c.Undecided()
			continue
		}
		if len(causes)+len(clearings) == 0 {
			c.unexplained(e)
			continue
		}
		var first *Objection
		decided := true
		for i := range len(causes) + len(clearings) {
			var found *Objection
			var sure bool
			if i < len(causes) {
				found, sure = c.judgeForEitherOfName(e, causes[i], all)
			} else {
				found, sure = c.judgeClearing(e, clearings[i-len(causes)], all)
			}
			if decided = decided && sure; found == nil {
				first = nil
				break
			}
			first = cmp.Or(first, found)
		}
		switch {
		case first != nil:
			c.Violated(first.Kind, "pod %s was evicted %s", e.Victim, first.Text)
		case decided:
			c.Holds()
		default:
			c.Undecided()
		}
	}
}

// judgeForEitherOfName lets an eviction pass that serves the pod now under the preemptor's name, which does no harm.
func (c *Case) judgeForEitherOfName(e Eviction, cause *history.Attempt, all []Eviction) (*Objection, bool) {
	preemptor := c.index.podsByUID[cause.Pod.UID]
	found, sure := c.judgeEviction(e, cause, preemptor, all)
	if heir := c.successorAt(preemptor, c.revisionAt(cause.End)); found != nil && heir != nil {
		if other, sureOfOther := c.judgeEviction(e, cause, heir, all); other == nil {
			return nil, sureOfOther
		}
	}
	return found, sure
}

func (c *Case) unexplained(e Eviction) {
	if c.choseEarlierPodOfName(e) {
		c.Violated(DeletedByName, "pod %s was deleted in place of an earlier pod of that name, which preemption had chosen", e.Victim)
		return
	}
	c.Violated("no preemptor", "pod %s was deleted, though no preemption had chosen it", e.Victim)
}

// judgeEviction returns what is wrong if the attempt caused the eviction, and
// whether its silence is a verdict.
func (c *Case) judgeEviction(e Eviction, cause *history.Attempt, preemptor *PodLife, all []Eviction) (*Objection, bool) {
	v := c.ViewUpTo(preemptor, history.Moment{At: cause.End, Revision: c.revisionAt(cause.End)}, e.Call.Process)
	if v.Strict, v.decided = true, cause.Start; cause.Pod.UID == preemptor.First.UID {
		v.Versions = append(slices.Clone(v.Versions), cause.Pod)
	} else {
		v.Versions = Present(preemptor.Versions)
	}
	fault := c.objector(e, "pod ", preemptor)
	victims := c.victimsOf(cause, e, all)
	if found := v.entitlement(e.Victim, victims); found != nil {
		return fault(found.Kind, found.Text)
	}
	switch policy := preemptor.First.Spec.PreemptionPolicy; {
	case policy != nil && *policy == v1.PreemptNever:
		return fault("preemption policy", "which may never preempt")
	case c.Promises.OwnPreemptor:
		needless, decided := c.fitsBeside(cause, e.Victim, victims)
		if needless {
			return fault("not needed", "which the filters let onto the node beside it")
		}
		return nil, decided
	case c.Promises.OtherFilters || !v.Decidable() || c.pendingSiblings(preemptor, v.To.Revision) > 0 ||
		slices.ContainsFunc(cause.Rejections, func(r history.Rejection) bool { return c.unmodelled(r.Plugin) }):
		return nil, false
	}
	if node := v.FittingNode(); node != "" {
		return fault("not needed", "which fitted node "+node+" as it was")
	}
	if node := v.nodeFreedBefore(cause, e, all); node != "" {
		return fault("not needed, after its own evictions", "which had made room on node "+node+" already")
	}
	// Victims are spared one at a time, which finds a minimal set only where fewer pods can never make a
	// node fit worse. best-victims follows the order, and so judges the other preemptors too.
	v.Without = slices.DeleteFunc(slices.Clone(victims), func(pod *PodLife) bool { return goTogether(pod, e.Victim) })
	if len(affinityOf(preemptor.First))+len(hardSpreadOf(preemptor.First)) == 0 && v.Objection(cause.Nominated) == nil {
		return fault("not needed", "which would have fitted beside it")
	}
	if node := v.nodeAboutToFit(cause); node != "" {
		return fault("not needed, once terminating pods had left", "which had only to wait for the terminating pods of node "+node)
	}
	if broken := v.brokenBudget(victims, e.Victim); broken != nil {
		if c.index.hasNativeGroups {
			return nil, false
		}
		if node := v.nodeThatSparesBudgets(cause); node != "" {
			return fault("disruption budget", "which breaks budget "+broken.Name+", though victims on node "+node+" would have broken none")
		}
	}
	return nil, true
}

// objector returns a function that words a verdict against an eviction, which was for the subject of a pod.
func (c *Case) objector(e Eviction, subject string, pod *PodLife) func(kind, text string) (*Objection, bool) {
	return func(kind, text string) (*Objection, bool) {
		if c.choseEarlierPodOfName(e) {
			kind = DeletedByName
		}
		return &Objection{kind, "for " + subject + pod.String() + ", " + text}, true
	}
}

// fitsBeside goes by the scheduler's own filters. It holds that a victim was not needed only if they pass without
// the others, whichever more are taken away too: victims are spared one at a time.
func (c *Case) fitsBeside(cause *history.Attempt, victim *PodLife, victims []*PodLife) (fits, decided bool) {
	// A plugin's own informer may have caught up between its answers.
	moved := slices.ContainsFunc(c.writesBetween(cause.Start-deliveryTime, cause.End), func(write history.Write) bool {
		return write.By != history.ByScheduler && (write.Old != nil || write.New.GetUID() != cause.Pod.UID)
	})
	if cause.FitsWithout == nil || moved || c.disturbed(c.lastRest(cause.Start), cause.End) {
		return false, false
	}
	others := 0
	for _, other := range victims {
		if i := slices.Index(cause.Residents, other.First.UID); i >= 0 && other != victim {
			others |= 1 << i
		} else if i < 0 {
			// The filters were not asked about a pod on another node.
			return false, false
		}
	}
	for set, fits := range cause.FitsWithout {
		if set&others == others && !fits {
			return false, true
		}
	}
	return true, true
}

// nodeFreedBefore returns a node that the preemptor fits without the pods that this process has evicted for it
// in earlier attempts. However stale its view, it knows of those.
func (v View) nodeFreedBefore(cause *history.Attempt, e Eviction, all []Eviction) string {
	for _, earlier := range all {
		if earlier.Call.Process != v.Process || earlier.Call.Failed || earlier.Call.At >= cause.Start || !v.Promises.Preempts {
			continue
		}
		if earlier.Victim == e.Victim {
			return ""
		}
		causes := v.possibleCauses(earlier)
		if len(causes) > 0 && len(v.possibleClearings(earlier)) == 0 && !slices.ContainsFunc(causes, func(a *history.Attempt) bool { return a.Pod.UID != cause.Pod.UID }) {
			v.Without = append(v.Without, earlier.Victim)
		}
	}
	for _, victim := range v.Without {
		if node := victim.Nodes[len(victim.Nodes)-1]; v.Objection(node) == nil {
			return node
		}
	}
	return ""
}

// nodeAboutToFit returns a node that the preemptor fits once the pods that were terminating
// there in every view have left. On the node that it chose, the other victims leave too.
func (v View) nodeAboutToFit(cause *history.Attempt) string {
	if !v.Promises.AwaitsTerminating {
		return ""
	}
	otherVictims := v.Without
	for _, node := range v.index.NodeNames {
		v.Without = slices.DeleteFunc(slices.Clone(v.index.podsByNode[node]), func(pod *PodLife) bool {
			then := pod.At(v.From.Revision)
			return then == nil || then.Spec.NodeName != node || then.DeletionTimestamp == nil
		})
		if len(v.Without) == 0 {
			continue
		}
		if node == cause.Nominated {
			v.Without = append(v.Without, otherVictims...)
		}
		if v.Objection(node) == nil {
			return node
		}
	}
	return ""
}

// successorAt returns the newest pod that had taken this one's name by a revision.
func (c *Case) successorAt(pod *PodLife, revision int) *PodLife {
	var heir *PodLife
	for next := pod.successor; next != nil && next.Since[1] <= revision; next = next.successor {
		heir = next
	}
	return heir
}

// entitlement returns why the subject had no right to evict the victim, or nil. fellows are the
// attempt's victims, this one among them.
func (v *View) entitlement(victim *PodLife, fellows []*PodLife) *Objection {
	if v.forms.Entitlement != nil {
		if found, decided := v.forms.Entitlement(v, victim, fellows); decided {
			return found
		}
	}
	if may := v.Promises.MayEvict; may != nil {
		if slices.ContainsFunc(v.Versions, func(preemptor *v1.Pod) bool {
			return slices.ContainsFunc(Present(victim.Versions), func(pod *v1.Pod) bool { return may(preemptor, pod) })
		}) {
			return nil
		}
		return &Objection{"the test's policy", "which the test's policy does not allow"}
	}
	if slices.Min(v.priorities(victim)) < slices.Max(v.priorities(v.Subject)) {
		return nil
	}
	return &Objection{"priority", "whose priority is no higher"}
}
