package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// noMissedPreemption: after the forced retry, no pod is left waiting that would fit a node without the pods
// of lower priority there. It may wait for terminating pods on its nominated node, while that can take it.
func noMissedPreemption(c *Case) {
	if !c.Promises.Preempts {
		return
	}
	c.eachRefused(func(v *View, _ history.QueuedPod, quiet bool) {
		pod, current := v.Subject, v.Versions[0]
		if ptr.Deref(current.Spec.PreemptionPolicy, "") == v1.PreemptNever || v.FittingNode() != "" {
			return
		}
		node, awaited := v.nodeToPreemptOn(), v.awaitedNode()
		hopeless, _ := v.FirstObjection(awaited, Filters[:fixedFilters])
		last := c.lastAttempt(pod, c.Retry.At)
		if awaited != "" && !c.Promises.AwaitsTerminating && !slices.ContainsFunc(v.residents(awaited), isVictim) && last != nil && last.Nominated == "" && !inNativeGroup(current) {
			// Only a victim's termination stands in for a preemption.
			awaited = ""
		}
		switch {
		case node == "" || awaited != "" && hopeless == nil || c.admission(pod) == HeldBack || c.forms.WaitsForOthers != nil && c.forms.WaitsForOthers(current, c.Retry.Revision):
			c.Holds()
		case last != nil && last.Node != "" && !inNativeGroup(pod.First):
			// It found a node, and was turned back later.
			c.Holds()
		case last != nil && slices.ContainsFunc(last.Rejections, func(r history.Rejection) bool { return slices.Contains(c.Promises.OnRequest, r.Plugin) }):
			c.Holds()
		case !quiet || c.Promises.OtherFilters || !v.Decidable() || c.admission(pod) == Unsure || c.pendingSiblings(pod, c.Retry.Revision) > 0:
			c.Undecided()
		case c.missedUpdate(pod, c.Retry.At):
			c.Violated(missedUpdate, "pod %s could preempt on node %s, but the scheduler tries an old version of it", pod, node)
		case awaited != "":
			c.Violated("it waits on a node that cannot take it", "pod %s could preempt on node %s, but waits for node %s, though %s", pod, node, awaited, hopeless.Text)
		default:
			c.Violated("nothing is evicted", "pod %s would fit node %s without the pods of lower priority there, but evicts none after a retry", pod, node)
		}
	})
}

// nodeToPreemptOn returns a node that the subject fits without all its pods of lower priority, or "".
func (v View) nodeToPreemptOn() string {
	for _, node := range v.index.NodeNames {
		v.Without = nil
		var lower []*PodLife
		for _, o := range v.Occupants(node) {
			leaving := v.Promises.AwaitsTerminating && o.Versions[0].DeletionTimestamp != nil
			if o.Presence == Certain && (leaving || PriorityOf(o.pod.First) < PriorityOf(v.Subject.First)) {
				lower = append(lower, o.pod)
			}
		}
		// A group has a priority of its own.
		if len(lower) == 0 || slices.ContainsFunc(lower, func(pod *PodLife) bool { return inNativeGroup(pod.First) }) || v.forms.Protects != nil && v.forms.Protects(&v, node) {
			continue
		}
		// Nothing is evicted to let a pod be the first of those that it must be near.
		if v.lackOfPeers(Site{Name: node, Versions: Present(v.NodeVersions(node))}) != nil {
			continue
		}
		if v.Without = lower; v.Objection(node) == nil {
			return node
		}
	}
	return ""
}

// awaitedNode returns the subject's nominated node, if a pod is terminating there.
func (v *View) awaitedNode() string {
	node := v.Versions[0].Status.NominatedNodeName
	if i := slices.IndexFunc(v.state.Nominations, func(n history.Nomination) bool { return n.Pod == v.Subject.First.UID }); i >= 0 {
		node = v.state.Nominations[i].Node
	}
	if slices.ContainsFunc(v.residents(node), func(pod *v1.Pod) bool { return pod.DeletionTimestamp != nil }) {
		return node
	}
	return ""
}

func isVictim(pod *v1.Pod) bool {
	return pod.DeletionTimestamp != nil && conditionOf(&pod.Status, v1.DisruptionTarget) == v1.ConditionTrue
}
