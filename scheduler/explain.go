package scheduler

import (
	"cmp"
	"context"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Question asks where a pod could go.
type Question struct {
	Pod *v1.Pod
	// Without is a bound pod to count out, and With one to count in. Either limits the question to that pod's node.
	Without, With *v1.Pod
	// Unabridged asks that no filter be skipped.
	Unabridged bool
}

// Explain says what the plugins make of a pod on each node, with no room kept for nominees, and does
// nothing about it. A what-if has no answer where preemption would never ask it.
func (s *Scheduler) Explain(ctx context.Context, q Question) (verdicts []hooks.NodeVerdict) {
	cycle := &framework.Cycle{Pod: framework.NewPodInfo(q.Pod), Snapshot: s.cache.Snapshot(), Unabridged: q.Unabridged}
	if q.With != nil {
		cycle.Nominees = map[string][]*framework.PodInfo{q.With.Spec.NodeName: {framework.NewPodInfo(q.With)}}
	}
	preFilter, other := s.framework.PreFilter(ctx, cycle), cmp.Or(q.Without, q.With)
	cycle.Nominees = nil
	var feasible []*framework.NodeInfo
	for _, node := range cycle.Snapshot.Nodes {
		status := preFilter
		if status.OK() {
			status = s.framework.Filter(cycle, node)
		}
		switch {
		case other == nil && status.OK():
			feasible = append(feasible, node)
		case other == nil:
			verdicts = append(verdicts, hooks.NodeVerdict{Node: node.Name, Verdict: asVerdict(status)})
		case node.Name == other.Spec.NodeName && preFilter.OK() && (q.With != nil || status.Code != framework.UnschedulableAndUnresolvable):
			return []hooks.NodeVerdict{{Node: node.Name, Verdict: asVerdict(s.framework.Filter(cycle, q.changed(node)))}}
		}
	}
	verdicts = append(verdicts, s.framework.Score(cycle, feasible)...)
	slices.SortFunc(verdicts, func(a, b hooks.NodeVerdict) int { return cmp.Compare(a.Node, b.Node) })
	return verdicts
}

func (q Question) changed(node *framework.NodeInfo) *framework.NodeInfo {
	if q.With != nil {
		return node.With(framework.NewPodInfo(q.With))
	}
	if i := slices.IndexFunc(node.Pods, func(pod *framework.PodInfo) bool { return pod.Pod.UID == q.Without.UID }); i >= 0 {
		return node.Without(node.Pods[i])
	}
	return node
}
