package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// eachRest calls judge for each settle at which the scheduler had seen every write.
// The verdict holds if judge reports nothing.
func (c *Case) eachRest(judge func(*history.Settle)) {
	for i := range c.Settles {
		settle, before := &c.Settles[i], c.tally.Violated
		switch {
		case settle.State == nil:
		case !settle.Drained || c.Stall != nil:
			// A handler that is stuck has not seen the writes, which no-deadlock reports.
			c.Undecided()
		default:
			if judge(settle); c.tally.Violated == before {
				c.Holds()
			}
		}
	}
}

// noLostPod: at rest, each pending pod is in exactly one place of the queue or is
// assumed, the queue holds no other pod, and in the end none is in flight unless it
// waits, assumed, for its permit, and none is ready while the scheduler idles.
func noLostPod(c *Case) {
	c.eachRest(func(settle *history.Settle) {
		places, assumed := map[types.UID][]history.Place{}, assumedPods(settle.State)
		for _, entry := range settle.State.Queued {
			places[entry.Pod.UID] = append(places[entry.Pod.UID], entry.Place)
		}
		for _, pod := range c.index.Pods {
			uid, current := pod.First.UID, pod.At(settle.Revision)
			held, inFlight := places[uid], slices.Contains(places[uid], history.InFlight)
			report := func(kind, text string) { c.Violated(kind, "pod %s %s", pod, text) }
			switch {
			case inFlight && !assumed[uid]:
				if settle.Final && current != nil {
					report("a pod stays in flight", "stays in flight")
				} else if settle.Final {
					report("a deleted pod stays in flight", "is gone, but stays in flight")
				}
			case len(held) > 1:
				report("a pod is queued twice", "is in two places of the queue: "+string(held[0])+" and "+string(held[1]))
			case c.Waiting(current) && len(held) == 0 && !assumed[uid]:
				report("a pending pod is in no queue", "is pending, but the scheduler does not track it")
			case len(held) == 0 || inFlight || !settle.Final:
				// A pod that has left may wait out one backoff before a pop drops it.
			case current == nil:
				report("a deleted pod stays queued", "is gone, but the queue holds it as "+string(held[0]))
			case held[0] == history.Active && c.Waiting(current) && c.idles(settle):
				report("a ready pod is not taken", "is ready in the queue, but the scheduler does not take it")
			case c.mayAwaitResize(current):
			case current.Spec.NodeName != "":
				report("a bound pod stays queued", "is bound, but the queue holds it as "+string(held[0]))
			}
		}
	})
}

// idles reports whether a scheduler that takes each pod as it becomes ready has had nothing to do for a while.
func (c *Case) idles(settle *history.Settle) bool {
	since := settle.At - retryTime
	return c.Promises.Prompt && !c.heldUp(since, settle.At) &&
		!slices.ContainsFunc(settle.State.Queued, func(entry history.QueuedPod) bool { return entry.Place == history.InFlight }) &&
		!slices.ContainsFunc(c.Requeues, func(requeue history.Requeue) bool { return requeue.At >= since && requeue.Start <= settle.At })
}

func assumedPods(state *history.State) map[types.UID]bool {
	assumed := map[types.UID]bool{}
	for _, node := range state.Nodes {
		for _, pod := range node.Pods {
			if pod.Assumed {
				assumed[pod.Pod.UID] = true
			}
		}
	}
	return assumed
}

// mayAwaitResize reports whether the scheduler may queue a bound pod, to make room for its resize.
func (c *Case) mayAwaitResize(pod *v1.Pod) bool {
	return c.Promises.Gates.On("InPlacePodVerticalScalingSchedulerPreemption") && slices.ContainsFunc(pod.Status.Conditions, func(c v1.PodCondition) bool {
		return c.Type == v1.PodResizePending && c.Reason == v1.PodReasonDeferred
	})
}
