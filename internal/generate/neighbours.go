package generate

import (
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here tie a pod to where other pods are.

const appLabel = "app"

var relabelPod = Move{Weight: 6, When: HasPods, Do: func(g *Generator) scenario.Step {
	return g.UpdatePod(scenario.Update{Labels: map[string]*string{appLabel: Pick(g, ptr.To("a"), ptr.To("b"), ptr.To("b"), nil)}})
}}

func (g *Generator) podSelector() *metav1.LabelSelector {
	expression := func(operator metav1.LabelSelectorOperator, values ...string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: appLabel, Operator: operator, Values: values}}}
	}
	switch app := Pick(g, "a", "a", "b"); g.Intn(14) {
	case 7:
		return expression(metav1.LabelSelectorOpIn, "a", "b")
	case 8:
		return expression(metav1.LabelSelectorOpNotIn, app)
	case 9:
		return expression(metav1.LabelSelectorOpExists)
	case 10:
		return expression(metav1.LabelSelectorOpDoesNotExist)
	case 11, 12:
		return &metav1.LabelSelector{}
	case 13:
		return nil
	default:
		return &metav1.LabelSelector{MatchLabels: map[string]string{appLabel: app}}
	}
}

func (g *Generator) topologyKey() string { return Pick(g, v1.LabelHostname, v1.LabelTopologyZone) }

// labelKeys returns keys to merge into a selector, which must not use them itself.
func (g *Generator) labelKeys(selector *metav1.LabelSelector) []string {
	if selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 && g.OneIn(3) {
		return []string{appLabel}
	}
	return nil
}

func (g *Generator) podTerm() v1.PodAffinityTerm {
	term := v1.PodAffinityTerm{LabelSelector: g.podSelector(), TopologyKey: g.topologyKey()}
	if keys := g.labelKeys(term.LabelSelector); g.OneIn(2) {
		term.MismatchLabelKeys = keys
	} else {
		term.MatchLabelKeys = keys
	}
	if len(g.Namespaces) > 1 {
		switch g.Intn(5) {
		case 1:
			term.Namespaces = Pick(g, []string{"default"}, []string{namespace}, []string{"default", namespace})
		case 2:
			term.NamespaceSelector = &metav1.LabelSelector{}
		case 3, 4:
			term.NamespaceSelector = g.teamSelector()
		}
	}
	return term
}

func (g *Generator) podTerms() []v1.PodAffinityTerm {
	var terms []v1.PodAffinityTerm
	for range Pick(g, 0, 1, 0, 1, 0, 1, 1, 2) {
		terms = append(terms, g.podTerm())
	}
	return terms
}

var podAffinity = &Feature{
	Percent: 22,
	Pod: func(g *Generator, pod *v1.Pod) {
		if terms := g.podTerms(); len(terms) > 0 {
			affinityOf(pod).PodAffinity = &v1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}
		}
	},
	Moves: []Move{relabelPod, relabelNode},
}

var antiAffinity = &Feature{
	Percent: 22,
	Pod: func(g *Generator, pod *v1.Pod) {
		if terms := g.podTerms(); len(terms) > 0 {
			affinityOf(pod).PodAntiAffinity = &v1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}
		}
	},
	Moves: []Move{relabelPod, relabelNode},
}

var spread = &Feature{
	Percent: 22,
	Pod: func(g *Generator, pod *v1.Pod) {
		keys := [][]string{nil, {v1.LabelTopologyZone}, {v1.LabelHostname}, {v1.LabelTopologyZone}, {v1.LabelHostname}, {v1.LabelHostname, v1.LabelTopologyZone}}
		for _, key := range Pick(g, keys...) {
			c := v1.TopologySpreadConstraint{TopologyKey: key, MaxSkew: Pick[int32](g, 1, 1, 1, 2), WhenUnsatisfiable: v1.DoNotSchedule, LabelSelector: g.podSelector()}
			c.MatchLabelKeys = g.labelKeys(c.LabelSelector)
			switch g.Intn(8) {
			case 4, 5:
				c.MinDomains = ptr.To(Pick[int32](g, 2, 3))
			case 6:
				c.NodeTaintsPolicy = ptr.To(v1.NodeInclusionPolicyHonor)
			case 7:
				c.NodeAffinityPolicy = ptr.To(v1.NodeInclusionPolicyIgnore)
			}
			pod.Spec.TopologySpreadConstraints = append(pod.Spec.TopologySpreadConstraints, c)
		}
	},
	Moves: []Move{relabelPod, relabelNode},
}
