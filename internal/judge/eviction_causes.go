package judge

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// Eviction is a call by which the scheduler deleted a pod.
type Eviction struct {
	Call   *history.Call
	Victim *PodLife
	// Node is empty for a victim that was only assumed.
	Node string
}

func (c *Case) Evictions() []Eviction {
	var found []Eviction
	for i := range c.Calls {
		call := &c.Calls[i]
		if call.Writes > 0 && (call.Verb == "delete" && call.Resource == "pods" || call.Resource == "pods/eviction") {
			pod := c.Writes[call.Revision].Old.(*v1.Pod)
			found = append(found, Eviction{call, c.index.podsByUID[pod.UID], pod.Spec.NodeName})
		}
	}
	return found
}

// possibleCauses returns the attempts that may have chosen the victim: those that
// preempted on one of its nodes while it existed, since all was last quiet or with a
// Call to retry.
func (c *Case) possibleCauses(e Eviction) []*history.Attempt {
	started, since := c.Starts[e.Call.Process].At, c.lastWithoutPreemption(e)
	var causes []*history.Attempt
	for i := range c.Attempts {
		attempt := &c.Attempts[i]
		if attempt.End < started || attempt.Start > e.Call.At || c.index.podsByUID[attempt.Pod.UID] == nil {
			continue
		}
		// A plugin may evict on any node, and need not get as far as a nomination.
		during := c.Promises.OwnPreemptor && len(attempt.Rejections) > 0 && e.Call.At <= attempt.End
		if during || c.mayHaveChosen(attempt, e.Victim) && (attempt.End >= since || c.mayRetryACall(attempt, since) && c.triedLately(e)) {
			causes = append(causes, attempt)
		}
	}
	return causes
}

// lastWithoutPreemption returns the last time before an eviction at which none can have been under way.
func (c *Case) lastWithoutPreemption(e Eviction) time.Duration {
	since := c.Starts[e.Call.Process].At
	for _, settle := range c.Settles {
		if settle.Drained && settle.At < e.Call.At && settle.State != nil && !slices.ContainsFunc(settle.State.Queued, mayBePreempting) {
			since = max(since, settle.At)
		}
	}
	return since
}

// isOnlyCause reports whether nothing but the attempt can have chosen the victim.
func (c *Case) isOnlyCause(attempt *history.Attempt, e Eviction) bool {
	return slices.Equal(c.possibleCauses(e), []*history.Attempt{attempt}) && len(c.possibleClearings(e)) == 0 && !c.choseEarlierPodOfName(e)
}

// mayHaveChosen goes by the nominated node where the target cannot name an attempt's victims.
func (c *Case) mayHaveChosen(attempt *history.Attempt, victim *PodLife) bool {
	if attempt.Victims != nil {
		return slices.Contains(attempt.Victims, victim.First.UID)
	}
	return c.mayGoFor(victim, attempt.Nominated) && victim.Since[1] <= c.revisionAt(attempt.End)
}

// retryTime is longer than client-go waits between two tries of a call.
const retryTime = 2 * time.Second

// mayRetryACall reports whether a preemption may have been asleep at a time, between a failed
// call and its retry. No state of the scheduler shows that.
func (c *Case) mayRetryACall(attempt *history.Attempt, at time.Duration) bool {
	return slices.ContainsFunc(c.Calls, func(call history.Call) bool {
		return call.Failed && max(attempt.Start, at-retryTime) <= call.At && call.At <= at && slices.ContainsFunc(c.index.Pods, func(pod *PodLife) bool {
			return Concerns(call, pod) && c.mayHaveChosen(attempt, pod)
		})
	})
}

func mayBePreempting(entry history.QueuedPod) bool {
	return entry.Place == history.InFlight || entry.Place == history.Gated && len(entry.Pod.Spec.SchedulingGates) == 0
}

const DeletedByName = "a new pod under the victim's name"

// choseEarlierPodOfName reports whether the call may have been meant for an earlier pod.
func (c *Case) choseEarlierPodOfName(e Eviction) bool {
	for earlier := e.Victim.Predecessor; earlier != nil; earlier = earlier.Predecessor {
		if meant := (Eviction{Call: e.Call, Victim: earlier}); len(c.possibleCauses(meant))+len(c.possibleClearings(meant)) > 0 {
			return true
		}
	}
	return false
}

// victimsOf returns pods that the attempt certainly chose, the given victim among them.
func (c *Case) victimsOf(cause *history.Attempt, e Eviction, all []Eviction) []*PodLife {
	victims := []*PodLife{e.Victim}
	for _, other := range all {
		if other.Victim != e.Victim && c.isOnlyCause(cause, other) {
			victims = append(victims, other.Victim)
		}
	}
	return victims
}

// triedLately reports whether an eviction came soon enough after a failed call to be the rest of its work.
func (c *Case) triedLately(e Eviction) bool {
	return c.PausedBetween(c.lastRest(e.Call.At), e.Call.At) || slices.ContainsFunc(c.Calls, func(call history.Call) bool {
		return call.Failed && e.Call.At-retryTime <= call.At && call.At <= e.Call.At
	})
}
