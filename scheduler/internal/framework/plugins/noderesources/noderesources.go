// Package noderesources keeps the requests on a node within its allocatable, and prefers emptier nodes.
package noderesources

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// Plugin is a Filter and Score plugin.
type Plugin struct{ Defects defect.Set }

// Name implements framework.Plugin.
func (Plugin) Name() string { return "NodeResourcesFit" }

// Filter implements framework.FilterPlugin. Only what the pod asks for is checked, so a node that is
// overcommitted in one resource still takes pods that need none of it.
func (p Plugin) Filter(cycle *framework.Cycle, node *framework.NodeInfo) framework.Status {
	var status framework.Status
	for _, request := range cycle.Pod.Requests {
		allocatable, total := node.Allocatable.Get(request.Name), node.Requested.Get(request.Name).Add(request.Amount)
		if p.Defects.Has(defect.RequestOverflow) {
			total = addInInt64(request.Name, node.Requested.Get(request.Name), request.Amount)
		}
		if !total.Exceeds(allocatable) && request.Amount.Exact() {
			continue
		}
		if request.Amount.Exceeds(allocatable) || !request.Amount.Exact() {
			return framework.RefuseUnresolvable("too small in " + string(request.Name))
		}
		status = framework.Refuse("short of " + string(request.Name))
	}
	return status
}

// Score implements framework.ScorePlugin. It adds up the fractions of CPU and memory that would be left.
func (Plugin) Score(cycle *framework.Cycle, node *framework.NodeInfo) float64 {
	score := 0.0
	for _, name := range [...]v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory} {
		allocatable, total := node.Allocatable.Get(name), node.Requested.Get(name).Add(cycle.Pod.Requests.Get(name))
		if allocatable.Exceeds(total) {
			score += allocatable.Sub(total).Float() / allocatable.Float()
		}
	}
	return score
}

// Hint implements framework.HintPlugin.
func (Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	if !event.Is(framework.NodeAdded | framework.NodeUpdated) {
		return event.Is(framework.RoomFreed)
	}
	allocatable := resources.FromAPI(event.Node.Status.Allocatable)
	if event.OldNode != nil && slices.Equal(allocatable, resources.FromAPI(event.OldNode.Status.Allocatable)) {
		return false
	}
	return !slices.ContainsFunc(pod.Requests, func(request resources.Entry) bool {
		return request.Amount.Exceeds(allocatable.Get(request.Name))
	})
}
