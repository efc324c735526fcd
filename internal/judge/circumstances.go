package judge

import (
	"maps"
	"slices"
	"strconv"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// A signature may end, in brackets, with an unusual thing that came before the finding.
// Schedulers meet those on rare paths, whose bugs go on to break many rules in many
// ways. The phrase keeps such bugs apart from those of the common paths.
const (
	afterSwap      = " [after a relist showed a new pod under an old name]"
	afterDeparture = " [after a pod left during its attempt]"
	afterUpdate    = " [after a pod changed during its attempt]"
)

// aboutState lists the rules that a scheduler's wrong picture of a pod can break.
var aboutState = []string{
	"no-crash", "legal-placement", "justified-eviction", "no-lost-pod", "no-lost-wakeup", "no-false-unschedulable", "cache-matches-api", "metrics-match",
}

// swapped reports whether an informer saw two pods as one object, because one replaced
// the other while the watch was broken.
func (c *Case) swapped() bool {
	return slices.ContainsFunc(c.Relists, func(relist history.Relist) bool {
		return relist.Resource == "pods" && slices.ContainsFunc(c.index.Pods, func(pod *PodLife) bool {
			for earlier := pod.Predecessor; earlier != nil && pod.At(relist.Revision) != nil; earlier = earlier.Predecessor {
				if earlier.At(relist.Missed-1) != nil {
					return true
				}
			}
			return false
		})
	})
}

// lastHandled returns when the scheduler last finished handling a failure of the pod,
// or -1.
func (c *Case) lastHandled(pod *PodLife, by time.Duration) time.Duration {
	for _, requeue := range slices.Backward(c.Requeues) {
		if requeue.Pod == pod.First.UID && requeue.At <= by {
			return requeue.At
		}
	}
	return -1
}

// departure returns afterDeparture if the pod, or an earlier one of its name, was no
// longer pending by the time that a failure of its own had been handled.
func (c *Case) departure(pod *PodLife, by time.Duration) string {
	for ; pod != nil; pod = pod.Predecessor {
		if handled := c.lastHandled(pod, by); handled >= 0 && !c.Waiting(pod.At(c.revisionAt(handled))) {
			return afterDeparture
		}
	}
	return ""
}

// departureUnderSameName returns afterDeparture if some pod has the name of one that left during
// its attempt. It serves findings that are about no one pod.
func (c *Case) departureUnderSameName(by time.Duration) string {
	if slices.ContainsFunc(c.index.Pods, func(pod *PodLife) bool { return c.departure(pod.Predecessor, by) != "" }) {
		return afterDeparture
	}
	return ""
}

// missedUpdate reports whether the pod's last attempt worked on a version that was out
// of date by the time that a failure had been handled.
func (c *Case) missedUpdate(pod *PodLife, by time.Duration) bool {
	last, handled := c.lastAttempt(pod, by), c.lastHandled(pod, by)
	if last == nil || handled < 0 {
		return false
	}
	current := pod.At(c.revisionAt(handled))
	seen, _ := strconv.Atoi(last.Pod.ResourceVersion)
	return current != nil && seen < c.revisionAt(handled) && differs(last.Pod, current)
}

// differs reports whether two versions of a pod ask for different things.
func differs(a, b *v1.Pod) bool {
	return a.Generation != b.Generation || !maps.Equal(a.Labels, b.Labels) || !maps.Equal(a.Annotations, b.Annotations)
}

// staleness returns afterUpdate if the view's subject was judged as it no longer was.
func (v *View) staleness() string {
	if v.missedUpdate(v.Subject, v.To.At) {
		return afterUpdate
	}
	return ""
}
