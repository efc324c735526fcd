// Package nodeaffinity applies a pod's node selector and node affinity.
package nodeaffinity

import (
	"context"

	v1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Plugin is a PreFilter, Filter and Score plugin.
type Plugin struct{}

// Requirement is a pod's node selector together with its required node affinity.
type Requirement struct {
	parsed nodeaffinity.RequiredNodeAffinity
}

// Required parses a pod's Requirement.
func Required(pod *v1.Pod) *Requirement {
	return &Requirement{nodeaffinity.GetRequiredNodeAffinity(pod)}
}

// Admits reports whether a node meets the requirement. A malformed term matches no node.
func (r *Requirement) Admits(node *v1.Node) bool {
	matches, _ := r.parsed.Match(node)
	return matches
}

// Name implements framework.Plugin.
func (Plugin) Name() string { return "NodeAffinity" }

// PreFilter implements framework.PreFilterPlugin.
func (Plugin) PreFilter(_ context.Context, cycle *framework.Cycle) framework.Status {
	framework.Remember(cycle, Required(cycle.Pod.Pod))
	return framework.Status{}
}

// Filter implements framework.FilterPlugin.
func (Plugin) Filter(cycle *framework.Cycle, node *framework.NodeInfo) framework.Status {
	if !framework.Recall[Requirement](cycle).Admits(node.Node) {
		return framework.RefuseUnresolvable("outside the pod's node affinity")
	}
	return framework.Status{}
}

// Score implements framework.ScorePlugin. It adds up the weights of the preferred terms that match.
func (Plugin) Score(cycle *framework.Cycle, node *framework.NodeInfo) float64 {
	affinity := cycle.Pod.Pod.Spec.Affinity
	if affinity == nil || affinity.NodeAffinity == nil {
		return 0
	}
	terms := framework.Recall[nodeaffinity.PreferredSchedulingTerms](cycle)
	if terms == nil {
		var err error
		if terms, err = nodeaffinity.NewPreferredSchedulingTerms(affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution); err != nil {
			return 0 // a malformed preference is no reason to refuse the pod
		}
		framework.Remember(cycle, terms)
	}
	return float64(terms.Score(node.Node))
}

// Hint implements framework.HintPlugin.
func (Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	return event.MovesDomains() && event.OpensNode(Required(pod.Pod).Admits)
}
