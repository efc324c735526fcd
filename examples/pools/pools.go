// Package pools is a kube-scheduler plugin that reads a custom resource through a
// controller-runtime client. A pod with a pool label runs only on the nodes that the
// NodePool of that name lists.
package pools

import (
	"context"
	"fmt"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// Name is the plugin's name in a scheduler's configuration.
	Name = "Pools"
	// Label is on pods, and names a NodePool.
	Label = "example.com/pool"

	stateKey fwk.StateKey = Name
)

// Plugin implements PreFilter and Filter, and says which events can change its verdict.
type Plugin struct{ client client.Reader }

// New is the plugin's factory.
func New(_ context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
	c, err := client.New(handle.KubeConfig(), client.Options{Scheme: newScheme()})
	if err != nil {
		return nil, fmt.Errorf("making a client for node pools: %w", err)
	}
	return Plugin{client: c}, nil
}

// Name implements fwk.Plugin.
func (Plugin) Name() string { return Name }

// members holds the nodes of a pod's pool for one scheduling cycle.
type members struct{ sets.Set[string] }

func (m members) Clone() fwk.StateData { return m }

// PreFilter implements fwk.PreFilterPlugin. It asks the API server: a cache of its own
// could lag behind the event that made the scheduler try the pod again.
func (p Plugin) PreFilter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	name := pod.Labels[Label]
	if name == "" {
		return nil, fwk.NewStatus(fwk.Skip)
	}
	var pool NodePool
	if err := p.client.Get(ctx, client.ObjectKey{Name: name}, &pool); apierrors.IsNotFound(err) {
		return nil, fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "the pod's pool does not exist")
	} else if err != nil {
		return nil, fwk.AsStatus(err)
	}
	state.Write(stateKey, members{sets.New(pool.Spec.Nodes...)})
	return nil, nil
}

// PreFilterExtensions implements fwk.PreFilterPlugin.
func (Plugin) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

// Filter implements fwk.FilterPlugin.
func (Plugin) Filter(_ context.Context, state fwk.CycleState, _ *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	pool, err := state.Read(stateKey)
	if err != nil {
		return fwk.AsStatus(err)
	}
	if !pool.(members).Has(node.Node().Name) {
		return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "the node is not in the pod's pool")
	}
	return nil
}

// EventsToRegister implements fwk.EnqueueExtensions.
func (Plugin) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: "nodepools.v1.example.com", ActionType: fwk.Add | fwk.Update}},
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add}},
		{Event: fwk.ClusterEvent{Resource: fwk.Pod, ActionType: fwk.UpdatePodLabel}},
	}, nil
}
