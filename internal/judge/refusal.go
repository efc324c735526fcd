package judge

import (
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// noFalseUnschedulable: after the forced retry, no pod is left refused that plainly fits a node, and no
// filter refuses a witness a node that it plainly fits. This finds a wrong filter, which a retry only repeats.
func noFalseUnschedulable(c *Case) {
	c.eachRefused(func(v *View, entry history.QueuedPod, quiet bool) {
		pod, node := v.Subject, v.FittingNode()
		if node == "" || c.admission(pod) == HeldBack {
			c.Holds()
			return
		}
		plugins := c.rejectors(pod, entry, node, c.Retry.At)
		kind := "rejected by " + strings.Join(plugins, " and ")
		if len(plugins) == 0 {
			kind = "every attempt ends in an error"
		}
		if c.missedUpdate(pod, c.Retry.At) {
			kind = missedUpdate
		}
		switch {
		case slices.ContainsFunc(plugins, func(plugin string) bool { return slices.Contains(c.Promises.OnRequest, plugin) }):
			c.Holds()
		case !quiet || c.metAReservation(pod) || c.admission(pod) == Unsure || slices.ContainsFunc(plugins, c.unmodelled) || !v.Decidable() ||
			len(plugins) == 0 && (c.Promises.OtherFilters || c.groupMayBeFaulty(pod, c.Retry.Revision)):
			c.Undecided()
		default:
			c.Violated(kind, "pod %s fits node %s, but stays pending after a retry (%s)", pod, node, kind)
		}
	})
	if c.examined() {
		for _, answer := range c.Examination.Answers {
			c.judgeRefusals(answer)
		}
	}
	for i := range c.Attempts {
		c.judgeRejections(&c.Attempts[i])
	}
}

// judgeRejections judges an attempt that no fault or pause has come before, and whose view is therefore known.
// That finds room which is kept for too long, though not for ever.
func (c *Case) judgeRejections(attempt *history.Attempt) {
	pod := c.index.podsByUID[attempt.Pod.UID]
	if len(attempt.Rejections) == 0 || pod == nil || c.disturbed(0, attempt.End) || !c.Modelled(attempt.Pod) || len(c.index.NodeNames) > sampledAbove {
		return
	}
	v := c.viewOf(pod, attempt)
	v.Strict, v.refused, v.Versions, v.surveys = true, true, []*v1.Pod{attempt.Pod}, new(surveys)
	for _, r := range attempt.Rejections {
		switch {
		case r.Node == "" || c.unmodelled(r.Plugin) || slices.Contains(c.Promises.OnRequest, r.Plugin):
		case v.Objection(r.Node) != nil:
			c.Holds()
		default:
			c.Violated("rejected by "+r.Plugin, "pod %s fitted node %s at %v, but %s refused it", pod, r.Node, attempt.Start, r.Plugin)
		}
	}
}

// metAReservation reports whether another pod may have held the pod's claims for a while, during the forced retry.
// That its release wakes nobody is for no-lost-wakeup to report.
func (c *Case) metAReservation(pod *PodLife) bool {
	hasClaims := func(pod *v1.Pod) bool {
		return len(pod.Spec.ResourceClaims) > 0 || usesStorage(pod) || c.needsDevices(pod)
	}
	return hasClaims(pod.First) && slices.ContainsFunc(c.Attempts, func(attempt history.Attempt) bool {
		return attempt.Start >= c.restBeforeRetry().At && attempt.Node != "" && attempt.Pod.UID != pod.First.UID && hasClaims(attempt.Pod)
	})
}

// eachRefused calls judge with the view of each pod that the forced retry has left refused. It is not quiet if
// the retry has moved something, which no retry has followed.
func (c *Case) eachRefused(judge func(v *View, entry history.QueuedPod, quiet bool)) {
	rest := c.restBeforeRetry()
	if rest == nil {
		return
	}
	quiet := AtRest(rest) && AtRest(c.Retry) && !c.movedBetween(rest, c.Retry)
	// Room that is kept for a pod that has gone is for cache-matches-api to report.
	quiet = quiet && !slices.ContainsFunc(c.Retry.State.Nominations, func(n history.Nomination) bool {
		nominee := c.index.podsByUID[n.Pod]
		return n.Node != "" && (nominee == nil || !c.Waiting(nominee.At(c.Retry.Revision)))
	})
	for _, entry := range c.Retry.State.Queued {
		pod := c.index.podsByUID[entry.Pod.UID]
		if pod != nil && (entry.Place == history.Unschedulable || entry.Place == history.Backoff) && c.Schedulable(pod.At(c.Retry.Revision)) {
			judge(c.ViewAt(pod, c.Retry.Revision, c.Retry.State), entry, quiet)
		}
	}
}

// admission says what a pod's queue or group makes of it, after the retry.
func (c *Case) admission(pod *PodLife) Admission {
	if c.forms.Admission != nil {
		return c.forms.Admission(c.Retry, pod)
	}
	return c.groupAdmission(pod, c.Retry.Revision)
}

func (c *Case) judgeRefusals(answer history.Answer) {
	v := c.witnessView(answer.Pod)
	v.surveys = new(surveys)
	for _, verdict := range answer.Verdicts {
		switch {
		case !slices.ContainsFunc(Filters, func(f Filter) bool { return slices.Contains(f.plugins, verdict.Plugin) }) || c.unmodelled(verdict.Plugin):
		case v.Objection(verdict.Node) != nil:
			c.Holds()
		case !v.Decidable():
			c.Undecided()
		default:
			c.Violated("rejected by "+verdict.Plugin, "pod %s fits node %s, but %s would refuse it: %s", v.Subject, verdict.Node, verdict.Plugin, verdict.Reason)
		}
	}
}

// rejectors returns the plugin that last refused the pod this node, or else all that
// refused it.
func (c *Case) rejectors(pod *PodLife, entry history.QueuedPod, node string, by time.Duration) []string {
	if last := c.lastAttempt(pod, by); last != nil && last.Node == "" {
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
			return call.At > from.At && call.Writes > 0 && call.Resource != "pods/status" && call.Resource != "podgroups/status" && call.Resource != "events"
		})
}
