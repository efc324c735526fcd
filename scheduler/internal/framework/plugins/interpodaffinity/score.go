package interpodaffinity

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// pull is what one pair of pods adds to the score of each node in a domain.
type pull struct {
	key, value string
	weight     int32
}

// Score implements framework.ScorePlugin. A preferred term adds its weight for each pod nearby that it matches,
// or takes it away for anti-affinity. That goes for the pod's terms and for those of its neighbours, whose
// required affinity has the weight 1.
func (p Plugin) Score(cycle *framework.Cycle, node *framework.NodeInfo) float64 {
	pulls := framework.Recall[map[pull]int](cycle)
	if pulls == nil {
		pulls = p.pulls(cycle)
		framework.Remember(cycle, pulls)
	}
	score := 0
	for pull, times := range *pulls {
		if value, has := node.Node.Labels[pull.key]; has && value == pull.value {
			score += times * int(pull.weight)
		}
	}
	return float64(score)
}

func (p Plugin) pulls(cycle *framework.Cycle) *map[pull]int {
	pulls, own := map[pull]int{}, softTerms(cycle.Pod.Pod)
	for _, node := range cycle.Snapshot.Nodes {
		add := func(terms []softTerm, other *v1.Pod) {
			for _, term := range terms {
				if value, has := node.Node.Labels[term.TopologyKey]; has && term.Matches(other, p.NamespaceLabels) {
					pulls[pull{term.TopologyKey, value, term.weight}]++
				}
			}
		}
		for _, neighbour := range node.Pods {
			theirs := softTerms(neighbour.Pod)
			for _, term := range neighbour.Affinity {
				theirs = append(theirs, softTerm{term, 1})
			}
			add(own, neighbour.Pod)
			add(theirs, cycle.Pod.Pod)
		}
	}
	return &pulls
}

type softTerm struct {
	framework.AffinityTerm
	weight int32
}

func softTerms(pod *v1.Pod) (terms []softTerm) {
	add := func(sign int32, weighted []v1.WeightedPodAffinityTerm) {
		for i := range weighted {
			terms = append(terms, softTerm{framework.NewAffinityTerm(pod, &weighted[i].PodAffinityTerm), sign * weighted[i].Weight})
		}
	}
	affinity := ptr.Deref(pod.Spec.Affinity, v1.Affinity{})
	add(1, ptr.Deref(affinity.PodAffinity, v1.PodAffinity{}).PreferredDuringSchedulingIgnoredDuringExecution)
	add(-1, ptr.Deref(affinity.PodAntiAffinity, v1.PodAntiAffinity{}).PreferredDuringSchedulingIgnoredDuringExecution)
	return terms
}
