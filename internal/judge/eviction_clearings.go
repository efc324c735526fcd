package judge

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// This file judges the evictions for a bound pod's resize, and for a pod group.

// possibleClearings is possibleCauses for those. A group may take its victims from any node.
func (c *Case) possibleClearings(e Eviction) (found []*history.Clearing) {
	if len(c.Clearings) == 0 {
		return nil
	}
	since := c.lastWithoutPreemption(e)
	if c.triedLately(e) {
		since = c.Starts[e.Call.Process].At
	}
	for i := range c.Clearings {
		clearing := &c.Clearings[i]
		if clearing.At >= since && c.lastRest(clearing.At) <= e.Call.At && c.index.podsByUID[clearing.Pod.UID] != nil &&
			e.Victim.Since[1] <= c.revisionAt(clearing.At) && (!isResize(clearing) || c.mayGoFor(e.Victim, clearing.Node)) {
			found = append(found, clearing)
		}
	}
	return found
}

func isResize(clearing *history.Clearing) bool { return clearing.Pod.Spec.NodeName != "" }

func (c *Case) clearedSince(at time.Duration) bool {
	return slices.ContainsFunc(c.Clearings, func(clearing history.Clearing) bool { return clearing.At >= at && clearing.Node != "" })
}

// judgeClearing is judgeEviction for a resize or a group.
func (c *Case) judgeClearing(e Eviction, cause *history.Clearing, all []Eviction) (*Objection, bool) {
	pod := c.index.podsByUID[cause.Pod.UID]
	v := c.ViewUpTo(pod, history.Moment{At: cause.At, Revision: c.revisionAt(cause.At)}, e.Call.Process)
	v.Strict, v.decided, v.Versions = true, cause.At, append(slices.Clone(v.Versions), cause.Pod)
	subject, needless, filters := "the group of pod ", "not needed by a group", Filters
	if isResize(cause) {
		subject, needless, filters = "the resize of pod ", "not needed by a resize", Filters[NodeFilters-1:NodeFilters]
	}
	fault := c.objector(e, subject, pod)
	if found := v.entitlement(e.Victim, nil); found != nil {
		return fault(found.Kind, found.Text)
	}
	if isResize(cause) && ptr.Deref(cause.Pod.Spec.PreemptionPolicy, "") == v1.PreemptNever {
		return fault("preemption policy", "which may never preempt")
	}
	if cause.Node == "" || c.Promises.OtherFilters || c.Promises.OwnPreemptor || !isResize(cause) && (!v.Decidable() || !c.clearsAlone(cause) ||
		len(affinityOf(cause.Pod))+len(hardSpreadOf(cause.Pod)) > 0) {
		return nil, false
	}
	for _, other := range all {
		if !goTogether(other.Victim, e.Victim) && len(c.possibleCauses(other)) == 0 && slices.Equal(c.possibleClearings(other), []*history.Clearing{cause}) {
			v.Without = append(v.Without, other.Victim)
		}
	}
	if found, _ := v.FirstObjection(cause.Node, filters); found == nil {
		return fault(needless, "which would have fitted beside it")
	}
	return nil, true
}

// clearsAlone reports whether the cycle made room for no other member of the pod's group.
func (c *Case) clearsAlone(cause *history.Clearing) bool {
	return !slices.ContainsFunc(c.Clearings, func(other history.Clearing) bool {
		return other.Pod.UID != cause.Pod.UID && nativeGroupOf(other.Pod) == nativeGroupOf(cause.Pod) && c.lastRest(other.At) == c.lastRest(cause.At)
	})
}
