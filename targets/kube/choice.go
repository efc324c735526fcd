package kube

import (
	"context"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// sampledAbove is the number of nodes above which the scheduler may look at only some.
const sampledAbove = 100

// choice is what one cycle has learnt of each node. Each has a place of its own, since a lock would hide the
// races between the goroutines that filter.
type choice struct {
	// names is sorted, and is all that a goroutine may read of another node.
	names []string
	nodes []history.Verdict
	// asked and refused say what the filters have done with the node of that index.
	asked, refused []bool
}

// newChoice returns nil where the scheduler need not look at every node.
func (o *observed) newChoice(pod *v1.Pod) *choice {
	nodes, _ := o.SnapshotSharedLister().NodeInfos().List() // A snapshot cannot fail.
	if len(nodes) > sampledAbove || inGroup(pod) {
		return nil
	}
	c := &choice{nodes: make([]history.Verdict, len(nodes)), asked: make([]bool, len(nodes)), refused: make([]bool, len(nodes))}
	for _, node := range nodes {
		c.names = append(c.names, node.Node().Name)
	}
	slices.Sort(c.names)
	for i, name := range c.names {
		c.nodes[i].Node = name
	}
	return c
}

func (o *observed) RunFilterPluginsWithNominatedPods(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	status := o.Framework.RunFilterPluginsWithNominatedPods(ctx, state, pod, node)
	if c := o.preFiltered(state).choice; c != nil {
		if i, found := slices.BinarySearch(c.names, node.Node().Name); found {
			c.asked[i], c.refused[i] = true, c.refused[i] || !status.IsSuccess()
			c.nodes[i].Plugin = verdictOn("", status).Plugin
		}
	}
	return status
}

func (o *observed) RunScorePlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes []fwk.NodeInfo) ([]fwk.NodePluginScores, *fwk.Status) {
	scores, status := o.Framework.RunScorePlugins(ctx, state, pod, nodes)
	if c := o.preFiltered(state).choice; c != nil {
		addScores(c.nodes, scores)
	}
	return scores, status
}

func (o *observed) StoreScheduleResults(ctx context.Context, signature fwk.PodSignature, hinted, chosen string, others framework.SortedScoredNodes, cycle int64) {
	o.reused = hinted == chosen
	o.Framework.StoreScheduleResults(ctx, signature, hinted, chosen, others, cycle)
}

// describeChoice adds to an attempt how its node was chosen.
func (o *observed) describeChoice(ctx context.Context, attempt *history.Attempt, cycle *preFiltered) {
	c := cycle.choice
	if c == nil {
		return
	}
	attempt.Preferred = attempt.Pod.Status.NominatedNodeName
	if attempt.Reused = o.reused && attempt.Preferred == ""; attempt.Reused {
		t := o.newTrial(ctx, attempt.Pod)
		all := t.scored(ctx, func(node fwk.NodeInfo) *fwk.Status {
			return t.RunFilterPluginsWithNominatedPods(ctx, t.state, t.pod, node)
		})
		attempt.Passed = slices.DeleteFunc(all, func(v history.Verdict) bool { return v.Plugin != "" })
		return
	}
	for i, verdict := range c.nodes {
		if c.refused[i] && verdict.Node == attempt.Preferred {
			attempt.Preferred = ""
		}
		switch {
		case !cycle.result.AllNodes() && !cycle.result.NodeNames.Has(verdict.Node):
		case !c.asked[i]:
			attempt.Unasked = append(attempt.Unasked, verdict.Node)
		case verdict.Plugin == "":
			attempt.Passed = append(attempt.Passed, verdict)
		default:
			attempt.Rejections = append(attempt.Rejections, history.Rejection{Node: verdict.Node, Plugin: verdict.Plugin})
		}
	}
}

// nominees returns, by node, the pods for which this one must leave room. It returns nil if the pod has nothing to evict.
func (o *observed) nominees(pod *v1.Pod) map[string][]*v1.Pod {
	nodes, _ := o.SnapshotSharedLister().NodeInfos().List() // A snapshot cannot fail.
	priority := ptr.Deref(pod.Spec.Priority, 0)
	if !thisRelease.entries || len(nodes) > sampledAbove || !slices.ContainsFunc(nodes, func(node fwk.NodeInfo) bool {
		return slices.ContainsFunc(node.GetPods(), func(other fwk.PodInfo) bool { return ptr.Deref(other.GetPod().Spec.Priority, 0) < priority })
	}) {
		return nil
	}
	byNode := map[string][]*v1.Pod{}
	for _, node := range nodes {
		for _, nominee := range nomineesOn(o.Framework, node.Node().Name) {
			if other := nominee.GetPod(); other.UID != pod.UID && ptr.Deref(other.Spec.Priority, 0) >= priority {
				byNode[node.Node().Name] = append(byNode[node.Node().Name], other)
			}
		}
	}
	return byNode
}

// describeSight adds to an attempt that preempted what it went by, unless the nominees changed while it did.
func (o *observed) describeSight(attempt *history.Attempt, nominees map[string][]*v1.Pod) {
	same := func(a, b *v1.Pod) bool { return a.ResourceVersion == b.ResourceVersion }
	if nominees == nil || !maps.EqualFunc(nominees, o.nominees(attempt.Pod), func(a, b []*v1.Pod) bool { return slices.EqualFunc(a, b, same) }) {
		return
	}
	attempt.Nominees = nominees
	nodes, _ := o.SnapshotSharedLister().NodeInfos().List() // A snapshot cannot fail.
	for _, node := range nodes {
		seen := history.CachedNode{Name: node.Node().Name, Node: node.Node()}
		for _, pod := range node.GetPods() {
			seen.Pods = append(seen.Pods, history.CachedPod{Pod: pod.GetPod()})
		}
		attempt.Saw = append(attempt.Saw, seen)
	}
}
