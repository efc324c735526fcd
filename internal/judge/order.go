package judge

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
)

// queueOrder: no pod is taken from the queue while another is ready that has a higher priority, or the same
// and has surely waited longer since its arrival or its last failure.
func queueOrder(c *Case) {
	for _, pop := range c.Pops {
		taken := c.index.podsByUID[pop.Pod.UID]
		for _, other := range pop.Passed {
			passed := c.index.podsByUID[other.UID]
			if !c.Promises.Order || taken == nil || passed == nil || inNativeGroup(pop.Pod) || inNativeGroup(other) || other.DeletionTimestamp != nil {
				continue
			}
			earliest, _ := c.waitsSince(taken, pop.At-1)
			switch _, latest := c.waitsSince(passed, pop.At); {
			case PriorityOf(other) > PriorityOf(pop.Pod):
				c.Violated("priority", "pod %s was taken before pod %s, whose priority is higher", taken, passed)
			case PriorityOf(other) == PriorityOf(pop.Pod) && latest < earliest && taken.Predecessor == nil && passed.Predecessor == nil &&
				!c.dialectTimes(pop.Pod) && !c.dialectTimes(other) && pop.Pod.Spec.NodeName == "" && other.Spec.NodeName == "":
				c.Violated("time", "pod %s was taken before pod %s, which has the same priority and had waited longer", taken, passed)
			default:
				c.Holds()
			}
		}
	}
}

func (c *Case) dialectTimes(pod *v1.Pod) bool { return c.forms.Times != nil && c.forms.Times(pod) }

// waitsSince returns the bounds of the time at which a pod had last entered the queue, by some time.
func (c *Case) waitsSince(pod *PodLife, by time.Duration) (earliest, latest time.Duration) {
	started := c.Starts[c.processAt(by+1)].At
	for _, requeue := range slices.Backward(c.Requeues) {
		if requeue.Pod == pod.First.UID && started <= requeue.Failed && requeue.Failed <= by {
			if c.disturbed(requeue.Failed, by+1) {
				// An update that comes late puts it in the queue anew, even while it binds.
				return requeue.Failed, by + 1
			}
			return requeue.Failed, requeue.At
		}
	}
	created := c.Writes[pod.Since[1]-1].At
	if created <= started+startTime || c.disturbed(c.lastRest(created), by+1) {
		return max(created, started), by + 1
	}
	return created, created + deliveryTime
}

// startTime is longer than a scheduler takes to open its watches, when nothing holds it up.
const startTime = time.Millisecond
