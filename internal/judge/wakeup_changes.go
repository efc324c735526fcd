package judge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

const (
	nodeAdded   = "a node was added"
	nomineeLeft = "a nominee was bound elsewhere"
	ownChange   = "the pod's "
)

// changeSince serves plugins that we do not model. Of the changes since the pod's
// last attempt it names the closest to the pod and its node, so that unrelated steps
// do not split one bug into many.
func (c *Case) changeSince(from int, rest *history.Settle, pod *PodLife, node string) string {
	changes := []string{"a node changed", "the pod changed", "another pod changed", "something else changed", "nothing changed"}
	closest := len(changes) - 1
	for _, write := range c.Writes[from:rest.Revision] {
		subject := cmp.Or(write.New, write.Old)
		switch {
		case write.Resource == "nodes" && subject.GetName() == node:
			closest = 0
		case subject.GetUID() == pod.First.UID:
			if write.By == history.ByStep {
				closest = min(closest, 1)
			}
		case write.Resource == "pods":
			closest = min(closest, 2)
		default:
			closest = min(closest, 3)
		}
	}
	return changes[closest]
}

func describeChange(write history.Write, subject *PodLife) string {
	switch write.Resource {
	case "nodes":
		old, _ := write.Old.(*v1.Node)
		next, _ := write.New.(*v1.Node)
		switch {
		case old == nil || write.By == history.ByController:
			// The node controller only lifts a new node's not-ready taint.
			return nodeAdded
		case next == nil:
			return "a node was deleted"
		case !maps.Equal(old.Labels, next.Labels):
			return "a node's labels changed"
		case old.Spec.Unschedulable != next.Spec.Unschedulable:
			return "a node's cordon changed"
		case !slices.Equal(old.Spec.Taints, next.Spec.Taints):
			return "a node's taints changed"
		}
		return "a node's resources changed"
	case "pods":
		return describePodChange(write, subject)
	}
	return strings.TrimSuffix("a "+write.Resource, "s") + " changed"
}

func describePodChange(write history.Write, subject *PodLife) string {
	old, _ := write.Old.(*v1.Pod)
	next, _ := write.New.(*v1.Pod)
	who := "another pod"
	if old != nil && old.UID == subject.First.UID {
		who = "the pod"
	}
	switch {
	case old != nil && old.Spec.NodeName == "" && old.Status.NominatedNodeName != "" && (next == nil || next.Status.NominatedNodeName != old.Status.NominatedNodeName):
		if next != nil && next.Spec.NodeName != "" {
			return nomineeLeft
		}
		return "a nomination ended"
	case old == nil || next != nil && old.Spec.NodeName != next.Spec.NodeName:
		return who + " was bound"
	case next == nil || finished(next):
		return who + " was deleted"
	case old.DeletionTimestamp == nil && next.DeletionTimestamp != nil:
		return who + " began to terminate"
	case !maps.Equal(old.Labels, next.Labels):
		return who + "'s labels changed"
	case len(old.Spec.Tolerations) != len(next.Spec.Tolerations):
		return who + "'s tolerations changed"
	}
	return who + "'s requests changed"
}
