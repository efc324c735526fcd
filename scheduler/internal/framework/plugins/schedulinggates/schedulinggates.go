// Package schedulinggates keeps a pod out of the active queue while it has scheduling gates.
package schedulinggates

import "github.com/schedshake/schedshake/scheduler/internal/framework"

// Plugin is a PreEnqueue plugin.
type Plugin struct{}

// Name implements framework.Plugin.
func (Plugin) Name() string { return "SchedulingGates" }

// PreEnqueue implements framework.PreEnqueuePlugin.
func (Plugin) PreEnqueue(pod *framework.PodInfo) framework.Status {
	if len(pod.Pod.Spec.SchedulingGates) > 0 {
		return framework.RefuseUnresolvable("the pod has scheduling gates")
	}
	return framework.Status{}
}
