package judge

import (
	"maps"
	"slices"
	"strconv"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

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

// missedUpdate is the kind of a finding whose fault lies with the queue, and with no plugin.
const missedUpdate = "the queue missed an update of the pod"

// missedUpdate reports whether the pod's last attempt worked on a version that was out
// of date by the time that a failure had been handled.
func (c *Case) missedUpdate(pod *PodLife, by time.Duration) bool {
	last, handled := c.lastAttempt(pod, by), c.lastHandled(pod, by)
	if last == nil || handled < 0 {
		return false
	}
	// The pod is back in the queue before its status is written, which retries may make long.
	i := slices.IndexFunc(c.Calls, func(call history.Call) bool { return last.End <= call.At && isFailedStatusWrite(call, pod) })
	if i >= 0 && last.Node == "" {
		handled = min(handled, c.Calls[i].At)
	}
	if c.disturbed(c.lastRest(handled), handled) && !c.PausedBetween(last.Start, handled) {
		// The watch may not have brought the update yet.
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
