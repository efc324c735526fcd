package judge

import (
	"maps"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// cacheMatchesAPI: at rest, the scheduler's cache holds exactly the API's nodes and
// bound pods, as they are now, and pending pods that it has assumed. Each node's
// total is the sum of its pods, and each nomination is for a pending pod. The
// last good queue tree is in force, with the usage that those pods imply. One that
// promises to reconnect does catch up in the end.
func cacheMatchesAPI(c *Case) {
	if c.neverCaughtUp() {
		c.Violated("it never caught up", "long after the last fault, the scheduler has still not seen every write")
	}
	c.eachRest(func(settle *history.Settle) {
		c.compareNodes(settle)
		c.comparePods(settle)
		c.compareNominations(settle)
		if c.forms.CompareState != nil {
			c.forms.CompareState(settle)
		}
	})
}

// neverCaughtUp reports whether the final settle, which outlasts any lag or outage, gave up on
// the scheduler with nothing of the harness's in its way.
func (c *Case) neverCaughtUp() bool {
	if !c.Promises.Reconnects || len(c.Settles) == 0 || c.Stall != nil || c.Crash != "" {
		return false
	}
	last := &c.Settles[len(c.Settles)-1]
	return last.Final && !last.Drained && !c.PausedBetween(last.At-time.Hour, last.At)
}

func (c *Case) compareNodes(settle *history.Settle) {
	cached := map[string]*v1.Node{}
	for _, node := range settle.State.Nodes {
		cached[node.Name] = node.Node
		if node.Node == nil && len(node.Pods) == 0 {
			c.Violated("an empty entry for a missing node", "the cache keeps an entry for node %s, which does not exist and has no pods", node.Name)
		}
		c.compareTotal(node)
	}
	for _, name := range c.index.NodeNames {
		switch want, have := c.index.Nodes[name].At(settle.Revision), cached[name]; {
		case want != nil && have == nil:
			c.Violated("a node is missing", "node %s is not in the cache", name)
		case want == nil && have != nil:
			c.Violated("a deleted node stays", "node %s is gone, but the cache has it", name)
		case want != nil && want.ResourceVersion != have.ResourceVersion && !sameToScheduler(want, have):
			c.Violated("a node is stale", "the cache has version %s of node %s, and the API %s", have.ResourceVersion, name, want.ResourceVersion)
		}
	}
}

func sameToScheduler(a, b *v1.Node) bool {
	return maps.Equal(a.Labels, b.Labels) && equality.Semantic.DeepEqual(a.Spec, b.Spec) && equality.Semantic.DeepEqual(a.Status.Allocatable, b.Status.Allocatable)
}

func (c *Case) compareTotal(node history.CachedNode) {
	if node.Requested == nil {
		return
	}
	least, most := v1.ResourceList{}, v1.ResourceList{}
	for _, pod := range node.Pods {
		if c.devicesTakeRoom(pod.Pod) {
			c.Undecided()
			return
		}
		held := c.holdingOf(pod.Pod)
		AddTo(least, held.least)
		for name, amount := range held.most {
			sum := roundedUp(name, amount)
			sum.Add(most[name])
			most[name] = sum
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(most)), maps.Keys(node.Requested))
	slices.Sort(names)
	for _, name := range names {
		// A total that no counter can hold is for legal-placement to judge, by its effects.
		sum, have := most[name], node.Requested[name]
		if name != v1.ResourcePods && fitsInt64(name, sum) && (have.Cmp(least[name]) < 0 || have.Cmp(sum) > 0) {
			c.Violated("a node's total is wrong", "the cache counts %s %s on node %s, but its pods ask for %s", have.String(), name, node.Name, sum.String())
			return
		}
	}
}

func (c *Case) comparePods(settle *history.Settle) {
	type entry struct {
		history.CachedPod
		node string
	}
	cached := map[types.UID][]entry{}
	for _, node := range settle.State.Nodes {
		for _, pod := range node.Pods {
			cached[pod.Pod.UID] = append(cached[pod.Pod.UID], entry{pod, node.Name})
		}
	}
	for _, pod := range c.index.Pods {
		want, entries := pod.At(settle.Revision), cached[pod.First.UID]
		report := func(kind, text string) { c.Violated(kind, "pod %s %s", pod, text) }
		if len(entries) == 0 {
			if want != nil && want.Spec.NodeName != "" {
				report("a bound pod is missing", "is bound to node "+want.Spec.NodeName+", but is not in the cache")
			}
			continue
		}
		switch have := entries[0]; {
		case len(entries) > 1:
			report("a pod is counted twice", "is in the cache twice")
		case have.Assumed && (c.Waiting(want) || !settle.Final):
			// Its binding may still be under way.
		case have.Assumed:
			report("a pod stays assumed", "is no longer pending, but is still assumed on node "+have.node)
		case want == nil:
			report("a deleted pod keeps its room", "is gone, but the cache has it on node "+have.node)
		case want.Spec.NodeName != have.node:
			report("a pod is on the wrong node", "is in the cache on node "+have.node+", but not in the API")
		case want.Generation != have.Pod.Generation || !maps.Equal(want.Labels, have.Pod.Labels):
			report("a pod is stale", "is in the cache in an old version")
		}
	}
}
