package judge

import (
	"fmt"
	"slices"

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

// AtRest reports whether nothing is under way that could still make or free room.
// Pods in backoff may remain, since one that meets an error retries for ever.
func AtRest(settle *history.Settle) bool {
	moving := func(entry history.QueuedPod) bool {
		return entry.Place == history.Active || entry.Place == history.InFlight
	}
	return settle.Drained && !slices.ContainsFunc(settle.State.Queued, moving) && len(assumedPods(settle.State)) == 0
}

func entryOf(state *history.State, pod *PodLife) *history.QueuedPod {
	if i := slices.IndexFunc(state.Queued, func(entry history.QueuedPod) bool { return entry.Pod.UID == pod.First.UID }); i >= 0 {
		return &state.Queued[i]
	}
	return nil
}

// noLostWakeup: once the scheduler is at rest, forcing it to retry its unschedulable
// pods binds none of them, and evicts for none. Only the retry's first effect is blamed, since that may
// legally make room for others.
func noLostWakeup(c *Case) {
	rest := c.restBeforeRetry()
	if rest == nil {
		return
	}
	if !AtRest(rest) {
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
			if entry == nil || entry.Place == history.Backoff || c.roomWasReleased(rest, pod) || c.forms.WaitsForOthers != nil && c.forms.WaitsForOthers(pod.At(rest.Revision), rest.Revision) {
				c.Undecided()
			} else {
				c.reportLostWakeup(rest, pod, entry, next.Spec.NodeName, "fits")
			}
			return
		}
		if next == nil || next.DeletionTimestamp != nil && old.DeletionTimestamp == nil {
			c.judgeLatePreemption(rest, pod)
			return
		}
	}
	c.Holds()
}

// judgeLatePreemption blames a retry's eviction on the first preemptor, unless a pod that was retried before it
// may have changed the nominations that it waited behind.
func (c *Case) judgeLatePreemption(rest *history.Settle, victim *PodLife) {
	i := slices.IndexFunc(c.Attempts, func(a history.Attempt) bool {
		return a.Start > rest.At && (a.Node != "" || c.mayHaveChosen(&a, victim))
	})
	if i < 0 || c.Attempts[i].Node != "" || c.clearedSince(rest.At) {
		c.Undecided()
		return
	}
	attempt := c.Attempts[i]
	pod := c.index.podsByUID[attempt.Pod.UID]
	entry := entryOf(rest.State, pod)
	if entry == nil || entry.Place == history.Backoff || slices.ContainsFunc(rest.State.Nominations, func(n history.Nomination) bool { return n.Pod != attempt.Pod.UID }) {
		c.Undecided()
		return
	}
	if c.ViewAt(pod, rest.Revision, rest.State).awaitedNode() != "" {
		// The end of that termination will wake it.
		c.Holds()
		return
	}
	c.reportLostWakeup(rest, pod, entry, attempt.Nominated, "could preempt on")
}

// blockers returns the plugins that kept a pod's last attempt from preempting on a node. It saw some
// revision at which one objects, most likely the last.
func (c *Case) blockers(pod *PodLife, last *history.Attempt, node string) []string {
	v := c.viewOf(pod, last)
	v.Strict, v.Versions = true, []*v1.Pod{last.Pod}
	v.Without = slices.DeleteFunc(slices.Clone(c.index.podsByNode[node]), func(other *PodLife) bool { return PriorityOf(other.First) >= PriorityOf(pod.First) })
	// The attempt has seen the node pass the filters that run before the one that refused it.
	passed := slices.IndexFunc(Filters, func(f Filter) bool {
		return slices.ContainsFunc(last.Rejections, func(r history.Rejection) bool { return r.Node == node && slices.Contains(f.plugins, r.Plugin) })
	})
	for first := v.From.Revision; v.To.Revision >= first; v.To.Revision-- {
		v.From.Revision = v.To.Revision
		if found, filter := v.FirstObjection(node, Filters[min(max(passed, 0), fixedFilters):]); filter != nil && storageObjections[found.Kind] != "" {
			return []string{storageObjections[found.Kind]}
		} else if filter != nil && (found.Kind != "resources" || !c.needsDevices(last.Pod)) {
			return filter[0].plugins
		}
	}
	// The rules do not follow every claim.
	switch {
	case c.index.exoticDevices && len(last.Pod.Spec.ResourceClaims) > 0 || c.needsDevices(last.Pod):
		return []string{devicePlugin}
	case c.index.exoticStorage && usesStorage(last.Pod):
		return storagePlugins
	}
	return nil
}

// awaitedVictim reports whether an attempt may have left preemption out because a pod was terminating on its nominated node.
func (c *Case) awaitedVictim(pod *PodLife, attempt *history.Attempt) bool {
	v := c.viewOf(pod, attempt)
	return slices.ContainsFunc(v.Occupants(attempt.Pod.Status.NominatedNodeName), func(o Occupant) bool {
		return slices.ContainsFunc(o.Versions, func(other *v1.Pod) bool { return other.DeletionTimestamp != nil })
	})
}

// roomWasReleased reports whether the pod may have waited behind a nomination that
// the retry then moved or cleared.
func (c *Case) roomWasReleased(rest *history.Settle, pod *PodLife) bool {
	for _, nomination := range rest.State.Nominations {
		nominee := c.index.podsByUID[nomination.Pod]
		if nominee != nil && nominee != pod && nomination.Node != "" && PriorityOf(nominee.First) >= PriorityOf(pod.First) &&
			c.Waiting(nominee.At(rest.Revision)) && c.ViewAt(pod, rest.Revision, rest.State).FittingNode() == "" {
			return true
		}
	}
	// A pod retried before it may have been assumed, and this one may rely on that.
	for _, attempt := range c.Attempts {
		if attempt.Start > rest.At && attempt.Node != "" {
			return attempt.Pod.UID != pod.First.UID && c.ViewAt(pod, rest.Revision, rest.State).FittingNode() == ""
		}
	}
	return false
}

func (c *Case) reportLostWakeup(rest *history.Settle, pod *PodLife, entry *history.QueuedPod, node, prospect string) {
	fate := "nothing would try it again"
	if flush := c.Promises.Flush; flush > 0 {
		fate = fmt.Sprintf("waits for the %g-minute flush", flush.Minutes())
	}
	report := func(kind string) { c.Violated(kind, "pod %s %s node %s, but %s (%s)", pod, prospect, node, fate, kind) }
	if differs(entry.Pod, pod.At(rest.Revision)) || c.missedUpdate(pod, rest.At) {
		report(missedUpdate)
		return
	}
	tried := func(r history.Rejection) bool { return r.Node == node }
	verb, plugins := "rejected by ", c.rejectors(pod, *entry, node, rest.At)
	if entry.Place == history.Gated {
		verb, plugins = "still gated by ", entry.Plugins
	} else if last := c.lastAttempt(pod, rest.At); prospect != "fits" && len(plugins) > 0 && last != nil && last.Node == "" && slices.ContainsFunc(last.Rejections, tried) {
		// What stood in the way of preemption need not be a plugin that refused.
		blockers := c.blockers(pod, last, node)
		plugins = slices.DeleteFunc(slices.Clone(entry.Plugins), func(plugin string) bool { return !slices.Contains(blockers, plugin) })
		switch {
		case len(blockers) == 0 && c.awaitedVictim(pod, last):
			report("the termination that held up its preemption has ended")
			return
		case len(blockers) == 0:
			report("a preemption has become possible")
			return
		case len(plugins) == 0:
			report("what blocked its preemption is not among its rejectors")
			return
		}
	}
	if len(plugins) == 0 {
		report(verb + "no plugin")
	}
	// Any one of them could have woken the pod.
	for _, plugin := range plugins {
		report(verb + plugin)
	}
}
