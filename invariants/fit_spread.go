package invariants

import (
	"fmt"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// tooSkewed applies topology spread: the chosen domain's count, with the pod itself,
// may pass the smallest domain's by at most maxSkew.
func (v *view) tooSkewed(s site) *objection {
	constraints := hardSpreadOf(v.subject.first)
	for i, constraint := range constraints {
		lacksKey := func(node *v1.Node) bool {
			_, ok := node.Labels[constraint.TopologyKey]
			return !ok
		}
		if against(v, s.versions, lacksKey) {
			return &objection{"topology spread", "the node has no label " + constraint.TopologyKey}
		}
		// The API merges these keys into the selector once, and a scheduler may merge their
		// present values too. After a change of label, either count is right.
		relabelled := slices.ContainsFunc(constraint.MatchLabelKeys, func(key string) bool {
			return slices.ContainsFunc(v.versions, func(pod *v1.Pod) bool { return pod.Labels[key] != v.subject.first.Labels[key] })
		})
		if relabelled && !v.strict {
			continue
		}
		spread := spread{v, constraint, constraints}
		if against(v, s.versions, func(node *v1.Node) bool {
			return relabelled || lacksKey(node) || spread.skew(node, surveyed(&v.known().domains, i, spread.survey)) > int(constraint.MaxSkew)
		}) {
			kind := "topology spread"
			if relabelled {
				kind += ", by a label that has changed"
			} else if isEmpty(constraint.LabelSelector) {
				kind += ", with an empty selector"
			}
			return &objection{kind, fmt.Sprintf("that takes the skew over %s past %d", constraint.TopologyKey, constraint.MaxSkew)}
		}
	}
	return nil
}

// spread is one constraint of the view's subject.
type spread struct {
	*view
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
	return holdsFor(q, s.versions, func(pod *v1.Pod) bool {
		return (affinity != v1.NodeInclusionPolicyHonor || wantsNode(pod, node)) && (taints != v1.NodeInclusionPolicyHonor || s.toleratesNode(pod, node))
	})
}

// domains holds the count of each domain, erring against the subject and in its favour. Each further
// domain can only lower the minimum, but helps to reach minDomains.
type domains struct{ against, inFavour map[string]int }

func (s spread) survey() domains {
	return domains{s.count(quantifier{s.view, true}), s.count(quantifier{s.view, false})}
}

// count returns the pods in each domain that takes part.
func (s spread) count(q quantifier) map[string]int {
	totals, key := map[string]int{}, s.constraint.TopologyKey
	for _, name := range s.index.nodeNames {
		versions, pods := s.nodeVersions(name), 0
		for _, o := range s.occupants(name) {
			there := q.hurts && s.hinders(o, certain) || !q.hurts && s.helps(o)
			if there && o.pod.first.Namespace == s.subject.first.Namespace && holdsFor(q, o.versions, s.matches) {
				pods++
			}
		}
		var seen []string
		for _, node := range present(versions) {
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
	if s.eligible(quantifier{s.view, true}, chosen) {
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
	if against(s.view, s.versions, func(pod *v1.Pod) bool { return selects(s.constraint.LabelSelector, pod.Labels) }) {
		own++
	}
	return own - least
}
