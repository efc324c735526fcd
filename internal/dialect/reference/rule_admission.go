package reference

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// admissionAt is the part of no-false-unschedulable about queues and gangs.
func (c *trial) admissionAt(settle *history.Settle, pod *judge.PodLife) judge.Admission {
	tree := c.treeDue(settle)
	inQuota := func(pod *judge.PodLife) bool {
		return c.viewAt(pod, settle.Revision, settle.State).queueObjection([]*queueTree{tree}) == nil
	}
	couldRun := func(sibling *judge.PodLife, current *v1.Pod) bool {
		return current.Spec.NodeName != "" || c.Schedulable(current) &&
			inQuota(sibling) && c.viewAt(sibling, settle.Revision, settle.State).FittingNode() != ""
	}
	switch current := pod.At(settle.Revision); {
	case !inQuota(pod):
		return judge.HeldBack
	case !c.gangIsShort(current, settle.Revision):
		return judge.Admitted
	case c.countSiblings(current, settle.Revision, couldRun)+1 < gangMinimum(current):
		return judge.HeldBack
	}
	return judge.Unsure
}
