package judge

import (
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/history"
)

// noFalseUnschedulable: after the forced retry, no pod is left refused that plainly
// fits a node. This finds a wrong filter, which a retry only repeats.
func noFalseUnschedulable(c *Case) {
	rest := c.restBeforeRetry()
	if rest == nil {
		return
	}
	// Whatever the retry moved has not been followed by a retry of its own.
	quiet := atRest(rest) && atRest(c.Retry) && !c.movedBetween(rest, c.Retry)
	// Room that is kept for a pod that has gone is for cache-matches-api to report.
	quiet = quiet && !slices.ContainsFunc(c.Retry.State.Nominations, func(n history.Nomination) bool {
		nominee := c.index.podsByUID[n.Pod]
		return n.Node != "" && (nominee == nil || !c.Waiting(nominee.At(c.Retry.Revision)))
	})
	for _, entry := range c.Retry.State.Queued {
		pod := c.index.podsByUID[entry.Pod.UID]
		if pod == nil || entry.Place != history.Unschedulable && entry.Place != history.Backoff {
			continue
		}
		current := pod.At(c.Retry.Revision)
		if !c.Schedulable(current) {
			continue
		}
		v := c.ViewAt(pod, c.Retry.Revision, c.Retry.State)
		node := v.FittingNode()
		verdict := Admitted
		if node == "" {
			verdict = HeldBack
		} else if c.forms.Admission != nil {
			verdict = c.forms.Admission(c.Retry, pod)
		}
		if verdict == HeldBack {
			c.Holds()
			continue
		}
		plugins := c.rejectors(pod, entry, node, c.Retry.At)
		unmodelled := slices.ContainsFunc(plugins, c.unmodelled)
		if !quiet || verdict == Unsure || unmodelled || !c.Modelled(current) || len(plugins) == 0 && c.Promises.OtherFilters {
			c.Undecided()
			continue
		}
		kind := "rejected by " + strings.Join(plugins, " and ")
		if len(plugins) == 0 {
			kind = "every attempt ends in an error"
		}
		if c.missedUpdate(pod, c.Retry.At) {
			kind = missedUpdate
		}
		c.Violated(kind, "pod %s fits node %s, but stays pending after a retry (%s)", pod, node, kind)
	}
}

// rejectors returns the plugin that last refused the pod this node, or else all that
// refused it.
func (c *Case) rejectors(pod *PodLife, entry history.QueuedPod, node string, by time.Duration) []string {
	if last := c.lastAttempt(pod, by); last != nil {
		for _, rejection := range last.Rejections {
			if rejection.Plugin != "" && (rejection.Node == node || rejection.Node == "") {
				return []string{rejection.Plugin}
			}
		}
	}
	return entry.Plugins
}

func (c *Case) movedBetween(from, to *history.Settle) bool {
	return !slices.Equal(from.State.Nominations, to.State.Nominations) ||
		slices.ContainsFunc(c.Calls, func(call history.Call) bool {
			return call.At > from.At && call.Writes > 0 && call.Resource != "pods/status" && call.Resource != "events"
		})
}
