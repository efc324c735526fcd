package judge

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// checkStatusCauses: the scheduler marks no pod as refused that it has not tried, and takes a nomination
// from none but for that pod's own attempt, or for a preemptor of higher priority.
func (c *Case) checkStatusCauses() {
	if !c.Promises.Errors || !c.Promises.Attempts || !c.Stopped {
		return
	}
	for i := range c.Calls {
		call := &c.Calls[i]
		if call.Writes == 0 || call.Resource != "pods/status" || c.restartedBeforeRest(call) {
			continue
		}
		old, _ := c.Writes[call.Revision].Old.(*v1.Pod)
		next, _ := c.Writes[call.Revision].New.(*v1.Pod)
		if old == nil || next == nil || !c.Waiting(next) || inNativeGroup(next) {
			continue
		}
		pod := c.index.podsByUID[next.UID]
		since := c.lastRest(call.At) - retryTime
		if c.heldUp(0, call.At) {
			since = 0
		}
		outranks := func(attempt history.Attempt) bool {
			return PriorityOf(attempt.Pod) > PriorityOf(next) && attempt.End >= since && attempt.Start <= call.At
		}
		switch {
		case markedRefused(next) && !markedRefused(old) && !c.triedBetween(pod, 0, call.At):
			c.Violated("a pod that was never tried is marked", "pod %s was never tried, but the scheduler marked it as refused", pod)
		case old.Status.NominatedNodeName != "" && next.Status.NominatedNodeName == "" && c.Promises.Preemption && !c.Promises.OwnPreemptor &&
			pod.Predecessor == nil && !c.triedBetween(pod, since, call.At) && !slices.ContainsFunc(c.Attempts, outranks) &&
			!c.clearedSince(since):
			c.Violated("a nomination is taken away", "pod %s lost its nomination to node %s, though no pod of higher priority was tried", pod, old.Status.NominatedNodeName)
		}
	}
}

func (c *Case) triedBetween(pod *PodLife, from, to time.Duration) bool {
	return slices.ContainsFunc(pod.Attempts, func(i int) bool { return c.Attempts[i].End >= from && c.Attempts[i].Start <= to }) ||
		slices.ContainsFunc(c.Requeues, func(r history.Requeue) bool { return r.Pod == pod.First.UID && r.At >= from && r.Start <= to })
}

// checkHopelessNominations: a nominee that the forced retry has found nothing to evict for, and that awaits no
// terminating pod, gives up its room.
func (c *Case) checkHopelessNominations() {
	if !c.Promises.Preempts || !c.Promises.Nominations {
		return
	}
	c.eachRefused(func(v *View, _ history.QueuedPod, quiet bool) {
		pod, current := v.Subject, v.Versions[0]
		node, last := current.Status.NominatedNodeName, c.lastAttempt(pod, c.Retry.At)
		if !quiet || node == "" || last == nil || last.Start < c.restBeforeRetry().At || last.Node != "" || last.Nominated != "" || last.Error != "" {
			return
		}
		// The device plugin may end PostFilter before preemption has its turn.
		if ptr.Deref(current.Spec.PreemptionPolicy, "") != v1.PreemptNever && len(current.Spec.ResourceClaims) == 0 && !c.needsDevices(current) &&
			!inNativeGroup(current) && v.awaitedNode() == "" && c.admission(pod) == Admitted {
			c.Violated("a hopeless nomination stays", "pod %s can neither fit nor preempt, but stays nominated to node %s", pod, node)
		}
	})
}
