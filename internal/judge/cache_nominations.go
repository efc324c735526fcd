package judge

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

func (c *Case) compareNominations(settle *history.Settle) {
	if !c.Promises.Nominations {
		return
	}
	held := map[types.UID]string{}
	for _, nomination := range settle.State.Nominations {
		if held[nomination.Pod] = nomination.Node; nomination.Node == "" {
			c.Violated("a nomination to no node", "the scheduler keeps a nomination with an empty node name")
		}
	}
	busy := assumedPods(settle.State)
	for _, entry := range settle.State.Queued {
		busy[entry.Pod.UID] = busy[entry.Pod.UID] || entry.Place == history.InFlight
	}
	for _, pod := range c.index.Pods {
		current, node := pod.At(settle.Revision), held[pod.First.UID]
		report := func(kind, text string) { c.Violated(kind, "pod %s %s", pod, text) }
		switch {
		case busy[pod.First.UID]:
		case node != "" && (current == nil || current.Spec.NodeName != ""):
			report("a nomination outlives its pod", "is no longer pending, but room is kept for it on node "+node)
		case !settle.Final || !c.Waiting(current):
		case c.statusWriteFailed(pod) && !c.statusIsDue(pod, settle):
			// The nominator runs ahead of the API, and a failed write leaves them apart.
		case c.mayHaveOverruled(pod):
		case node != "" && node != current.Status.NominatedNodeName:
			report("a nomination is not in the API", "has room kept on node "+node+", but its status does not say so")
		case node == "" && current.Status.NominatedNodeName != "":
			report("a nomination is only in the API", "is nominated to node "+current.Status.NominatedNodeName+", but no room is kept for it")
		}
	}
}

// mayHaveOverruled reports whether the pod was nominated from outside, and has been tried at all. Such a
// nomination is a hint.
func (c *Case) mayHaveOverruled(pod *PodLife) bool {
	for i := 2; i < len(pod.Versions); i++ {
		old, next := pod.Versions[i-1], pod.Versions[i]
		if old != nil && next != nil && old.Status.NominatedNodeName != next.Status.NominatedNodeName && c.Writes[pod.Since[i]-1].By == history.ByStep {
			return len(pod.Attempts) > 0
		}
	}
	return false
}

func (c *Case) statusWriteFailed(pod *PodLife) bool {
	return slices.ContainsFunc(c.Calls, func(call history.Call) bool { return isFailedStatusWrite(call, pod) })
}

func isFailedStatusWrite(call history.Call, pod *PodLife) bool {
	return call.Failed && call.Resource == "pods/status" && Concerns(call, pod)
}
