// Package capacity admits a pod only if its queue and every ancestor have room for it.
package capacity

import (
	"context"
	"fmt"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/backend/quota"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Plugin is a PreFilter plugin.
type Plugin struct {
	Quota   *quota.Manager
	Defects defect.Set
}

// Name implements framework.Plugin.
func (Plugin) Name() string { return "Capacity" }

// PreFilter implements framework.PreFilterPlugin. A capability is a ceiling and not a thing to fight
// over, so every refusal is unresolvable.
func (p Plugin) PreFilter(ctx context.Context, cycle *framework.Cycle) framework.Status {
	pod := cycle.Pod
	if pod.Queue == "" {
		return framework.Status{}
	}
	path := p.Quota.Path(ctx, pod.Queue)
	switch {
	case len(path) == 0:
		return framework.RefuseUnresolvable(fmt.Sprintf("queue %q does not exist", pod.Queue))
	case len(path[0].Children) > 0:
		return framework.RefuseUnresolvable(fmt.Sprintf("queue %q is not a leaf", pod.Queue))
	case p.Defects.Has(defect.LeafOnlyQuota):
		path = leafOnly(path)
	}
	for _, level := range path {
		if name, breached := level.Effective.Breached(level.Used, pod.Requests); breached {
			return framework.RefuseUnresolvable(fmt.Sprintf("queue %q is short of %s", level.Name, name))
		}
	}
	return framework.Status{}
}

// Hint implements framework.HintPlugin.
func (Plugin) Hint(_ *framework.PodInfo, event *framework.Event) bool {
	return event.Is(framework.QueuesChanged) || event.Is(framework.PodChanged|framework.PodRemoved) &&
		event.AnyPod(func(other *framework.PodInfo) bool { return other.Queue != "" })
}
