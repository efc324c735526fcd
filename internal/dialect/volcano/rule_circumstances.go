package volcano

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// aboutSessions lists the rules that a session's wrong picture of the cluster can break.
var aboutSessions = []string{"no-crash", "legal-placement", "justified-eviction", "no-false-unschedulable", "queue-quota", "gang-atomicity"}

// circumstances returns the phrases that close the signatures of an unusual run.
func (c *trial) circumstances(rule string) (phrases string) {
	if !slices.Contains(aboutSessions, rule) {
		return ""
	}
	if rule == "no-crash" && c.hadBrokenTree() {
		phrases += " [with a broken queue tree]"
	}
	if c.rereadChangingPod() {
		phrases += " [after it reread a changing pod]"
	}
	if c.hasEnormous() {
		phrases += " [with enormous amounts]"
	}
	return phrases
}

// hadBrokenTree reports whether the queues were ever unsound once there had been a root.
// Volcano's webhook is there to refuse the edits that do that.
func (c *trial) hadBrokenTree() bool {
	x, rooted := c.index, false
	for i, write := range c.Writes {
		if write.Resource == "queues" || write.Resource == "podgroups" || c.isLoading(i) {
			tree := x.treeAt(i + 1)
			if rooted = rooted || tree[rootQueue] != nil && !c.isLoading(i+1); rooted && !x.isSound(tree, i+1) {
				return true
			}
		}
	}
	return false
}

// isLoading reports whether only a part of the starting state is in place at a revision.
func (c *trial) isLoading(revision int) bool {
	return len(c.Starts) > 0 && revision < c.Starts[0].Revision
}

// rereadChangingPod reports whether the scheduler got a pod past its watch, as it does after
// a failed call, between the same two settles as a step that changed or deleted that pod.
func (c *trial) rereadChangingPod() bool {
	return slices.ContainsFunc(c.Calls, func(call history.Call) bool {
		return call.Verb == "get" && call.Resource == "pods" && slices.ContainsFunc(c.Writes, func(w history.Write) bool {
			pod, _ := w.Old.(*v1.Pod)
			return w.By == history.ByStep && pod != nil && pod.Name == call.Name && pod.Namespace == call.Namespace &&
				!slices.ContainsFunc(c.Settles, func(s history.Settle) bool {
					return s.Drained && s.At > min(w.At, call.At) && s.At < max(w.At, call.At)
				})
		})
	})
}

// hasEnormous reports whether an amount, or a sum of two, ever had more digits than a
// float64 holds. Volcano counts memory in bytes, and most else in thousandths.
func (c *trial) hasEnormous() bool {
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
	found := slices.ContainsFunc(c.index.Pods, func(pod *judge.PodLife) bool {
		return slices.ContainsFunc(judge.Present(pod.Versions), func(p *v1.Pod) bool { return enormous(c.RequestsOf(p)) })
	})
	for _, node := range c.index.Nodes {
		found = found || slices.ContainsFunc(judge.Present(node.Versions), func(n *v1.Node) bool { return enormous(n.Status.Allocatable) })
	}
	for _, queue := range c.index.queues {
		found = found || slices.ContainsFunc(judge.Present(queue.Versions), func(q *queueVersion) bool { return enormous(q.capability, q.deserved, q.guarantee) })
	}
	return found
}

const overlookedVictim = " [overlooking a victim that had not left]"

// overlooked names the unusual pods, if there are any, without which Volcano would have
// been right. It takes a test of a view.
func (v *view) overlooked(isRight func(*view) bool) string {
	kinds := []struct {
		phrase string
		is     func(*judge.PodLife) bool
	}{
		{" [overlooking a pod whose node came back]", v.outlivedNode},
		{overlookedVictim, v.mayHaveEvicted},
		{" [overlooking a pod placed at the same time]", v.isPlacedInWindow},
	}
	// Each kind alone, and then each with those before it.
	for _, together := range []bool{false, true} {
		rest := *v
		for _, kind := range kinds {
			if !together {
				rest.Without = nil
			}
			rest.Without = append(rest.Without, slices.DeleteFunc(slices.Clone(v.index.Pods), func(pod *judge.PodLife) bool { return !kind.is(pod) })...)
			if isRight(&rest) {
				return kind.phrase
			}
		}
	}
	return ""
}

// outlivedNode reports whether a pod is on a node that has been deleted and created again.
func (v *view) outlivedNode(pod *judge.PodLife) bool {
	return slices.ContainsFunc(pod.Nodes, func(node string) bool {
		versions := v.index.Nodes[node].During(0, v.To.Revision)
		return versions[len(versions)-1] != nil && slices.Contains(versions[1:], nil)
	})
}

func (v *view) isPlacedInWindow(pod *judge.PodLife) bool {
	return pod.Bind != nil && pod.Bind.Process == v.Process && pod.Bind.Revision >= v.From.Revision
}

// placement returns what closes the kind of an illegal bind, and false if the bind
// may be legal after all: a victim counts for no spread from when it is chosen.
func (v *view) placement(node string, found *judge.Objection, objecting []judge.Filter) (phrase string, illegal bool) {
	phrase = v.overlooked(func(rest *view) bool {
		remains, _ := rest.FirstObjection(node, objecting)
		return objecting != nil && remains == nil
	})
	promised := v.promised
	backfilled := len(v.requested(v.Versions[0])) == 0
	illegal = phrase != overlookedVictim || !strings.HasPrefix(found.Kind, "topology spread")
	if promised.EvictsFirst || backfilled && (promised.Preempt || promised.Reclaim) {
		phrase += " [in a session with preempt or reclaim]"
	}
	return phrase, illegal
}
