package invariants

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// restBeforeRetry returns the final settle if a forced retry followed it.
func (c *Case) restBeforeRetry() *history.Settle {
	if c.Retry == nil || c.Retry.State == nil || len(c.Settles) == 0 {
		return nil
	}
	return &c.Settles[len(c.Settles)-1]
}

// atRest reports whether nothing is under way that could still make or free room.
// Pods in backoff may remain, since one that meets an error retries for ever.
func atRest(settle *history.Settle) bool {
	moving := func(entry history.QueuedPod) bool {
		return entry.Place == history.Active || entry.Place == history.InFlight
	}
	return settle.Drained && !slices.ContainsFunc(settle.State.Queued, moving) && len(assumedPods(settle.State)) == 0
}

func entryOf(state *history.State, pod *podLife) *history.QueuedPod {
	if i := slices.IndexFunc(state.Queued, func(entry history.QueuedPod) bool { return entry.Pod.UID == pod.first.UID }); i >= 0 {
		return &state.Queued[i]
	}
	return nil
}

// noLostWakeup: once the scheduler is at rest, forcing it to retry its unschedulable
// pods binds none of them. Only the retry's first effect is blamed, since that may
// legally make room for others.
func noLostWakeup(c *Case) {
	rest := c.restBeforeRetry()
	if rest == nil {
		return
	}
	if !atRest(rest) {
		c.Undecided()
		return
	}
	for _, write := range c.Writes[rest.Revision:c.Retry.Revision] {
		old, _ := write.Old.(*v1.Pod)
		next, _ := write.New.(*v1.Pod)
		if old == nil || write.By != history.ByScheduler {
			continue
		}
		pod := c.index.podsByUID[old.UID]
		if next != nil && next.Spec.NodeName != old.Spec.NodeName {
			entry := entryOf(rest.State, pod)
			if entry == nil || entry.Place == history.Backoff || c.roomWasReleased(rest, pod) || c.waitsLegally(pod, rest) {
				c.Undecided()
			} else {
				c.reportLostWakeup(rest, pod, entry, next.Spec.NodeName)
			}
			return
		}
		if next == nil || next.DeletionTimestamp != nil && old.DeletionTimestamp == nil {
			break
		}
	}
	c.Holds()
}

// roomWasReleased reports whether the pod may have waited behind a nomination that
// the retry then moved or cleared.
func (c *Case) roomWasReleased(rest *history.Settle, pod *podLife) bool {
	for _, nomination := range rest.State.Nominations {
		nominee := c.index.podsByUID[nomination.Pod]
		if nominee != nil && nominee != pod && nomination.Node != "" && priorityOf(nominee.first) >= priorityOf(pod.first) &&
			c.waiting(nominee.at(rest.Revision)) && c.viewAt(pod, rest.Revision, rest.State).fittingNode() == "" {
			return true
		}
	}
	// A pod retried before it may have been assumed, and this one may rely on that.
	for _, attempt := range c.Attempts {
		if attempt.Start > rest.At && attempt.Node != "" {
			return attempt.Pod.UID != pod.first.UID && c.viewAt(pod, rest.Revision, rest.State).fittingNode() == ""
		}
	}
	return false
}

func (c *Case) reportLostWakeup(rest *history.Settle, pod *podLife, entry *history.QueuedPod, node string) {
	fate := "nothing would try it again"
	if flush := c.Promises.Flush; flush > 0 {
		fate = fmt.Sprintf("waits for the %g-minute flush", flush.Minutes())
	}
	kind := c.wakeupKind(rest, pod, entry, node)
	c.Violated(kind+c.circumstancesOf(rest.Revision, c.index.pods...), "pod %s fits node %s, but %s (%s)", pod, node, fate, kind)
}

// wakeupKind names the bug: who holds the pod back, and what should have woken it.
func (c *Case) wakeupKind(rest *history.Settle, pod *podLife, entry *history.QueuedPod, node string) string {
	current := pod.at(rest.Revision)
	if entry.Pod.Generation != current.Generation || !maps.Equal(entry.Pod.Labels, current.Labels) {
		return "the queue missed an update of the pod"
	}
	plugins := entry.Plugins
	if entry.Place == history.Gated {
		return "still gated by " + strings.Join(plugins, " and ")
	}
	last := c.lastAttempt(pod, rest.At)
	if last != nil {
		if i := slices.IndexFunc(last.Rejections, func(r history.Rejection) bool { return r.Node == node }); i >= 0 && last.Rejections[i].Plugin != "" {
			plugins = []string{last.Rejections[i].Plugin}
		}
	}
	rejected := "rejected by " + strings.Join(plugins, " and ")
	if len(plugins) == 0 {
		rejected = "rejected by no plugin"
	}
	if slices.ContainsFunc(plugins, func(name string) bool { return !slices.Contains(c.Promises.Modelled, name) }) {
		return rejected + ", then " + c.changeSince(last, rest, pod, node)
	}
	v := c.viewAt(pod, rest.Revision, nil)
	if v.fittingNode() == "" {
		return rejected + ", and bound where it does not fit" + v.magnitude(node)
	}
	for revision := rest.Revision; revision > pod.since[1]; revision-- {
		before := c.viewAt(pod, revision-1, nil)
		if before.fittingNode() != "" {
			continue
		}
		after := c.viewAt(pod, revision, nil)
		opened := after.fittingNode()
		change := describeChange(c.Writes[revision-1], pod)
		if change != nodeAdded {
			rejected += " (" + before.objection(opened).kind + ")"
		}
		return rejected + ", then " + change + before.magnitude(opened)
	}
	return rejected + ", though it always fitted" + c.viewUpTo(pod, rest.Moment, rest.Process).magnitude(node)
}

// changeSince serves plugins that we do not model. Of the changes since the pod's
// last attempt it names the closest to the pod and its node, so that unrelated steps
// do not split one bug into many.
func (c *Case) changeSince(last *history.Attempt, rest *history.Settle, pod *podLife, node string) string {
	from := pod.since[1]
	if last != nil {
		// The attempt may not have seen the writes since the settle before it.
		from = max(from, c.viewUpTo(pod, history.Moment{At: last.Start, Revision: c.revisionAt(last.Start)}, rest.Process).from.Revision)
	}
	changes := []string{"a node changed", "the pod changed", "another pod changed", "something else changed", "nothing changed"}
	closest := len(changes) - 1
	for _, write := range c.Writes[from:rest.Revision] {
		subject := write.New
		if subject == nil {
			subject = write.Old
		}
		switch {
		case write.Resource == "nodes" && subject.GetName() == node:
			closest = 0
		case subject.GetUID() == pod.first.UID:
			if write.By == history.ByStep {
				closest = min(closest, 1)
			}
		case write.Resource == "pods":
			closest = min(closest, 2)
		default:
			closest = min(closest, 3)
		}
	}
	return changes[closest]
}

const nodeAdded = "a node was added"

func describeChange(write history.Write, subject *podLife) string {
	switch write.Resource {
	case "nodes":
		old, _ := write.Old.(*v1.Node)
		next, _ := write.New.(*v1.Node)
		switch {
		case old == nil || write.By == history.ByController:
			// The node controller only lifts a new node's not-ready taint.
			return nodeAdded
		case next == nil:
			return "a node was deleted"
		case !maps.Equal(old.Labels, next.Labels):
			return "a node's labels changed"
		case old.Spec.Unschedulable != next.Spec.Unschedulable:
			return "a node's cordon changed"
		case !slices.Equal(old.Spec.Taints, next.Spec.Taints):
			return "a node's taints changed"
		}
		return "a node's resources changed"
	case "pods":
		return describePodChange(write, subject)
	}
	return strings.TrimSuffix("a "+write.Resource, "s") + " changed"
}

func describePodChange(write history.Write, subject *podLife) string {
	old, _ := write.Old.(*v1.Pod)
	next, _ := write.New.(*v1.Pod)
	who := "another pod"
	if old != nil && old.UID == subject.first.UID {
		who = "the pod"
	}
	switch {
	case old != nil && old.Spec.NodeName == "" && old.Status.NominatedNodeName != "" && (next == nil || next.Status.NominatedNodeName != old.Status.NominatedNodeName):
		return "a nomination ended"
	case old == nil || next != nil && old.Spec.NodeName != next.Spec.NodeName:
		return who + " was bound"
	case next == nil || next.Status.Phase == v1.PodSucceeded || next.Status.Phase == v1.PodFailed:
		return who + " was deleted"
	case old.DeletionTimestamp == nil && next.DeletionTimestamp != nil:
		return who + " began to terminate"
	case !maps.Equal(old.Labels, next.Labels):
		return who + "'s labels changed"
	case len(old.Spec.Tolerations) != len(next.Spec.Tolerations):
		return who + "'s tolerations changed"
	}
	return who + "'s spec changed"
}
