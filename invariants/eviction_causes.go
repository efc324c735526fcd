package invariants

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// eviction is a call by which the scheduler deleted a pod.
type eviction struct {
	call   *history.Call
	victim *podLife
	// node is empty for a victim that was only assumed.
	node string
}

func (c *Case) evictions() []eviction {
	var found []eviction
	for i := range c.Calls {
		call := &c.Calls[i]
		if call.Writes > 0 && (call.Verb == "delete" && call.Resource == "pods" || call.Resource == "pods/eviction") {
			pod := c.Writes[call.Revision].Old.(*v1.Pod)
			found = append(found, eviction{call, c.index.podsByUID[pod.UID], pod.Spec.NodeName})
		}
	}
	return found
}

// possibleCauses returns the attempts that may have chosen the victim: those that
// preempted on one of its nodes while it existed, since all was last quiet or with a
// call to retry.
func (c *Case) possibleCauses(e eviction) []*history.Attempt {
	started := c.Starts[e.call.Process].At
	since := started
	for _, settle := range c.Settles {
		if settle.Drained && settle.At < e.call.At && settle.State != nil && !slices.ContainsFunc(settle.State.Queued, mayBePreempting) {
			since = max(since, settle.At)
		}
	}
	var causes []*history.Attempt
	for i := range c.Attempts {
		attempt := &c.Attempts[i]
		if attempt.End < started || attempt.Start > e.call.At || c.index.podsByUID[attempt.Pod.UID] == nil {
			continue
		}
		if c.mayHaveChosen(attempt, e.victim) && (attempt.End >= since || c.mayRetryACall(attempt, since)) {
			causes = append(causes, attempt)
		}
	}
	return causes
}

// mayHaveChosen goes by the nominated node where the target cannot name an attempt's victims.
func (c *Case) mayHaveChosen(attempt *history.Attempt, victim *podLife) bool {
	if attempt.Victims != nil {
		return slices.Contains(attempt.Victims, victim.first.UID)
	}
	return slices.Contains(victim.nodes, attempt.Nominated) && victim.since[1] <= c.revisionAt(attempt.End)
}

// mayRetryACall reports whether a preemption may have been asleep at a time, between a failed
// call and its retry. No state of the scheduler shows that.
func (c *Case) mayRetryACall(attempt *history.Attempt, at time.Duration) bool {
	return slices.ContainsFunc(c.Calls, func(call history.Call) bool {
		return call.Failed && attempt.Start <= call.At && call.At <= at && slices.ContainsFunc(c.index.pods, func(pod *podLife) bool {
			return concerns(call, pod) && c.mayHaveChosen(attempt, pod)
		})
	})
}

func mayBePreempting(entry history.QueuedPod) bool {
	return entry.Place == history.InFlight || entry.Place == history.Gated && len(entry.Pod.Spec.SchedulingGates) == 0
}

const hitNamesake = "a new pod under the victim's name"

// hasChosenNamesake reports whether the call may have been meant for an earlier pod.
func (c *Case) hasChosenNamesake(e eviction) bool {
	for earlier := e.victim.predecessor; earlier != nil; earlier = earlier.predecessor {
		if len(c.possibleCauses(eviction{call: e.call, victim: earlier})) > 0 {
			return true
		}
	}
	return false
}

// victimsOf returns pods that the attempt certainly chose, the given victim among them.
func (c *Case) victimsOf(cause *history.Attempt, e eviction, all []eviction) []*podLife {
	victims := []*podLife{e.victim}
	for _, other := range all {
		if other.victim != e.victim && slices.Equal(c.possibleCauses(other), []*history.Attempt{cause}) && !c.hasChosenNamesake(other) {
			victims = append(victims, other.victim)
		}
	}
	return victims
}
