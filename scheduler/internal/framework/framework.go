package framework

import (
	"context"
	"math"
	"slices"

	"github.com/schedshake/schedshake/scheduler/hooks"
)

// Framework runs plugins in the order in which they were registered.
type Framework struct {
	preEnqueue []PreEnqueuePlugin
	hint       []HintPlugin
	preFilter  []PreFilterPlugin
	filter     []FilterPlugin
	postFilter []PostFilterPlugin
	score      []ScorePlugin
	reserve    []ReservePlugin
	permit     []PermitPlugin
	bind       []BindPlugin
}

// Register enables plugins at every extension point that they implement.
func (f *Framework) Register(plugins ...Plugin) {
	collect(&f.preEnqueue, plugins)
	collect(&f.hint, plugins)
	collect(&f.preFilter, plugins)
	collect(&f.filter, plugins)
	collect(&f.postFilter, plugins)
	collect(&f.score, plugins)
	collect(&f.reserve, plugins)
	collect(&f.permit, plugins)
	collect(&f.bind, plugins)
}

func collect[T Plugin](point *[]T, plugins []Plugin) {
	*point = slices.Grow(*point, len(plugins))
	for _, plugin := range plugins {
		if typed, ok := plugin.(T); ok {
			*point = append(*point, typed)
		}
	}
}

func firstRefusal[T Plugin](plugins []T, run func(T) Status) Status {
	for _, plugin := range plugins {
		if status := run(plugin); !status.OK() {
			status.Plugin = plugin.Name()
			return status
		}
	}
	return Status{}
}

// PreEnqueue returns the first refusal.
func (f *Framework) PreEnqueue(pod *PodInfo) Status {
	return firstRefusal(f.preEnqueue, func(p PreEnqueuePlugin) Status { return p.PreEnqueue(pod) })
}

// Hint reports whether an event could change the named plugin's refusal of a pod.
func (f *Framework) Hint(plugin string, pod *PodInfo, event *Event) bool {
	for _, p := range f.hint {
		if p.Name() == plugin {
			return p.Hint(pod, event)
		}
	}
	return true
}

// PreFilter returns the first refusal. Every plugin runs regardless, so that Filter can always be called.
func (f *Framework) PreFilter(ctx context.Context, cycle *Cycle) Status {
	var first Status
	for _, p := range f.preFilter {
		if status := p.PreFilter(ctx, cycle); first.OK() && !status.OK() {
			first, first.Plugin = status, p.Name()
		}
	}
	return first
}

// Filter returns the first refusal of a node. Nominees may or may not come, so the pod has to fit both
// with them (resources, anti-affinity) and without them (affinity).
func (f *Framework) Filter(cycle *Cycle, node *NodeInfo) Status {
	status := firstRefusal(f.filter, func(p FilterPlugin) Status { return p.Filter(cycle, node) })
	nominees := cycle.Nominees[node.Name]
	if !status.OK() || len(nominees) == 0 {
		return status
	}
	for _, nominee := range nominees {
		node = node.With(nominee)
	}
	return firstRefusal(f.filter, func(p FilterPlugin) Status { return p.Filter(cycle, node) })
}

// PostFilter returns the first plan, with the rejectors of every plugin that was asked.
func (f *Framework) PostFilter(ctx context.Context, cycle *Cycle, verdicts map[string]Status) Nomination {
	var plan Nomination
	for _, p := range f.postFilter {
		earlier := plan.Rejectors
		plan = p.PostFilter(ctx, cycle, verdicts)
		plan.Rejectors = append(plan.Rejectors, earlier...)
		if plan.Node != "" {
			break
		}
	}
	return plan
}

// Score returns the points of each node. Each plugin's worst node gets 0 of them, and its best fullMarks.
func (f *Framework) Score(cycle *Cycle, nodes []*NodeInfo) []hooks.NodeVerdict {
	scored, raw := make([]hooks.NodeVerdict, len(nodes)), make([]float64, len(nodes))
	for i, node := range nodes {
		scored[i].Node = node.Name
	}
	for _, p := range f.score {
		if len(nodes) < 2 {
			break
		}
		for i, node := range nodes {
			raw[i] = p.Score(cycle, node)
		}
		low, high := slices.Min(raw), slices.Max(raw)
		for i, score := range raw {
			var points int64
			if high > low {
				points = int64(math.Round(fullMarks * (score - low) / (high - low)))
			}
			scored[i].Scores, scored[i].Total = append(scored[i].Scores, hooks.Score{Plugin: p.Name(), Points: points}), scored[i].Total+points
		}
	}
	return scored
}

const fullMarks = 100

// Reserve returns the first refusal. The caller must Unreserve after one.
func (f *Framework) Reserve(cycle *Cycle, node string) Status {
	return firstRefusal(f.reserve, func(p ReservePlugin) Status { return p.Reserve(cycle, node) })
}

// Unreserve undoes Reserve, last plugin first.
func (f *Framework) Unreserve(cycle *Cycle) {
	for _, p := range slices.Backward(f.reserve) {
		p.Unreserve(cycle)
	}
}

// Permit returns what the pod has to wait for.
func (f *Framework) Permit(cycle *Cycle) []*Wait {
	var waits []*Wait
	for _, p := range f.permit {
		if wait := p.Permit(cycle); wait != nil {
			waits = append(waits, wait)
		}
	}
	return waits
}

// Bind returns the first failure.
func (f *Framework) Bind(ctx context.Context, cycle *Cycle, node string) Status {
	return firstRefusal(f.bind, func(p BindPlugin) Status { return p.Bind(ctx, cycle.Pod.Pod, node) })
}
