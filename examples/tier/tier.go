// Package tier is a small kube-scheduler plugin. A pod with a tier label runs only on
// nodes that have the same label.
package tier

import (
	"context"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	fwk "k8s.io/kube-scheduler/framework"
)

const (
	// Name is the plugin's name in a scheduler's configuration.
	Name = "Tier"
	// Label is on both pods and nodes.
	Label = "example.com/tier"
)

// Plugin implements Filter, and says which events can change its verdict.
type Plugin struct{}

// New is the plugin's factory.
func New(context.Context, runtime.Object, fwk.Handle) (fwk.Plugin, error) { return Plugin{}, nil }

// Name implements fwk.Plugin.
func (Plugin) Name() string { return Name }

// Filter implements fwk.FilterPlugin.
func (Plugin) Filter(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	if tier, ok := pod.Labels[Label]; ok && node.Node().Labels[Label] != tier {
		return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "the node is of another tier")
	}
	return nil
}

// EventsToRegister implements fwk.EnqueueExtensions.
func (Plugin) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add | fwk.UpdateNodeLabel}},
		{Event: fwk.ClusterEvent{Resource: fwk.Pod, ActionType: fwk.UpdatePodLabel}},
	}, nil
}
