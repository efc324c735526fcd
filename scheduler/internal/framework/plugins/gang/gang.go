// Package gang binds the members of a gang together or not at all.
//
// Members are assumed one by one and held at Permit until enough of them have room. Only one gang
// assembles at a time, so that two cannot each hold half of what the other needs.
package gang

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Name is the plugin's name.
const Name = "Gang"

// Plugin is a PreFilter, Reserve and Permit plugin.
type Plugin struct {
	Room *framework.WaitingRoom
	// Pods lists the pod informer.
	Pods func() []*v1.Pod
	// Activate makes the chosen pending pods active.
	Activate func(chosen func(*framework.PodInfo) bool)
	// Timeout is how long a gang may hold room, counted from its first member.
	Timeout time.Duration
	Defects defect.Set

	mu      sync.Mutex
	members map[types.UID]*member
}

// member is a pod that has reached Permit and is not yet known to be bound.
type member struct {
	pod *framework.PodInfo
	// wait is nil for the member that completed its gang.
	wait       *framework.Wait
	unreserved bool
}

func (m *member) in(state framework.WaitState) bool { return m.wait != nil && m.wait.State() == state }

// Name implements framework.Plugin.
func (*Plugin) Name() string { return Name }

// PreFilter implements framework.PreFilterPlugin.
func (p *Plugin) PreFilter(_ context.Context, cycle *framework.Cycle) framework.Status {
	pod := cycle.Pod
	switch {
	case pod.Gang == "":
		return framework.Status{}
	case pod.GangMin == 0:
		return framework.RefuseUnresolvable(framework.GangMinAnnotation + " is not a positive number")
	case Bound(cycle.Snapshot, pod.Gang)+1 >= pod.GangMin:
		return framework.Status{}
	}
	cycle.NoPreemption = true
	if ready := p.ready(pod.Pod); ready < pod.GangMin {
		return framework.RefuseUnresolvable(fmt.Sprintf("the gang has %d of %d members", ready, pod.GangMin))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.members {
		if m.pod.Gang != pod.Gang && m.in(framework.Waiting) {
			return framework.RefuseUnresolvable("another gang is assembling")
		}
	}
	return framework.Status{}
}

// Bound counts the members of a gang that are bound and staying.
func Bound(snapshot *framework.Snapshot, gang string) int {
	count := 0
	for pod := range snapshot.Pods() {
		if pod.Gang == gang && !pod.Assumed() && !pod.Terminating() {
			count++
		}
	}
	return count
}

// ready counts the members of a pod's gang that are running or could be.
func (p *Plugin) ready(pod *v1.Pod) int {
	count := 0
	for _, other := range p.Pods() {
		if other.Namespace == pod.Namespace && other.Labels[framework.GangLabel] == pod.Labels[framework.GangLabel] &&
			other.DeletionTimestamp == nil && len(other.Spec.SchedulingGates) == 0 {
			count++
		}
	}
	return count
}

// Reserve implements framework.ReservePlugin. A member counts only from Permit on.
func (*Plugin) Reserve(*framework.Cycle, string) framework.Status { return framework.Status{} }

// Unreserve implements framework.ReservePlugin.
func (p *Plugin) Unreserve(cycle *framework.Cycle) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if m := p.members[cycle.Pod.Pod.UID]; m != nil {
		m.unreserved = true
	}
}

// Drop stops counting a pod that is gone, or is no longer the pod that reached Permit.
func (p *Plugin) Drop(uid types.UID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.members, uid)
}

// Permit implements framework.PermitPlugin.
func (p *Plugin) Permit(cycle *framework.Cycle) *framework.Wait {
	pod := cycle.Pod
	if pod.Gang == "" {
		return nil
	}
	wait, placed := p.join(cycle)
	if wait != nil {
		// The rest of the gang may be waiting for just this, and the clock is running.
		p.Activate(func(other *framework.PodInfo) bool { return other.Gang == pod.Gang && !placed[other.Pod.UID] })
	}
	return wait
}

// join counts the pod in. It releases the gang if that completes it, and otherwise returns the pod's
// wait and the members that have room.
func (p *Plugin) join(cycle *framework.Cycle) (*framework.Wait, map[types.UID]bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	self := &member{pod: cycle.Pod}
	minimum, deadline := self.pod.GangMin, time.Now().Add(p.Timeout)
	// A wait can time out at any moment. One that does so before this loop is pruned after it, and one
	// that does so later fails AllowAll.
	var waits []*framework.Wait
	for _, m := range p.members {
		if m.pod.Gang == self.pod.Gang && m.in(framework.Waiting) {
			waits, minimum, deadline = append(waits, m.wait), max(minimum, m.pod.GangMin), m.wait.Deadline
		}
	}
	p.prune(cycle)
	p.members[self.pod.Pod.UID] = self
	placed := map[types.UID]bool{}
	for uid, m := range p.members {
		if m.pod.Gang == self.pod.Gang {
			placed[uid] = true
		}
	}
	bound := Bound(cycle.Snapshot, self.pod.Gang)
	if bound+len(placed) >= minimum && p.Room.AllowAll(waits) || bound+1 >= self.pod.GangMin {
		return nil, nil
	}
	self.wait = p.Room.Hold(self.pod.Pod.UID, Name, deadline)
	return self.wait, placed
}

// prune drops the members that no longer hold room, and those that the snapshot counts as bound.
func (p *Plugin) prune(cycle *framework.Cycle) {
	if p.members == nil {
		p.members = map[types.UID]*member{}
	}
	for pod := range cycle.Snapshot.Pods() {
		if !pod.Assumed() {
			delete(p.members, pod.Pod.UID)
		}
	}
	lapsed := (*member).lapsed
	if p.Defects.Has(defect.GangCountsRejected) {
		lapsed = (*member).lapsedButForTimeouts
	}
	maps.DeleteFunc(p.members, func(_ types.UID, m *member) bool { return lapsed(m) })
}

func (m *member) lapsed() bool {
	return m.unreserved || m.in(framework.TimedOut) || m.in(framework.Cancelled)
}

// Hint implements framework.HintPlugin.
func (*Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	switch {
	case event.Is(framework.PendingPodChanged):
		return event.AnyPod(func(other *framework.PodInfo) bool { return other.Gang == pod.Gang })
	case event.Is(framework.PodPlaced | framework.PodChanged | framework.PodRemoved):
		// A sibling changes the count, and any other gang may have finished assembling.
		return event.AnyPod(func(other *framework.PodInfo) bool { return other.Gang != "" })
	}
	// On another node, the pod might leave room for the sibling that did not fit.
	return event.Is(framework.NodeAdded | framework.NodeUpdated)
}
