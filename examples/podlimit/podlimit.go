// Package podlimit is a correct plugin that keeps no state. Its tests show how kube-scheduler's own
// lost wake-ups are told from a plugin's.
package podlimit

import (
	"context"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	fwk "k8s.io/kube-scheduler/framework"
)

// Name is the plugin's name.
const Name = "PodLimit"

// Limit is how many pods a node may have.
const Limit = 2

// Plugin names no events, so every event wakes the pods that it has refused.
type Plugin struct{}

// New is the plugin's factory.
func New(context.Context, runtime.Object, fwk.Handle) (fwk.Plugin, error) { return Plugin{}, nil }

// Name implements fwk.Plugin.
func (Plugin) Name() string { return Name }

// Filter refuses a node that is full.
func (Plugin) Filter(_ context.Context, _ fwk.CycleState, _ *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	if len(node.GetPods()) >= Limit {
		return fwk.NewStatus(fwk.Unschedulable, "the node is full")
	}
	return nil
}
