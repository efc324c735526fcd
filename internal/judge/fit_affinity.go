package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"
)

// quantifier is against or inFavour, fixed to the direction in which a test counts.
type quantifier struct {
	*View
	hurts bool
}

func holdsFor[T any](q quantifier, versions []T, test func(T) bool) bool {
	if q.hurts {
		return Against(q.View, versions, test)
	}
	return inFavour(q.View, versions, test)
}

// termSelects reports whether a term of the owner selects a pod.
func (q quantifier) termSelects(owner *v1.Pod, term v1.PodAffinityTerm, pod []*v1.Pod) bool {
	if !holdsFor(q, pod, func(p *v1.Pod) bool { return selects(term.LabelSelector, p.Labels) }) {
		return false
	}
	namespace := pod[0].Namespace
	switch {
	case slices.Contains(term.Namespaces, namespace) || isEmpty(term.NamespaceSelector):
		return true
	case term.NamespaceSelector == nil:
		return len(term.Namespaces) == 0 && owner.Namespace == namespace
	}
	versions := q.index.namespaces[namespace].During(q.From.Revision, q.To.Revision)
	return holdsFor(q, versions, func(n *v1.Namespace) bool {
		if n == nil {
			// A namespace that has not arrived yet may be taken either way.
			return q.hurts == q.Strict
		}
		return selects(term.NamespaceSelector, n.Labels)
	})
}

// sameDomain reports whether another node shares the site's value of a label.
func (q quantifier) sameDomain(s Site, other, key string) bool {
	return holdsFor(q, s.Versions, func(node *v1.Node) bool {
		domain, has := node.Labels[key]
		return has && (other == s.Name || holdsFor(q, q.NodeVersions(other), func(n *v1.Node) bool {
			value, ok := labelOf(n, key)
			return ok && value == domain
		}))
	})
}

func labelOf(node *v1.Node, key string) (string, bool) {
	if node == nil {
		return "", false
	}
	value, ok := node.Labels[key]
	return value, ok
}

// sighting is a pod on a node.
type sighting struct {
	pod  *PodLife
	node string
}

// rivalsOf returns, for each node that has any, one pod that the subject's term keeps it from.
func (v *View) rivalsOf(term v1.PodAffinityTerm) (rivals []sighting) {
	for _, node := range v.index.NodeNames {
		for _, o := range v.Occupants(node) {
			if v.hinders(o, mutual) && (quantifier{v, true}).termSelects(v.Subject.First, term, o.Versions) {
				rivals = append(rivals, sighting{o.pod, node})
				break
			}
		}
	}
	return rivals
}

func (v *View) repulsion(s Site) *Objection {
	hurts, subject := quantifier{v, true}, v.Subject.First
	for i, term := range antiAffinityOf(subject) {
		for _, rival := range surveyed(&v.known().rivals, i, func() []sighting { return v.rivalsOf(term) }) {
			if hurts.sameDomain(s, rival.node, term.TopologyKey) {
				return &Objection{"its own anti-affinity", "its anti-affinity forbids being near pod " + rival.pod.String()}
			}
		}
	}
	for _, pod := range v.index.repellers {
		nodes := pod.Nodes
		if !v.Promises.Attempts {
			nodes = v.index.NodeNames
		}
		for _, node := range nodes {
			repels := func(term v1.PodAffinityTerm) bool {
				return hurts.sameDomain(s, node, term.TopologyKey) && hurts.termSelects(pod.First, term, v.Versions)
			}
			if v.hinders(v.Occupant(pod, node), mutual) && slices.ContainsFunc(antiAffinityOf(pod.First), repels) {
				return &Objection{"another pod's anti-affinity", "the anti-affinity of pod " + pod.String() + " repels it"}
			}
		}
	}
	return nil
}

// lackOfPeers applies pod affinity: in each term's domain there must be a pod that
// matches all terms. The first pod of a group that matches itself needs none.
func (v *View) lackOfPeers(s Site) *Objection {
	terms := affinityOf(v.Subject.First)
	if len(terms) == 0 {
		return nil
	}
	helps, found := quantifier{v, false}, surveyed(&v.known().peers, 0, v.findPeers)
	for _, term := range terms {
		met := slices.ContainsFunc(found.nodes, func(node string) bool { return helps.sameDomain(s, node, term.TopologyKey) })
		if !met && (!found.first || !helps.hasKey(s.Versions, term.TopologyKey)) {
			return &Objection{"pod affinity", "no pod that it must be near is in the node's " + term.TopologyKey}
		}
	}
	return nil
}

// peers says which nodes have a pod that matches all of the subject's affinity terms, and whether
// the subject would be the first of its group.
type peers struct {
	nodes []string
	first bool
}

func (v *View) findPeers() peers {
	subject, helps, hurts := v.Subject.First, quantifier{v, false}, quantifier{v, true}
	terms := affinityOf(subject)
	matchesAll := func(q quantifier, pod []*v1.Pod) bool {
		return !slices.ContainsFunc(terms, func(term v1.PodAffinityTerm) bool { return !q.termSelects(subject, term, pod) })
	}
	found := peers{first: matchesAll(helps, v.Versions)}
	for _, node := range v.index.NodeNames {
		occupants := v.Occupants(node)
		if slices.ContainsFunc(occupants, func(o Occupant) bool { return v.helps(o) && matchesAll(helps, o.Versions) }) {
			found.nodes = append(found.nodes, node)
		}
		if found.first && slices.ContainsFunc(occupants, func(o Occupant) bool { return v.hinders(o, Certain) && matchesAll(hurts, o.Versions) }) {
			found.first = !slices.ContainsFunc(terms, func(term v1.PodAffinityTerm) bool { return hurts.hasKey(v.NodeVersions(node), term.TopologyKey) })
		}
	}
	return found
}

func (q quantifier) hasKey(versions []*v1.Node, key string) bool {
	return holdsFor(q, versions, func(node *v1.Node) bool {
		_, ok := labelOf(node, key)
		return ok
	})
}
