// Package interpodaffinity applies pod affinity and anti-affinity: the pod's own, and that of the pods
// that are already placed.
package interpodaffinity

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Plugin is a PreFilter, Filter and Score plugin.
type Plugin struct {
	// NamespaceLabels returns nil for a namespace that is not known.
	NamespaceLabels func(name string) labels.Set
	Defects         defect.Set
}

type counts struct {
	// attracting has the pods that match all of the pod's affinity terms, for each term's key.
	attracting []*framework.Domains
	// repelling has the pods that match one of its anti-affinity terms, or whose own it matches.
	repelling []*framework.Domains
}

// Name implements framework.Plugin.
func (Plugin) Name() string { return "InterPodAffinity" }

// PreFilter implements framework.PreFilterPlugin. Where no term is in play, it leaves Filter nothing to do.
func (p Plugin) PreFilter(_ context.Context, cycle *framework.Cycle) framework.Status {
	pod, nodes, c := cycle.Pod, cycle.Snapshot.Nodes, &counts{}
	keys := antiAffinityKeys(cycle)
	repelled := len(keys) > 0
	if p.Defects.Has(defect.SkipForgetsNeighbours) {
		repelled = len(pod.AntiAffinity) > 0
	}
	if len(pod.Affinity) == 0 && !repelled && !cycle.Unabridged {
		return framework.Status{}
	}
	for _, term := range pod.Affinity {
		c.attracting = append(c.attracting, framework.CountDomains(nodes, term.TopologyKey, p.attracts(pod)))
	}
	for _, key := range keys {
		c.repelling = append(c.repelling, framework.CountDomains(nodes, key, func(other *framework.PodInfo) bool {
			return p.repelsAlong(key, pod, other) || p.repelsAlong(key, other, pod)
		}))
	}
	framework.Remember(cycle, c)
	return framework.Status{}
}

// Filter implements framework.FilterPlugin.
func (p Plugin) Filter(cycle *framework.Cycle, node *framework.NodeInfo) framework.Status {
	c := framework.Recall[counts](cycle)
	if c == nil {
		return framework.Status{}
	}
	near, anywhere := true, false
	for _, domains := range c.attracting {
		here, everywhere, hasKey := domains.Around(node)
		if !hasKey {
			return framework.RefuseUnresolvable("lacks a topology key of the pod's affinity")
		}
		near, anywhere = near && here > 0, anywhere || everywhere > 0
	}
	// Somebody has to go first in a group of pods that only want each other.
	if !near && (anywhere || !p.attracts(cycle.Pod)(cycle.Pod)) {
		return framework.RefuseUnresolvable("not near the pods that the pod requires")
	}
	for _, domains := range c.repelling {
		if here, _, _ := domains.Around(node); here > 0 {
			return framework.Refuse("pod anti-affinity")
		}
	}
	return framework.Status{}
}

// Hint implements framework.HintPlugin. A peer that leaves can help as well as one that comes, since
// the pod may then be the first of its group. The hint does not ask about namespaces, whose labels may
// have changed since the refusal.
func (Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	switch {
	case event.Is(framework.RoomFreed):
		// This comes first, since a pod can be placed and changed in one event.
		return event.AnyPod(selectedBy(pod.Affinity)) || event.AnyPod(selectedBy(pod.AntiAffinity)) ||
			event.AnyPod(func(other *framework.PodInfo) bool { return selectedBy(other.AntiAffinity)(pod) })
	case event.Is(framework.PodPlaced):
		return event.AnyPod(selectedBy(pod.Affinity))
	}
	return event.Is(framework.NamespaceChanged) || event.MovesDomains()
}

func selectedBy(terms []framework.AffinityTerm) func(*framework.PodInfo) bool {
	return func(pod *framework.PodInfo) bool {
		return slices.ContainsFunc(terms, func(term framework.AffinityTerm) bool { return term.MatchesLabels(pod.Pod) })
	}
}

func (p Plugin) attracts(pod *framework.PodInfo) func(*framework.PodInfo) bool {
	return func(other *framework.PodInfo) bool {
		return !slices.ContainsFunc(pod.Affinity, func(term framework.AffinityTerm) bool {
			return !term.Matches(other.Pod, p.NamespaceLabels)
		})
	}
}

func (p Plugin) repelsAlong(key string, owner, other *framework.PodInfo) bool {
	return slices.ContainsFunc(owner.AntiAffinity, func(term framework.AffinityTerm) bool {
		return term.TopologyKey == key && term.Matches(other.Pod, p.NamespaceLabels)
	})
}

// antiAffinityKeys returns the topology keys of every anti-affinity term that Filter can meet.
func antiAffinityKeys(cycle *framework.Cycle) []string {
	var keys []string
	add := func(pods ...*framework.PodInfo) {
		for _, pod := range pods {
			for _, term := range pod.AntiAffinity {
				if !slices.Contains(keys, term.TopologyKey) {
					keys = append(keys, term.TopologyKey)
				}
			}
		}
	}
	add(cycle.Pod)
	for _, node := range cycle.Snapshot.Nodes {
		add(node.Pods...)
		add(cycle.Nominees[node.Name]...)
	}
	return keys
}
