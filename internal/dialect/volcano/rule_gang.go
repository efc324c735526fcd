package volcano

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// judgeGangs is gang-atomicity for Volcano. A pod is bound only if its group
// exists and reaches minMember with the members that are placed, have succeeded, ask for
// nothing, or that the scheduler set out to bind.
func (c *trial) judgeGangs() {
	if !c.promised.Gangs {
		return
	}
	for _, pod := range c.index.Pods {
		if pod.Bind == nil {
			continue
		}
		v := c.viewUpTo(pod, pod.Bind.Moment, pod.Bind.Process)
		minimum, exists := v.leastMinimum()
		members, pending := 1, 0
		for _, sibling := range v.siblings() {
			versions := judge.Present(v.VersionsOf(sibling))
			asksNothing := func(other *v1.Pod) bool { return c.Waiting(other) && len(c.requested(other)) == 0 }
			if v.mayBeReady(sibling) || slices.ContainsFunc(versions, asksNothing) {
				members++
			} else if slices.ContainsFunc(versions, c.Waiting) {
				pending++
			}
		}
		switch {
		case !exists:
			c.Violated("a pod group that does not exist", "pod %s was bound, but it has no pod group", pod)
		case members >= minimum:
			c.Holds()
		case members+pending >= minimum && v.isDisturbed():
			c.Undecided()
		default:
			c.Violated("a pod group below its minimum", "pod %s was bound with %d members of its group placed, but minMember is %d", pod, members, minimum)
		}
	}
}

// leastMinimum returns the least minMember that the subject's group had in the window.
func (v *view) leastMinimum() (minimum int, exists bool) {
	for _, group := range judge.Present(v.groupsOf(v.Versions)) {
		if !exists || group.minMember < minimum {
			minimum, exists = group.minMember, true
		}
	}
	return minimum, exists
}

// mayBeReady reports whether the scheduler may have counted a pod as placed or succeeded.
// After a bind that failed, it does so until it has read the pod again.
func (v *view) mayBeReady(pod *judge.PodLife) bool {
	versions := judge.Present(v.VersionsOf(pod))
	if slices.ContainsFunc(versions, isPlaced) || len(judge.Present(v.index.succeeded[pod.First.UID].During(v.From.Revision, v.To.Revision))) > 0 {
		return true
	}
	rest := v.NextRest()
	return len(versions) > 0 && slices.ContainsFunc(v.Calls, func(call history.Call) bool {
		inTime := call.Revision >= pod.Since[1] && (call.Failed || call.At >= v.From.At) && (rest == nil || call.At < rest.At)
		return call.Resource == "pods/binding" && call.Process == v.Process && judge.Concerns(call, pod) && inTime
	})
}

// isDisturbed reports whether a placement may have been given up before its call: its pod
// or its room went during the session, or the process died.
func (v *view) isDisturbed() bool {
	return !v.promised.Rests || v.isCutOff() || v.PausedBetween(v.From.At, v.To.At)
}
