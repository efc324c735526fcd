package invariants

import (
	"slices"

	v1 "k8s.io/api/core/v1"
)

// withEnormous closes the signatures of a run whose arithmetic Volcano cannot do exactly.
const withEnormous = " [with enormous amounts]"

// aboutAmounts lists the rules that wrong arithmetic can break.
var aboutAmounts = []string{"no-crash", "legal-placement", "justified-eviction", "no-false-unschedulable", "queue-quota", "gang-atomicity"}

// hasEnormous reports whether an amount, or a sum of two, ever had more digits than a
// float64 holds. Volcano counts memory in bytes, and most else in thousandths.
func (c *Case) hasEnormous() bool {
	enormous := func(lists ...v1.ResourceList) bool {
		for _, list := range lists {
			for name, amount := range list {
				if amount.CmpInt64(1<<52) > 0 || name != v1.ResourceMemory && amount.CmpInt64(1<<52/1000) > 0 {
					return true
				}
			}
		}
		return false
	}
	found := slices.ContainsFunc(c.index.pods, func(pod *podLife) bool {
		return slices.ContainsFunc(present(pod.versions), func(p *v1.Pod) bool { return enormous(c.requestsOf(p)) })
	})
	for _, node := range c.index.nodes {
		found = found || slices.ContainsFunc(present(node.versions), func(n *v1.Node) bool { return enormous(n.Status.Allocatable) })
	}
	for _, queue := range c.index.volcano.queues {
		found = found || slices.ContainsFunc(present(queue.versions), func(q *volcanoQueue) bool { return enormous(q.capability, q.deserved, q.guarantee) })
	}
	return found
}

// overlooked names the unusual pods, if there are any, without which Volcano would have
// been right. It takes a test of a view.
func (v *view) overlooked(isRight func(*view) bool) string {
	if v.index.volcano == nil {
		return ""
	}
	kinds := []struct {
		phrase string
		is     func(*podLife) bool
	}{
		{" [overlooking a pod whose node came back]", v.outlivedNode},
		{" [overlooking a victim that had not left]", v.mayHaveEvicted},
		{" [overlooking a pod placed at the same time]", v.isPlacedInWindow},
	}
	// Each kind alone, and then each with those before it.
	for _, together := range []bool{false, true} {
		rest := *v
		for _, kind := range kinds {
			if !together {
				rest.without = nil
			}
			rest.without = append(rest.without, slices.DeleteFunc(slices.Clone(v.index.pods), func(pod *podLife) bool { return !kind.is(pod) })...)
			if isRight(&rest) {
				return kind.phrase
			}
		}
	}
	return ""
}

// outlivedNode reports whether a pod is on a node that has been deleted and created again.
func (v *view) outlivedNode(pod *podLife) bool {
	return slices.ContainsFunc(pod.nodes, func(node string) bool {
		versions := v.index.nodes[node].during(0, v.to.Revision)
		return versions[len(versions)-1] != nil && slices.Contains(versions[1:], nil)
	})
}

func (v *view) isPlacedInWindow(pod *podLife) bool {
	return pod.bind != nil && pod.bind.Process == v.process && pod.bind.Revision >= v.from.Revision
}
