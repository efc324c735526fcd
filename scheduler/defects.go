package scheduler

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// filterVerdictsOnly is preempt-after-prefilter: it records a verdict only for nodes that were filtered.
func (d decision) filterVerdictsOnly() map[string]framework.Status {
	if !d.preFilter.OK() {
		return nil
	}
	return d.verdicts
}

// assertPod is tombstone-assertion.
func assertPod(object any) *v1.Pod { return object.(*v1.Pod) }

// uidByName is inflight-by-name: it takes the UID from whichever pod has the name now.
func (s *Scheduler) uidByName(pod *v1.Pod) types.UID {
	if latest, ok := s.pods.Get(pod.Namespace, pod.Name); ok {
		return latest.UID
	}
	return pod.UID
}

// keepLastScore is last-score-wins.
func keepLastScore(nodes []hooks.NodeVerdict) {
	for i, node := range nodes {
		for _, score := range node.Scores {
			nodes[i].Total = score.Points
		}
	}
}

// refuseNominee is nominee-counts-as-placed.
func refuseNominee(cycle *framework.Cycle) framework.Status {
	if cycle.Nominated == "" {
		return framework.Status{}
	}
	return framework.Status{Code: framework.Error, Reason: "the pod is on node " + cycle.Nominated + " already"}
}
