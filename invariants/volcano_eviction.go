package invariants

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// volcanoEvictions is justified-eviction for Volcano. A victim allows it, and some pending
// pod could use its node: one of its own queue for preempt, and of another for reclaim.
// Priorities, minMember, guarantees and deserved shares count as far as the tiers promise.
// Volcano spares no victim that a later one makes needless, so neither does this rule.
func volcanoEvictions(c *Case) {
	if !c.Promises.Volcano.Evictions {
		return
	}
	all := c.evictions()
	for _, e := range all {
		v, action := c.viewUpTo(e.victim, e.call.Moment, e.call.Process), c.actionAgainst(e.victim, e.call.Revision)
		if found := v.unjustified(e, action, v.fellowVictims(e, action, all)); found == nil {
			c.Holds()
		} else if action == "" && c.wasEverMarked(e.victim.predecessor, e.call.Revision) {
			c.Violated(hitNamesake, "pod %s was deleted in place of an earlier pod of that name, which had been chosen", e.victim)
		} else {
			c.Violated(found.kind, "pod %s was evicted%s", e.victim, found.text)
		}
	}
}

// actionAgainst returns "preempt" or "reclaim", as Volcano last marked the pod, or "". It
// reads the writes, since a victim may finish between its choice and its mark.
func (c *Case) actionAgainst(pod *podLife, revision int) string {
	for _, write := range slices.Backward(c.Writes[:revision]) {
		if version, ok := write.New.(*v1.Pod); ok && version.UID == pod.first.UID {
			if words := strings.Fields(evictedFor(version)); len(words) > 0 {
				return words[len(words)-1]
			}
		}
	}
	return ""
}

func (c *Case) wasEverMarked(pod *podLife, revision int) bool {
	return pod != nil && (c.actionAgainst(pod, revision) != "" || c.wasEverMarked(pod.predecessor, revision))
}

// fellowVictims returns the victim and those that the same action of one session deleted
// before it. Whichever was chosen last was weighed without the rest.
func (v *view) fellowVictims(e eviction, action string, all []eviction) []*podLife {
	victims := []*podLife{e.victim}
	for _, other := range all {
		if !v.isDisturbed() && other.call.At == e.call.At && other.call.Revision < e.call.Revision && v.actionAgainst(other.victim, other.call.Revision) == action {
			victims = append(victims, other.victim)
		}
	}
	return victims
}

func (v *view) unjustified(e eviction, action string, victims []*podLife) *objection {
	promised, reclaim := v.Promises.Volcano, action == "reclaim"
	refuses := func(pod *v1.Pod) bool {
		const key = "volcano.sh/preemptable"
		return cmp.Or(pod.Annotations[key], pod.Labels[key]) == "false"
	}
	switch {
	case len(v.versions) == 0:
		return &objection{"a finished pod", ", though it had finished"}
	case action == "preempt" && !promised.Preempt, reclaim && !promised.Reclaim, action != "preempt" && !reclaim:
		return &objection{"no preemptor", ", though no action had chosen it"}
	case against(v, v.versions, refuses):
		return &objection{"not preemptable", " by " + action + ", though it is marked as not preemptable"}
	}
	found := v.lackOfClaimant(e.node, reclaim)
	if found == nil && reclaim {
		found = v.overReach(victims)
	}
	if found == nil && (reclaim && promised.ReclaimSparesGangs || !reclaim && promised.PreemptSparesGangs) {
		found = v.brokenGang(victims)
	}
	if found == nil {
		return nil
	}
	return &objection{action + " " + found.kind, " by " + action + ", " + found.text}
}

// crowding names a layout under which one plugin's say about victims can be lost.
func (c *Case) crowding() string {
	if c.Promises.Volcano.CrowdedTier {
		return ", with three plugins offering victims in a tier"
	}
	return ""
}

// lackOfClaimant returns why no pending pod could have had the subject evicted, or nil.
func (v *view) lackOfClaimant(node string, reclaim bool) *objection {
	var claimants []*view
	for _, pod := range v.index.pods {
		claimant := *v
		claimant.subject, claimant.versions = pod, slices.DeleteFunc(slices.Clone(v.versionsOf(pod)), func(p *v1.Pod) bool {
			return !v.schedulable(p)
		})
		if len(claimant.versions) > 0 {
			claimants = append(claimants, &claimant)
		}
	}
	noneLeft := func(passes func(claimant *view) bool) bool {
		claimants = slices.DeleteFunc(claimants, func(claimant *view) bool { return !passes(claimant) })
		return len(claimants) == 0
	}
	homes := v.queuesOf(v.versions)
	switch {
	case noneLeft(func(claimant *view) bool {
		return slices.ContainsFunc(v.queuesOf(claimant.versions), func(queue string) bool {
			return slices.ContainsFunc(homes, func(home string) bool { return (home != queue) == reclaim })
		})
	}):
		return &objection{"for no pod", "though no pod waited in a queue that could claim it"}
	case noneLeft(func(claimant *view) bool {
		policy := claimant.subject.first.Spec.PreemptionPolicy
		return policy == nil || *policy != v1.PreemptNever
	}):
		return &objection{"against the preemption policy", "for a pod that may never preempt"}
	case !reclaim && v.Promises.Volcano.Priority && noneLeft(v.isOutrankedBy):
		return &objection{"for no higher priority" + v.crowding(), "though no pod of higher priority waited"}
	case noneLeft(func(claimant *view) bool {
		claimant.without = v.index.pods
		found, _ := claimant.firstObjection(node, filters[:nodeFilters])
		return found == nil
	}):
		return &objection{"on a node of no use", "though no waiting pod could run on node " + node + " even if it were empty"}
	case reclaim && noneLeft(func(claimant *view) bool {
		claimant.without, claimant.strict = nil, true
		return !claimant.plainlyHasRoom(node)
	}):
		return &objection{"not needed", "though node " + node + " had room for the waiting pod beside it"}
	}
	return nil
}

// isOutrankedBy compares the priorities of two groups, or of two pods in one group.
func (v *view) isOutrankedBy(claimant *view) bool {
	const override = "volcano.sh/task-priority"
	if v.sharesGroup(claimant.versions) {
		theirs, ours := claimant.subject.first, v.subject.first
		return priorityOf(theirs) > priorityOf(ours) || theirs.Annotations[override]+ours.Annotations[override] != ""
	}
	_, theirs := claimant.groupPriorities()
	ours, _ := v.groupPriorities()
	return theirs > ours
}

// groupPriorities returns the range of the priority of the subject's group. That follows
// its class for as long as it lives, unlike a pod's.
func (v *view) groupPriorities() (least, most int32) {
	least, most = math.MaxInt32, math.MinInt32
	add := func(value int32) { least, most = min(least, value), max(most, value) }
	for _, group := range present(v.groupsOf(v.versions)) {
		named := v.index.volcano.classes[group.class].during(v.from.Revision, v.to.Revision)
		for _, class := range present(named) {
			add(class.Value)
		}
		if !slices.Contains(named, nil) {
			continue
		}
		add(0)
		for _, versions := range v.index.volcano.classes {
			for _, class := range present(versions.during(v.from.Revision, v.to.Revision)) {
				if class.GlobalDefault {
					add(class.Value)
				}
			}
		}
	}
	return least, most
}

func (v *view) brokenGang(victims []*podLife) *objection {
	minimum, _ := v.leastMinimum()
	left := 0
	for _, sibling := range v.siblings() {
		if !slices.Contains(victims, sibling) && (v.mayBeReady(sibling) || v.isDisturbed() && slices.ContainsFunc(v.versionsOf(sibling), v.waiting)) {
			left++
		}
	}
	if left >= minimum {
		return nil
	}
	return &objection{"below minMember" + v.crowding(), fmt.Sprintf("which leaves its group %d members, though minMember is %d", left, minimum)}
}

// overReach returns why reclaim may not take the victims from the subject's queue, or nil.
func (v *view) overReach(victims []*podLife) (found *objection) {
	if against(v, v.queuesOf(v.versions), func(name string) bool {
		return against(v, present(v.index.volcano.queues[name].during(v.from.Revision, v.to.Revision)), func(queue *volcanoQueue) bool {
			found = v.protection(queue, victims)
			return found != nil
		})
	}) {
		return found
	}
	return nil
}

func (v *view) protection(queue *volcanoQueue, victims []*podLife) *objection {
	if !queue.reclaimable {
		return &objection{"from a queue that is not reclaimable", "though queue " + queue.name + " is not reclaimable"}
	}
	layout := v.crowding()
	if v.Promises.Volcano.OtherTier {
		layout = ", with a tier that offers victims without the capacity plugin"
	}
	asked := v.requested(v.versions[len(v.versions)-1])
	for _, name := range asked {
		if left, floor := v.mostUsage(queue.name, name, victims), queue.guarantee[name]; v.Promises.Volcano.Guarantee && left.Cmp(floor) < 0 {
			return &objection{"below the guarantee" + layout, fmt.Sprintf("which leaves queue %s %s %s of its guarantee of %s", queue.name, left.String(), name, floor.String())}
		}
	}
	defined := func(name v1.ResourceName) bool { return isPositive(queue.deserved[name]) }
	exceeded := func(name v1.ResourceName) bool {
		used := v.mostUsage(queue.name, name, nil)
		return defined(name) && used.Cmp(queue.deserved[name]) > 0
	}
	if v.Promises.Volcano.Deserved && slices.ContainsFunc(asked, defined) && !slices.ContainsFunc(slices.Collect(maps.Keys(queue.deserved)), exceeded) {
		return &objection{"within the deserved share" + layout, "though queue " + queue.name + " used no more than it deserves"}
	}
	return nil
}

// mostUsage adds up a resource over the pods that may have counted towards a queue. Those
// include pending ones, for which a session may have kept room.
func (v *view) mostUsage(queue string, name v1.ResourceName, without []*podLife) (total resource.Quantity) {
	most := *v
	most.strict = true
	for _, pod := range v.index.pods {
		versions := present(v.versionsOf(pod))
		live := slices.ContainsFunc(versions, func(p *v1.Pod) bool { return p.DeletionTimestamp == nil }) || v.mayBeReady(pod)
		if len(versions) > 0 && live && !slices.Contains(without, pod) && slices.Contains(v.queuesOf(versions), queue) {
			total.Add(most.demand(versions, name))
		}
	}
	return total
}

// evictedFor returns the message with which Volcano has marked a victim, if any.
func evictedFor(pod *v1.Pod) string {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == v1.PodReady && condition.Status == v1.ConditionFalse && condition.Reason == "Evict" {
			return condition.Message
		}
	}
	return ""
}
