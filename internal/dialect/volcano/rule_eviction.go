package volcano

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/internal/judge"
)

// judgeEvictions is justified-eviction for Volcano. A victim allows it, and some pending
// pod could use its node: one of its own queue for preempt, and of another for reclaim.
// Priorities, minMember, guarantees and deserved shares count as far as the tiers promise.
// Volcano spares no victim that a later one makes needless, so neither does this rule.
func (c *trial) judgeEvictions() {
	if !c.promised.Evictions {
		return
	}
	all := c.Evictions()
	for _, e := range all {
		v, action := c.viewUpTo(e.Victim, e.Call.Moment, e.Call.Process), c.actionAgainst(e.Victim, e.Call.Revision)
		if found := v.unjustified(e, action, v.fellowVictims(e, action, all)); found == nil {
			c.Holds()
		} else if action == "" && c.wasEverMarked(e.Victim.Predecessor, e.Call.Revision) {
			c.Violated(judge.DeletedByName, "pod %s was deleted in place of an earlier pod of that name, which had been chosen", e.Victim)
		} else {
			c.Violated(found.Kind, "pod %s was evicted%s", e.Victim, found.Text)
		}
	}
}

// actionAgainst returns the action with which Volcano last marked the pod, or "". It
// reads the writes, since a victim may finish between its choice and its mark.
func (c *trial) actionAgainst(pod *judge.PodLife, revision int) string {
	for _, write := range slices.Backward(c.Writes[:revision]) {
		if version, ok := write.New.(*v1.Pod); ok && version.UID == pod.First.UID {
			if words := strings.Fields(evictedFor(version)); len(words) > 0 {
				return words[len(words)-1]
			}
		}
	}
	return ""
}

func (c *trial) wasEverMarked(pod *judge.PodLife, revision int) bool {
	return pod != nil && (c.actionAgainst(pod, revision) != "" || c.wasEverMarked(pod.Predecessor, revision))
}

// fellowVictims returns the victim and those that the same action of one session deleted
// before it. Whichever was chosen last was weighed without the rest.
func (v *view) fellowVictims(e judge.Eviction, action string, all []judge.Eviction) []*judge.PodLife {
	victims := []*judge.PodLife{e.Victim}
	for _, other := range all {
		if !v.isDisturbed() && other.Call.At == e.Call.At && other.Call.Revision < e.Call.Revision && v.actionAgainst(other.Victim, other.Call.Revision) == action {
			victims = append(victims, other.Victim)
		}
	}
	return victims
}

func (v *view) unjustified(e judge.Eviction, action string, victims []*judge.PodLife) *judge.Objection {
	plain, gangwise := strings.CutPrefix(action, "gang")
	promised, reclaim := v.promised, plain == "reclaim"
	refuses := func(pod *v1.Pod) bool {
		const key = "volcano.sh/preemptable"
		return cmp.Or(pod.Annotations[key], pod.Labels[key]) == "false"
	}
	switch {
	case len(v.Versions) == 0:
		return judge.Object("a finished pod", ", though it had finished")
	case action == "preempt" && !promised.Preempt, action == "reclaim" && !promised.Reclaim, gangwise && !promised.Gangwise, plain != "preempt" && !reclaim:
		return judge.Object("no preemptor", ", though no action had chosen it")
	case against(v, v.Versions, refuses):
		return judge.Object("not preemptable", " by "+action+", though it is marked as not preemptable")
	}
	found := v.lackOfClaimant(e.Node, reclaim, gangwise)
	if found == nil && reclaim {
		found = v.overReach(victims, gangwise)
	}
	if found == nil && !gangwise && (reclaim && promised.ReclaimSparesGangs || !reclaim && promised.PreemptSparesGangs) {
		found = v.brokenGang(victims)
	}
	if found == nil {
		return nil
	}
	return judge.Object(action+" "+found.Kind, " by "+action+", "+found.Text)
}

// crowding names a layout under which one plugin's say about victims can be lost.
func (c *trial) crowding() string {
	if c.promised.CrowdedTier {
		return ", with three plugins offering victims in a tier"
	}
	return ""
}

// lackOfClaimant returns why no pending pod could have had the subject evicted, or nil.
func (v *view) lackOfClaimant(node string, reclaim, gangwise bool) *judge.Objection {
	var claimants []*view
	for _, pod := range v.index.Pods {
		claimant := *v
		claimant.Subject, claimant.Versions = pod, slices.DeleteFunc(slices.Clone(v.VersionsOf(pod)), func(p *v1.Pod) bool {
			return !v.Schedulable(p)
		})
		if len(claimant.Versions) > 0 {
			claimants = append(claimants, &claimant)
		}
	}
	noneLeft := func(passes func(claimant *view) bool) bool {
		claimants = slices.DeleteFunc(claimants, func(claimant *view) bool { return !passes(claimant) })
		return len(claimants) == 0
	}
	homes := v.queuesOf(v.Versions)
	switch {
	case noneLeft(func(claimant *view) bool {
		return slices.ContainsFunc(v.queuesOf(claimant.Versions), func(queue string) bool {
			return slices.ContainsFunc(homes, func(home string) bool { return (home != queue) == reclaim })
		})
	}):
		return judge.Object("for no pod", "though no pod waited in a queue that could claim it")
	case noneLeft(func(claimant *view) bool {
		policy := claimant.Subject.First.Spec.PreemptionPolicy
		return policy == nil || *policy != v1.PreemptNever
	}):
		return judge.Object("against the preemption policy", "for a pod that may never preempt")
	case !reclaim && v.promised.Priority && noneLeft(v.isOutrankedBy):
		return judge.Object("for no higher priority"+v.crowding(), "though no pod of higher priority waited")
	case gangwise:
		// A group may go as a whole, from every node that it is on.
	case against(v, v.NodeVersions(node), func(n *v1.Node) bool { return n == nil || n.Status.Allocatable.Pods().IsZero() }):
		return judge.Object("on a node that takes no pods", "though node "+node+" takes no pods")
	case noneLeft(func(claimant *view) bool {
		claimant.Without = v.index.Pods
		found, _ := claimant.FirstObjection(node, judge.Filters[:judge.NodeFilters])
		return found == nil
	}):
		return judge.Object("on a node of no use", "though no waiting pod could run on node "+node+" even if it were empty")
	case reclaim && noneLeft(func(claimant *view) bool {
		claimant.Without, claimant.Strict = nil, true
		return !claimant.plainlyHasRoom(node)
	}):
		return judge.Object("not needed", "though node "+node+" had room for the waiting pod beside it")
	}
	return nil
}

// isOutrankedBy compares the priorities of two groups, or of two pods in one group.
func (v *view) isOutrankedBy(claimant *view) bool {
	const override = "volcano.sh/task-priority"
	if v.sharesGroup(claimant.Versions) {
		theirs, ours := claimant.Subject.First, v.Subject.First
		return judge.PriorityOf(theirs) > judge.PriorityOf(ours) || theirs.Annotations[override]+ours.Annotations[override] != ""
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
	for _, group := range judge.Present(v.groupsOf(v.Versions)) {
		named := v.index.classes[group.class].During(v.From.Revision, v.To.Revision)
		for _, class := range judge.Present(named) {
			add(class.Value)
		}
		if !slices.Contains(named, nil) {
			continue
		}
		add(0)
		for _, versions := range v.index.classes {
			for _, class := range judge.Present(versions.During(v.From.Revision, v.To.Revision)) {
				if class.GlobalDefault {
					add(class.Value)
				}
			}
		}
	}
	return least, most
}

func (v *view) brokenGang(victims []*judge.PodLife) *judge.Objection {
	minimum, _ := v.leastMinimum()
	left := 0
	for _, sibling := range v.siblings() {
		if !slices.Contains(victims, sibling) && (v.mayBeReady(sibling) || v.isDisturbed() && slices.ContainsFunc(v.VersionsOf(sibling), v.Waiting)) {
			left++
		}
	}
	if left >= minimum {
		return nil
	}
	return judge.Object("below minMember"+v.crowding(), fmt.Sprintf("which leaves its group %d members, though minMember is %d", left, minimum))
}

// overReach returns why reclaim may not take the victims from the subject's queue, or nil.
func (v *view) overReach(victims []*judge.PodLife, gangwise bool) (found *judge.Objection) {
	if against(v, v.queuesOf(v.Versions), func(name string) bool {
		return against(v, judge.Present(v.index.queues[name].During(v.From.Revision, v.To.Revision)), func(queue *queueVersion) bool {
			found = v.protection(queue, victims, gangwise)
			return found != nil
		})
	}) {
		return found
	}
	return nil
}

func (v *view) protection(queue *queueVersion, victims []*judge.PodLife, gangwise bool) *judge.Objection {
	if !queue.reclaimable {
		return judge.Object("from a queue that is not reclaimable", "though queue "+queue.name+" is not reclaimable")
	} else if gangwise {
		return nil
	}
	layout := v.crowding()
	if v.promised.OtherTier {
		layout = ", with a tier that offers victims without the capacity plugin"
	}
	asked := v.requested(v.Versions[len(v.Versions)-1])
	for _, name := range asked {
		if left, floor := v.mostUsage(queue.name, name, victims), queue.guarantee[name]; v.promised.Guarantee && left.Cmp(floor) < 0 {
			return judge.Object("below the guarantee"+layout, fmt.Sprintf("which leaves queue %s %s %s of its guarantee of %s", queue.name, left.String(), name, floor.String()))
		}
	}
	defined := func(name v1.ResourceName) bool { return isPositive(queue.deserved[name]) }
	exceeded := func(name v1.ResourceName) bool {
		used := v.mostUsage(queue.name, name, nil)
		return defined(name) && used.Cmp(queue.deserved[name]) > 0
	}
	if v.promised.Deserved && slices.ContainsFunc(asked, defined) && !slices.ContainsFunc(slices.Collect(maps.Keys(queue.deserved)), exceeded) {
		return judge.Object("within the deserved share"+layout, "though queue "+queue.name+" used no more than it deserves")
	}
	return nil
}

// mostUsage adds up a resource over the pods that may have counted towards a queue. Those
// include pending ones, for which a session may have kept room.
func (v *view) mostUsage(queue string, name v1.ResourceName, without []*judge.PodLife) (total resource.Quantity) {
	most := *v
	most.Strict = true
	for _, pod := range v.index.Pods {
		versions := judge.Present(v.VersionsOf(pod))
		live := slices.ContainsFunc(versions, func(p *v1.Pod) bool { return p.DeletionTimestamp == nil }) || v.mayBeReady(pod)
		if len(versions) > 0 && live && !slices.Contains(without, pod) && slices.Contains(v.queuesOf(versions), queue) {
			total.Add(most.Demand(versions, name))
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
