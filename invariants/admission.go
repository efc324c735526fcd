package invariants

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// admission is what queues and gangs have to say about a pod that fits a node.
type admission int

const (
	admitted admission = iota
	heldBack
	// unsure: each member fits on its own, and only a search could say if all do.
	unsure
)

// admissionAt is the part of no-false-unschedulable about queues and gangs.
func (c *Case) admissionAt(settle *history.Settle, pod *podLife) admission {
	if !c.Promises.Queues && !c.Promises.Gangs {
		return admitted
	}
	tree := c.treeDue(settle)
	inQuota := func(pod *podLife) bool {
		return !c.Promises.Queues || c.viewAt(pod, settle.Revision, settle.State).queueObjection([]*queueTree{tree}) == nil
	}
	couldRun := func(sibling *podLife, current *v1.Pod) bool {
		return current.Spec.NodeName != "" || c.schedulable(current) &&
			inQuota(sibling) && c.viewAt(sibling, settle.Revision, settle.State).fittingNode() != ""
	}
	switch current := pod.at(settle.Revision); {
	case !inQuota(pod):
		return heldBack
	case !c.gangIsShort(current, settle.Revision):
		return admitted
	case c.countSiblings(current, settle.Revision, couldRun)+1 < gangMinimum(current):
		return heldBack
	}
	return unsure
}
