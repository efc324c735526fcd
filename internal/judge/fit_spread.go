package judge

import (
	"fmt"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// tooSkewed applies topology spread: the chosen domain's count, with the pod itself,
// may pass the smallest domain's by at most maxSkew.
func (v *View) tooSkewed(s Site) *Objection {
	constraints := hardSpreadOf(v.Subject.First)
	for i, constraint := range constraints {
		lacksKey := func(node *v1.Node) bool {
			_, ok := node.Labels[constraint.TopologyKey]
			return !ok
		}
		if Against(v, s.Versions, lacksKey) {
			return &Objection{"topology spread", "the node has no label " + constraint.TopologyKey}
		}
		// The API merges these keys into the selector once, and a scheduler may merge their
		// present values too. After a change of label, either count is right.
		relabelled := slices.ContainsFunc(constraint.MatchLabelKeys, func(key string) bool {
			return slices.ContainsFunc(v.Versions, func(pod *v1.Pod) bool { return !isMerged(constraint.LabelSelector, key, pod.Labels) })
		})
		if relabelled && !v.Strict {
			continue
		}
		spread := spread{v, constraint, constraints}
		if Against(v, s.Versions, func(node *v1.Node) bool {
			return relabelled || lacksKey(node) || spread.skew(node, surveyed(&v.known().domains, i, spread.survey)) > int(constraint.MaxSkew)
		}) {
			kind := "topology spread"
			if relabelled {
				kind += ", by a label that has changed"
			}
			return &Objection{kind, fmt.Sprintf("that takes the skew over %s past %d", constraint.TopologyKey, constraint.MaxSkew)}
		}
	}
	return nil
}

// isMerged reports whether a selector already asks for the value that the labels have for a key, if any.
func isMerged(selector *metav1.LabelSelector, key string, labels map[string]string) bool {
	value, has := labels[key]
	return !has || selector == nil || slices.ContainsFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool {
		return r.Key == key && r.Operator == metav1.LabelSelectorOpIn && slices.Equal(r.Values, []string{value})
	})
}

// spread is one constraint of the view's subject.
type spread struct {
	*View
	constraint v1.TopologySpreadConstraint
	all        []v1.TopologySpreadConstraint
}

// eligible reports whether the node takes part in the count.
func (s spread) eligible(q quantifier, node *v1.Node) bool {
	if node == nil || slices.ContainsFunc(s.all, func(c v1.TopologySpreadConstraint) bool {
		_, ok := node.Labels[c.TopologyKey]
		return !ok
	}) {
		return false
	}
	affinity, taints := v1.NodeInclusionPolicyHonor, v1.NodeInclusionPolicyIgnore
	if s.Promises.Gates.On("NodeInclusionPolicyInPodTopologySpread") {
		affinity, taints = ptr.Deref(s.constraint.NodeAffinityPolicy, affinity), ptr.Deref(s.constraint.NodeTaintsPolicy, taints)
	}
	return holdsFor(q, s.Versions, func(pod *v1.Pod) bool {
		return (affinity != v1.NodeInclusionPolicyHonor || wantsNode(pod, node)) && (taints != v1.NodeInclusionPolicyHonor || s.toleratesNode(pod, node))
	})
}

// domains holds the count of each domain, erring against the subject and in its favour. Each further
// domain can only lower the minimum, but helps to reach minDomains.
type domains struct{ against, inFavour map[string]int }

func (s spread) survey() domains {
	return domains{s.count(quantifier{s.View, true}), s.count(quantifier{s.View, false})}
}

// count returns the pods in each domain that takes part.
func (s spread) count(q quantifier) map[string]int {
	totals, key := map[string]int{}, s.constraint.TopologyKey
	for _, name := range s.index.NodeNames {
		versions, pods := s.NodeVersions(name), 0
		for _, o := range s.Occupants(name) {
			there := q.hurts && s.hinders(o, Certain) || !q.hurts && s.helps(o)
			if there && o.pod.First.Namespace == s.Subject.First.Namespace && holdsFor(q, o.Versions, s.matches) {
				pods++
			}
		}
		var seen []string
		for _, node := range Present(versions) {
			domain := node.Labels[key]
			if !slices.Contains(seen, domain) && holdsFor(q, versions, func(n *v1.Node) bool { return s.eligible(q, n) && n.Labels[key] == domain }) {
				seen = append(seen, domain)
				totals[domain] += pods
			}
		}
	}
	return totals
}

func (s spread) matches(pod *v1.Pod) bool {
	return pod.DeletionTimestamp == nil && selects(s.constraint.LabelSelector, pod.Labels)
}

func (s spread) skew(chosen *v1.Node, counts domains) int {
	home := chosen.Labels[s.constraint.TopologyKey]
	own, least := counts.against[home], math.MaxInt
	if s.eligible(quantifier{s.View, true}, chosen) {
		least = own
	}
	for domain := range counts.against {
		if domain != home {
			least = min(least, counts.inFavour[domain])
		}
	}
	if len(counts.inFavour) < int(ptr.Deref(s.constraint.MinDomains, 1)) {
		least = 0
	}
	if Against(s.View, s.Versions, func(pod *v1.Pod) bool { return selects(s.constraint.LabelSelector, pod.Labels) }) {
		own++
	}
	return own - least
}
