// Package preemption plans evictions for a pod that fits nowhere: of pods with lower priority, and of
// pods whose queue has borrowed what the pod's queue deserves.
package preemption

import (
	"cmp"
	"context"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/backend/quota"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Plugin is a PostFilter plugin. It only plans; the scheduler deletes the victims.
type Plugin struct {
	// Filter runs the Filter plugins.
	Filter  func(*framework.Cycle, *framework.NodeInfo) framework.Status
	Budgets func() []*policyv1.PodDisruptionBudget
	Quota   *quota.Manager
	Defects defect.Set
}

// plan is what it would take to fit the pod on one node.
type plan struct {
	node       string
	victims    []*framework.PodInfo
	violations int
}

// Name implements framework.Plugin.
func (Plugin) Name() string { return "Preemption" }

// PostFilter implements framework.PostFilterPlugin.
func (p Plugin) PostFilter(ctx context.Context, cycle *framework.Cycle, verdicts map[string]framework.Status) framework.Nomination {
	nodes := slices.DeleteFunc(slices.Clone(cycle.Snapshot.Nodes), func(node *framework.NodeInfo) bool {
		return verdicts[node.Name].Code == framework.UnschedulableAndUnresolvable
	})
	policy := cycle.Pod.Pod.Spec.PreemptionPolicy
	if len(nodes) == 0 || cycle.NoPreemption || policy != nil && *policy == v1.PreemptNever {
		return framework.Nomination{}
	}

	claim, budgets := newClaim(cycle, p.Quota.Tree(ctx)), newBudgets(p.Budgets())
	result := framework.Nomination{Rejectors: []string{p.Name()}}
	var plans []plan
	for _, node := range nodes {
		candidate, status := p.planFor(cycle, node, claim, budgets)
		if !status.OK() {
			// A plugin that Filter never reached may be what stands in the way now.
			if result.Rejectors = append(result.Rejectors, status.Plugin); p.Defects.Has(defect.FirstRefusalEndsPreemption) {
				break
			}
		} else if candidate.node != "" {
			plans = append(plans, candidate)
		}
	}
	if len(plans) == 0 {
		return result
	}
	best := slices.MinFunc(plans, func(a, b plan) int {
		return cmp.Or(slices.Compare(a.cost(), b.cost()), cmp.Compare(moves(cycle, a), moves(cycle, b)))
	})
	// A bind in progress is no victim yet, but soon will be, and may spare the budget. Its end wakes the pod.
	if best.violations == 0 || !slices.ContainsFunc(nodes, bindsBelow(cycle.Pod.Priority)) {
		result.Node, result.Victims = best.node, best.victims
	}
	return result
}

func bindsBelow(priority int32) func(*framework.NodeInfo) bool {
	return func(node *framework.NodeInfo) bool {
		return slices.ContainsFunc(node.Pods, func(pod *framework.PodInfo) bool { return pod.Assumed() && pod.Priority < priority })
	}
}

// planFor takes every possible victim off a node, and then gives back each one that the pod can do with.
// Terminating pods are as good as gone, which is why a pod that waits for its victims evicts no more.
// The plan is empty if nothing can leave the node.
func (p Plugin) planFor(cycle *framework.Cycle, node *framework.NodeInfo, claim claim, budgets budgets) (plan, framework.Status) {
	candidates, present := claim.candidates(node), len(node.Pods)
	for _, pod := range node.Pods {
		if pod.Terminating() {
			node = node.Without(pod)
		}
	}
	// A pod that needs a possible victim for its peer fits only while that stays.
	if len(node.Pods) < present && p.Filter(cycle, node).OK() {
		return plan{node: node.Name}, framework.Status{}
	}
	for _, pod := range candidates {
		node = node.Without(pod)
	}
	if len(node.Pods) == present {
		return plan{}, framework.Status{}
	}
	if status := p.Filter(cycle, node); !status.OK() {
		return plan{}, status
	}

	protected, unprotected := budgets.split(candidates)
	if p.Defects.Has(defect.SparesLeastImportant) {
		slices.Reverse(unprotected)
	}
	victims := slices.Clone(candidates)
	for _, pod := range slices.Concat(protected, unprotected) {
		with := node.With(pod)
		rest := slices.DeleteFunc(slices.Clone(victims), func(victim *framework.PodInfo) bool { return victim == pod })
		if p.Defects.Has(defect.EvictIgnoresIdleRoom) && !coverWholeRequest(rest, cycle.Pod) {
			continue
		}
		if p.Filter(cycle, with).OK() {
			node, victims = with, rest
		}
	}
	protected, _ = budgets.split(victims)
	return plan{node: node.Name, victims: victims, violations: len(protected)}, framework.Status{}
}

// cost is compared from its first figure on: broken budgets, the highest priority among the victims, the sum of
// their priorities above the lowest possible, their number, and how long the most important has run.
func (p plan) cost() []int64 {
	highest, sum, started := int64(math.MinInt64), int64(0), int64(math.MaxInt64)
	for i, victim := range p.victims {
		if sum += int64(victim.Priority) - math.MinInt32; i == 0 {
			highest, started = int64(victim.Priority), startOf(victim)
		}
	}
	return []int64{int64(p.violations), highest, sum, int64(len(p.victims)), -started}
}

// startOf takes a pod that has not started for the youngest.
func startOf(pod *framework.PodInfo) int64 {
	if pod.Pod.Status.StartTime == nil {
		return math.MaxInt64
	}
	return pod.Pod.Status.StartTime.Unix()
}

// moves is 1 for a plan that would give up the node that the pod already claims.
func moves(cycle *framework.Cycle, p plan) int {
	if p.node == cycle.Nominated {
		return 0
	}
	return 1
}

// Hint implements framework.HintPlugin. Beyond what the filters watch for, a pod becomes a possible
// victim when its bind is confirmed, and when its queue or the claimant's changes in usage or share.
func (Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	if event.Is(framework.PodPlaced | framework.PodChanged | framework.PodRemoved) {
		return event.AnyPod(func(other *framework.PodInfo) bool {
			return other.Priority < pod.Priority || other.Terminating() || other.Queue != ""
		})
	}
	return event.Is(framework.QueuesChanged)
}
