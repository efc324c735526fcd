package kube

import (
	"context"
	"slices"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
)

// resizing reports whether a pod is in a cycle for room on the node that it has. No such cycle is an attempt to place it.
func resizing(pod *v1.Pod) bool {
	return pod.Spec.NodeName != "" && slices.ContainsFunc(pod.Status.Conditions, func(c v1.PodCondition) bool {
		return c.Type == v1.PodResizePending && c.Reason == v1.PodReasonDeferred
	})
}

func (o *observed) clearForResize(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	at(ctx, atPostFilter, pod)
	result, status := o.Framework.RunPostFilterPlugins(ctx, state, pod, nodes)
	if !status.IsRejected() {
		o.recorder.Clearing(history.Clearing{At: o.recorder.Now(), Pod: pod, Node: pod.Spec.NodeName})
	}
	at(ctx, afterPostFilter, pod)
	return result, status
}

// recordGroupClearing goes by how each member's failure is handled, since a group's PostFilter has other types in each release.
func recordGroupClearing(recorder target.Recorder, pod *v1.Pod, status *fwk.Status, nominating *fwk.NominatingInfo) {
	if !inGroup(pod) || pod.Spec.NodeName != "" {
		return
	}
	clearing := history.Clearing{At: recorder.Now(), Pod: pod}
	if nominating.Mode() == fwk.ModeOverride {
		clearing.Node = nominating.NominatedNodeName
	}
	if clearing.Node != "" || status.Code() == fwk.Error {
		recorder.Clearing(clearing)
	}
}
