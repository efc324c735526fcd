package judge

import (
	"maps"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

const missedUpdate = "the queue missed an update of the pod"

// wakeupKind names the bug: who holds the pod back, and what should have woken it.
func (c *Case) wakeupKind(rest *history.Settle, pod *PodLife, entry *history.QueuedPod, node string) string {
	if differs(entry.Pod, pod.At(rest.Revision)) || c.missedUpdate(pod, rest.At) {
		return missedUpdate
	}
	if entry.Place == history.Gated && inNativeGroup(pod.First) {
		return "a pod group, still gated by " + strings.Join(entry.Plugins, " and ")
	} else if entry.Place == history.Gated {
		return "still gated by " + strings.Join(entry.Plugins, " and ")
	}
	// The last attempt saw every write up to seen, and may have seen those up to attempted.
	plugins, seen, knewNode := entry.Plugins, pod.Since[1], true
	attempted := seen
	last := c.lastAttempt(pod, rest.At)
	if last != nil {
		attempted = c.revisionAt(last.Start)
		seen = c.ViewUpTo(pod, history.Moment{At: last.Start, Revision: attempted}, rest.Process).From.Revision
		i := slices.IndexFunc(last.Rejections, func(r history.Rejection) bool { return r.Node == node || r.Node == "" })
		if i >= 0 && last.Rejections[i].Plugin != "" {
			plugins = []string{last.Rejections[i].Plugin}
		}
		knewNode = i >= 0 || len(last.Rejections) == 0 || !slices.Contains(c.index.Nodes[node].During(seen, rest.Revision), nil)
	}
	rejected := "rejected by " + strings.Join(plugins, " and ")
	if len(plugins) == 0 {
		rejected = "rejected by no plugin"
	}
	now, among := c.ViewAt(pod, rest.Revision, nil), filtersOf(plugins)
	standing, _ := now.FirstObjection(node, c.reasonsAt(pod, node, attempted, among))
	switch {
	case slices.ContainsFunc(c.index.Pods, func(other *PodLife) bool { return isLeavingNominee(other.At(rest.Revision), node) }):
		return "room is kept for a nominee that is being deleted"
	case inNativeGroup(pod.First):
		return "a pod group, " + rejected
	case !knewNode:
		return rejected + ", then " + nodeAdded + now.magnitude(node)
	case slices.Contains(plugins, "NodeVolumeLimits") && slices.ContainsFunc(c.Writes[seen:rest.Revision], func(write history.Write) bool {
		return write.Resource == "csinodes" && write.New == nil && write.Old.GetName() == node
	}):
		// The limits went with it, whatever else has changed.
		return rejected + ", then the CSINode was deleted"
	case slices.ContainsFunc(plugins, c.unmodelled):
		return rejected + ", then " + c.changeSince(attempted, rest, pod, node)
	case last != nil && slices.ContainsFunc(c.index.Pods, func(other *PodLife) bool { return c.changedWhileAssumed(other, last.End) }):
		return "an assumed pod changed before it was bound"
	case last != nil && slices.ContainsFunc(c.Writes[seen:rest.Revision], func(write history.Write) bool { return c.takesAssumedPod(write, last) }):
		return "an assumed pod was bound elsewhere"
	case standing != nil:
		return rejected + ", and then bound in spite of " + standing.Kind + now.magnitude(node)
	}
	// A change that the attempt may have missed is the likelier cause the later it came.
	if change := c.lastOpening(pod, node, attempted, rest.Revision, among); change != "" {
		return rejected + change
	}
	// The attempt knew the node, so it can only have missed the end of its not-ready taint.
	// It had the pod as it is.
	if change := c.lastOpening(pod, node, seen, attempted, among); change != "" && !strings.Contains(change, nodeAdded) && !strings.Contains(change, ownChange) {
		return rejected + change
	}
	if last != nil && slices.ContainsFunc(c.index.Pods, func(other *PodLife) bool { return c.leftWithUnwrittenNomination(other, last, seen, rest) }) {
		return "a nominee left before its nomination was written"
	}
	magnitude := c.ViewUpTo(pod, rest.Moment, rest.Process).magnitude(node)
	if slices.ContainsFunc(c.Writes[seen:rest.Revision], movesTopology) {
		// Old nodes beside new pods make a picture that the API never had.
		return rejected + ", on an old view of the nodes" + magnitude
	}
	return rejected + ", though nothing in the API kept it out" + magnitude
}

// leftWithUnwrittenNomination reports whether a pod that may have held a nomination during an
// attempt, which had seen a revision, is gone without the API ever showing one.
func (c *Case) leftWithUnwrittenNomination(pod *PodLife, during *history.Attempt, seen int, rest *history.Settle) bool {
	last := c.lastAttempt(pod, during.End)
	if last == nil || last.Nominated == "" || pod.At(rest.Revision) != nil || pod.Since[len(pod.Since)-1] <= seen {
		return false
	}
	return !slices.ContainsFunc(pod.Versions, func(version *v1.Pod) bool { return version != nil && version.Status.NominatedNodeName != "" })
}

func movesTopology(write history.Write) bool {
	return write.Resource == "nodes" && write.Old != nil && (write.New == nil || !maps.Equal(write.Old.GetLabels(), write.New.GetLabels()))
}

func isLeavingNominee(pod *v1.Pod, node string) bool {
	return pod != nil && pod.DeletionTimestamp != nil && pod.Status.NominatedNodeName == node
}

// filtersOf returns the filters that stand for some plugins, or all if none is known to.
func filtersOf(plugins []string) []Filter {
	own := slices.DeleteFunc(slices.Clone(Filters), func(f Filter) bool { return !slices.Contains(plugins, f.plugin) })
	if len(own) == 0 {
		return Filters
	}
	return own
}

// reasonsAt returns the filter that first kept the pod off the node at a revision, since the
// scheduler knows of no other. If none did, it returns them all.
func (c *Case) reasonsAt(pod *PodLife, node string, revision int, among []Filter) []Filter {
	if _, reasons := c.ViewAt(pod, revision, nil).FirstObjection(node, among); reasons != nil {
		return reasons
	}
	return among
}

// lastOpening names the last write between two revisions before which the pod did not fit
// the node, or returns "".
func (c *Case) lastOpening(pod *PodLife, node string, from, to int, among []Filter) string {
	reasons := c.reasonsAt(pod, node, from, among)
	for revision := to; revision > from; revision-- {
		before := c.ViewAt(pod, revision-1, nil)
		found, _ := before.FirstObjection(node, reasons)
		if found == nil {
			continue
		}
		if c.cameAndWentUnseen(revision) {
			return ", then a pod was bound and deleted while the watch was broken"
		}
		change := ", then " + describeChange(c.Writes[revision-1], pod) + before.magnitude(node)
		if strings.Contains(change, nodeAdded) || strings.Contains(change, nomineeLeft) {
			// No one filter is to blame for either.
			return change
		}
		return " (" + found.Kind + ")" + change
	}
	return ""
}

// cameAndWentUnseen reports whether a revision removed a pod whose bind no informer had seen.
// The relist then reports the pod as deleted in its last known state, which has no node.
func (c *Case) cameAndWentUnseen(revision int) bool {
	write := c.Writes[revision-1]
	if next, _ := write.New.(*v1.Pod); write.Resource != "pods" || write.Old == nil || next != nil && !finished(next) {
		return false
	}
	bind := c.index.podsByUID[write.Old.GetUID()].Bind
	return bind != nil && slices.ContainsFunc(c.Relists, func(relist history.Relist) bool {
		return relist.Resource == "pods" && relist.Missed <= bind.Revision+1 && revision <= relist.Revision
	})
}

// changedWhileAssumed reports whether the pod had been assumed by a time, in a version other
// than the one that was then bound.
func (c *Case) changedWhileAssumed(pod *PodLife, by time.Duration) bool {
	if pod.Bind == nil {
		return false
	}
	last := c.lastAttempt(pod, pod.Bind.At)
	return last != nil && last.End <= by && differs(last.Pod, c.Writes[pod.Bind.Revision].Old.(*v1.Pod))
}

// takesAssumedPod reports whether a write is a bind, from outside, of a pod that was assumed
// on another node during an attempt.
func (c *Case) takesAssumedPod(write history.Write, during *history.Attempt) bool {
	old, _ := write.Old.(*v1.Pod)
	bound, _ := write.New.(*v1.Pod)
	if write.By != history.ByStep || old == nil || bound == nil || old.Spec.NodeName == bound.Spec.NodeName {
		return false
	}
	pod := c.index.podsByUID[old.UID]
	assumed := c.lastAttempt(pod, during.End)
	if assumed == nil || assumed.Node == "" || assumed.Node == bound.Spec.NodeName {
		return false
	}
	// A requeue says that the scheduler had given the room back itself.
	return c.lastHandled(pod, max(write.At, during.Start)-time.Nanosecond) < assumed.End
}
