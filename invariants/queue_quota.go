package invariants

import (
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// queueQuota: a pod that names a queue is bound only if that is a leaf, and if what it
// asks for fits the effective capability of the queue and of every ancestor, under
// some configuration that was in force while the scheduler decided. Usage above a
// limit that was lowered later is legal.
func queueQuota(c *Case) {
	volcanoQueueQuota(c)
	if !c.Promises.Queues {
		return
	}
	for _, pod := range c.index.pods {
		if pod.bind == nil || !slices.ContainsFunc(pod.versions, namesQueue) {
			continue
		}
		v := c.viewUpTo(pod, pod.bind.Moment, pod.bind.Process)
		trees := c.treesInForce(v.process, v.from.At, v.to.At)
		if slices.ContainsFunc(trees, isFlawed) {
			c.Undecided()
		} else if found := v.queueObjection(trees); found != nil {
			c.Violated(found.kind, "pod %s was bound, but %s", pod, found.text)
		} else {
			c.Holds()
		}
	}
}

func namesQueue(pod *v1.Pod) bool { return pod != nil && queueOf(pod) != "" }

func isFlawed(tree *queueTree) bool { return tree.flaw != nil }

// queueObjection returns why the subject's queue may not take it, or nil.
func (v *view) queueObjection(trees []*queueTree) *objection {
	var found *objection
	refused := against(v, trees, func(tree *queueTree) bool {
		return against(v, v.versions, func(pod *v1.Pod) bool {
			found = v.refusalBy(tree, pod)
			return found != nil
		})
	})
	if !refused {
		return nil
	}
	return found
}

func (v *view) refusalBy(tree *queueTree, pod *v1.Pod) *objection {
	home := tree.find(queueOf(pod))
	switch {
	case !namesQueue(pod):
		return nil
	case home == nil:
		return &objection{"no such queue", "its queue " + queueOf(pod) + " does not exist"}
	case !home.leaf:
		return &objection{"not a leaf", "its queue " + home.name + " is not a leaf"}
	}
	for q, kind := home, "its own queue"; q != nil; q, kind = q.parent, "an ancestor" {
		for _, name := range slices.Sorted(maps.Keys(q.ceiling)) {
			total, limit := v.demand([]*v1.Pod{pod}, name), q.ceiling[name]
			if total.IsZero() {
				continue
			}
			total.Add(v.usage(name, func(other *v1.Pod) bool { return tree.find(queueOf(other)).within(q) }))
			if above(total, limit) {
				return &objection{"over the capability of " + kind, fmt.Sprintf("that takes queue %s to %s %s of %s", q.name, total.String(), name, limit.String())}
			}
		}
	}
	return nil
}

// usage adds up a resource over the other placed pods that belong: the least that it
// can have been or, for a strict view, the most. Unlike a node, a queue does not count
// pods that may have come second, since each may have met a different tree.
func (v *view) usage(name v1.ResourceName, belongs func(*v1.Pod) bool) resource.Quantity {
	var total resource.Quantity
	for _, pod := range v.index.pods {
		for _, node := range pod.nodes {
			o := v.occupant(pod, node)
			placed := o.presence == certain || v.strict && o.presence > absent && o.versions[len(o.versions)-1].Spec.NodeName == node
			if placed && against(v, o.versions, belongs) {
				total.Add(v.demand(o.versions, name))
				break
			}
		}
	}
	return total
}
