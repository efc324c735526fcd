// Package broken holds kube-scheduler plugins with one mistake each, to show what
// schedshake reports. Try one with:
//
//	stress run . --fuzz FuzzMissingHint --fail-fast
package broken

import (
	"context"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedshake/schedshake/examples/tier"
)

// Name is the name of each of them.
const Name = "Broken"

type named struct{}

func (named) Name() string { return Name }

// MissingHint is the tier plugin, but forgets that a node's labels can change.
type MissingHint struct{ tier.Plugin }

// Name implements fwk.Plugin.
func (MissingHint) Name() string { return Name }

// EventsToRegister implements fwk.EnqueueExtensions.
func (MissingHint) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add}},
		{Event: fwk.ClusterEvent{Resource: fwk.Pod, ActionType: fwk.UpdatePodLabel}},
	}, nil
}

// PodWriter leaves a note on the pod that it is given, which is the informer's own.
type PodWriter struct{ named }

// PreFilter implements fwk.PreFilterPlugin.
func (PodWriter) PreFilter(_ context.Context, _ fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "example.com/seen", "true")
	return nil, nil
}

// PreFilterExtensions implements fwk.PreFilterPlugin.
func (PodWriter) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

// EagerPreemptor refuses a tier for good at PreFilter, and then preempts for it anyway.
type EagerPreemptor struct {
	named
	Handle fwk.Handle
}

// PreFilter implements fwk.PreFilterPlugin.
func (EagerPreemptor) PreFilter(_ context.Context, _ fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	if pod.Labels[tier.Label] == "silver" {
		return nil, fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "this tier is closed")
	}
	return nil, nil
}

// PreFilterExtensions implements fwk.PreFilterPlugin.
func (EagerPreemptor) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

// PostFilter implements fwk.PostFilterPlugin. It should have looked at the nodes' statuses.
func (p EagerPreemptor) PostFilter(ctx context.Context, _ fwk.CycleState, pod *v1.Pod, _ fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	nodes, err := p.Handle.SnapshotSharedLister().NodeInfos().List()
	if err != nil {
		return nil, fwk.AsStatus(err)
	}
	for _, node := range nodes {
		for _, info := range node.GetPods() {
			if victim := info.GetPod(); pod.Labels[tier.Label] == "silver" && victim.DeletionTimestamp == nil {
				err := p.Handle.ClientSet().CoreV1().Pods(victim.Namespace).Delete(ctx, victim.Name, metav1.DeleteOptions{})
				return &fwk.PostFilterResult{NominatingInfo: &fwk.NominatingInfo{NominatingMode: fwk.ModeOverride, NominatedNodeName: node.Node().Name}}, fwk.AsStatus(err)
			}
		}
	}
	return nil, fwk.NewStatus(fwk.Unschedulable)
}

// Overfiller binds every pod to one node, whichever the scheduler chose.
type Overfiller struct {
	named
	Handle fwk.Handle
}

// Bind implements fwk.BindPlugin.
func (p Overfiller) Bind(ctx context.Context, _ fwk.CycleState, pod *v1.Pod, _ string) *fwk.Status {
	return bind(ctx, p.Handle, pod, "n0", nil)
}

func bind(ctx context.Context, handle fwk.Handle, pod *v1.Pod, node string, annotations map[string]string) *fwk.Status {
	return fwk.AsStatus(handle.ClientSet().CoreV1().Pods(pod.Namespace).Bind(ctx, &v1.Binding{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID, Annotations: annotations},
		Target:     v1.ObjectReference{Kind: "Node", Name: node},
	}, metav1.CreateOptions{}))
}
