package reference

import (
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/internal/judge"
)

// judgeQuotas: a pod that names a queue is bound only if that is a leaf, and if what it
// asks for fits the effective capability of the queue and of every ancestor, under
// some configuration that was in force while the scheduler decided. Usage above a
// limit that was lowered later is legal.
func (c *trial) judgeQuotas() {
	for _, pod := range c.index.Pods {
		if pod.Bind == nil || !slices.ContainsFunc(pod.Versions, namesQueue) {
			continue
		}
		v := c.viewUpTo(pod, pod.Bind.Moment, pod.Bind.Process)
		trees := c.treesInForce(v.Process, v.From.At, v.To.At)
		if slices.ContainsFunc(trees, isFlawed) {
			c.Undecided()
		} else if found := v.queueObjection(trees); found != nil {
			c.Violated(found.Kind, "pod %s was bound, but %s", pod, found.Text)
		} else {
			c.Holds()
		}
	}
}

func namesQueue(pod *v1.Pod) bool { return pod != nil && queueOf(pod) != "" }

func isFlawed(tree *queueTree) bool { return tree.flaw != nil }

// queueObjection returns why the subject's queue may not take it, or nil.
func (v *view) queueObjection(trees []*queueTree) *judge.Objection {
	var found *judge.Objection
	refused := against(v, trees, func(tree *queueTree) bool {
		return against(v, v.Versions, func(pod *v1.Pod) bool {
			found = v.refusalBy(tree, pod)
			return found != nil
		})
	})
	if !refused {
		return nil
	}
	return found
}

func (v *view) refusalBy(tree *queueTree, pod *v1.Pod) *judge.Objection {
	home := tree.find(queueOf(pod))
	switch {
	case !namesQueue(pod):
		return nil
	case home == nil:
		return judge.Object("no such queue", "its queue "+queueOf(pod)+" does not exist")
	case !home.leaf:
		return judge.Object("not a leaf", "its queue "+home.name+" is not a leaf")
	}
	for q, kind := home, "its own queue"; q != nil; q, kind = q.parent, "an ancestor" {
		for _, name := range slices.Sorted(maps.Keys(q.ceiling)) {
			total, limit := v.Demand([]*v1.Pod{pod}, name), q.ceiling[name]
			if total.IsZero() {
				continue
			}
			total.Add(v.usage(name, func(other *v1.Pod) bool { return tree.find(queueOf(other)).within(q) }))
			if above(total, limit) {
				return judge.Object("over the capability of "+kind, fmt.Sprintf("that takes queue %s to %s %s of %s", q.name, total.String(), name, limit.String()))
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
	for _, pod := range v.index.Pods {
		for _, node := range pod.Nodes {
			o := v.Occupant(pod, node)
			placed := o.Presence == judge.Certain || v.Strict && o.Presence > judge.Absent && o.Versions[len(o.Versions)-1].Spec.NodeName == node
			if placed && against(v, o.Versions, belongs) {
				total.Add(v.Demand(o.Versions, name))
				break
			}
		}
	}
	return total
}
