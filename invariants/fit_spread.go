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
	for _, constraint := range constraints {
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
			return relabelled || lacksKey(node) || spread.skew(node) > int(constraint.MaxSkew)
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

// count returns the pods in a domain, erring against the subject or in its favour.
func (s spread) count(q quantifier, domain string) int {
	total := 0
	for _, name := range s.index.nodeNames {
		inDomain := func(node *v1.Node) bool {
			return s.eligible(q, node) && node.Labels[s.constraint.TopologyKey] == domain
		}
		if !holdsFor(q, s.nodeVersions(name), inDomain) {
			continue
		}
		for _, o := range s.occupants(name) {
			there := q.hurts && s.hinders(o, certain) || !q.hurts && s.helps(o)
			if there && o.pod.first.Namespace == s.subject.first.Namespace && holdsFor(q, o.versions, s.matches) {
				total++
			}
		}
	}
	return total
}

func (s spread) matches(pod *v1.Pod) bool {
	return pod.DeletionTimestamp == nil && selects(s.constraint.LabelSelector, pod.Labels)
}

func (s spread) skew(chosen *v1.Node) int {
	helps, hurts := quantifier{s.view, false}, quantifier{s.view, true}
	key := s.constraint.TopologyKey
	// Each further domain can only lower the minimum, but helps to reach minDomains.
	rivals, domains := map[string]bool{}, map[string]bool{}
	for _, name := range s.index.nodeNames {
		versions := s.nodeVersions(name)
		for _, node := range present(versions) {
			stays := func(q quantifier) bool {
				return holdsFor(q, versions, func(n *v1.Node) bool { return s.eligible(q, n) && n.Labels[key] == node.Labels[key] })
			}
			if stays(hurts) {
				rivals[node.Labels[key]] = true
			}
			if stays(helps) {
				domains[node.Labels[key]] = true
			}
		}
	}
	own := s.count(hurts, chosen.Labels[key])
	least := math.MaxInt
	if s.eligible(hurts, chosen) {
		least = own
	}
	for domain := range rivals {
		if domain != chosen.Labels[key] {
			least = min(least, s.count(helps, domain))
		}
	}
	if len(domains) < int(ptr.Deref(s.constraint.MinDomains, 1)) {
		least = 0
	}
	if against(s.view, s.versions, func(pod *v1.Pod) bool { return selects(s.constraint.LabelSelector, pod.Labels) }) {
		own++
	}
	return own - least
}
