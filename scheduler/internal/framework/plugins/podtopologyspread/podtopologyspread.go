// Package podtopologyspread applies a pod's topology spread constraints.
package podtopologyspread

import (
	"context"
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/nodeaffinity"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/tainttoleration"
)

// Plugin is a PreFilter, Filter and Score plugin.
type Plugin struct{ Defects defect.Set }

type constraint struct {
	*v1.TopologySpreadConstraint
	domains *framework.Domains
	// self is 1 if the pod matches its own selector.
	self int
}

type constraints struct{ hard, soft []constraint }

// Name implements framework.Plugin.
func (Plugin) Name() string { return "PodTopologySpread" }

// PreFilter implements framework.PreFilterPlugin.
func (Plugin) PreFilter(_ context.Context, cycle *framework.Cycle) framework.Status {
	if len(cycle.Pod.Pod.Spec.TopologySpreadConstraints) > 0 {
		framework.Remember(cycle, &constraints{hard: count(cycle, v1.DoNotSchedule), soft: count(cycle, v1.ScheduleAnyway)})
	}
	return framework.Status{}
}

// Filter implements framework.FilterPlugin.
func (p Plugin) Filter(cycle *framework.Cycle, node *framework.NodeInfo) framework.Status {
	all := framework.Recall[constraints](cycle)
	if all == nil {
		return framework.Status{}
	}
	if p.Defects.Has(defect.SpreadIgnoresWhatIf) {
		node = inSnapshot(cycle, node)
	}
	var status framework.Status
	for _, c := range all.hard {
		here, _, hasKey := c.domains.Around(node)
		if !hasKey {
			return framework.RefuseUnresolvable("lacks a topology key of the pod's spread")
		}
		least, others := c.domains.LeastElsewhere(node)
		switch {
		case p.Defects.Has(defect.KeylessNodeIsADomain) && someNodeLacks(cycle, c.TopologyKey):
			least = 0
		case c.MinDomains != nil && others+1 < int(*c.MinDomains):
			least = 0
		case others == 0 || here < least:
			least = here
		}
		if here+c.self-least > int(c.MaxSkew) {
			status = framework.Refuse("would skew the pod's spread")
		}
	}
	return status
}

// Score implements framework.ScorePlugin. Each matching pod in the node's domain costs a point, and a
// node without the key does worse than any that has it.
func (Plugin) Score(cycle *framework.Cycle, node *framework.NodeInfo) float64 {
	all := framework.Recall[constraints](cycle)
	if all == nil {
		return 0
	}
	crowd := 0
	for _, c := range all.soft {
		here, everywhere, hasKey := c.domains.Around(node)
		if !hasKey {
			here = everywhere + 1
		}
		crowd += here
	}
	return -float64(crowd)
}

// Hint implements framework.HintPlugin. A pod that comes can help too, by raising the emptiest domain.
func (Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	if event.Is(framework.PodPlaced | framework.RoomFreed) {
		return event.AnyPod(func(other *framework.PodInfo) bool { return other.Pod.Namespace == pod.Pod.Namespace })
	}
	return event.MovesDomains() || event.Is(framework.NodeUpdated) && !reflect.DeepEqual(event.OldNode.Spec.Taints, event.Node.Spec.Taints)
}

// count prepares the pod's constraints of one kind.
func count(cycle *framework.Cycle, kind v1.UnsatisfiableConstraintAction) []constraint {
	pod := cycle.Pod.Pod
	var chosen []constraint
	for i := range pod.Spec.TopologySpreadConstraints {
		if c := &pod.Spec.TopologySpreadConstraints[i]; c.WhenUnsatisfiable == kind {
			chosen = append(chosen, constraint{TopologySpreadConstraint: c})
		}
	}
	if len(chosen) == 0 {
		return nil
	}
	required := nodeaffinity.Required(pod)
	for i := range chosen {
		c := &chosen[i]
		nodes := slices.DeleteFunc(slices.Clone(cycle.Snapshot.Nodes), func(node *framework.NodeInfo) bool {
			return lacksAnyKey(node.Node, chosen) ||
				honours(c.NodeAffinityPolicy, true) && !required.Admits(node.Node) ||
				honours(c.NodeTaintsPolicy, false) && !tainttoleration.Admits(node.Node, pod)
		})
		selector := framework.Selector(c.LabelSelector)
		matches := func(other *framework.PodInfo) bool {
			return other.Pod.Namespace == pod.Namespace && !other.Terminating() && selector.Matches(labels.Set(other.Pod.Labels))
		}
		c.domains = framework.CountDomains(nodes, c.TopologyKey, matches)
		if matches(cycle.Pod) {
			c.self = 1
		}
	}
	return chosen
}

func lacksAnyKey(node *v1.Node, constraints []constraint) bool {
	return slices.ContainsFunc(constraints, func(c constraint) bool {
		_, has := node.Labels[c.TopologyKey]
		return !has
	})
}

func honours(policy *v1.NodeInclusionPolicy, byDefault bool) bool {
	if policy == nil {
		return byDefault
	}
	return *policy == v1.NodeInclusionPolicyHonor
}
