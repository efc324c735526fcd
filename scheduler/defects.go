package scheduler

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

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
