package judge

import (
	"cmp"
	"math"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// retryTiming: a pod sits out its backoff, and no more than that. One that nothing wakes is tried again at
// the periodic flush, and no sooner.
func retryTiming(c *Case) {
	if c.Promises.Timers == (history.Timers{}) || !c.Stopped {
		return
	}
	byPod := map[types.UID][]history.Requeue{}
	for _, requeue := range c.Requeues {
		byPod[requeue.Pod] = append(byPod[requeue.Pod], requeue)
	}
	for _, pod := range c.index.Pods {
		// Preemptors, and the members of a group, are woken for reasons of their own. A pod may inherit the failures
		// of an earlier one of its name.
		if pod.Predecessor != nil || inNativeGroup(pod.First) || slices.ContainsFunc(Present(pod.Versions), c.dialectTimes) ||
			slices.ContainsFunc(pod.Attempts, func(i int) bool { return c.Attempts[i].Nominated != "" }) {
			continue
		}
		failures, errors, refusals := byPod[pod.First.UID], 0, 0
		for i, failure := range failures {
			if i > 0 && c.processAt(failure.Failed) != c.processAt(failures[i-1].Failed) {
				errors, refusals = 0, 0
			}
			if errors++; !failure.Timed {
				errors, refusals = 0, refusals+1
			}
			c.judgeWait(wait{pod, failure, c.nextAttempt(pod, failures[i:]), c.backoff(cmp.Or(errors, refusals))})
		}
	}
}

// wait is the time from a failure to the pod's next attempt, which is -1 if the same process made none.
type wait struct {
	pod           *PodLife
	failure       history.Requeue
	next, backoff time.Duration
}

func (c *Case) backoff(failures int) time.Duration {
	timers := c.Promises.Timers
	backoff := timers.Initial
	for ; failures > 1 && backoff < timers.Max; failures-- {
		backoff *= 2
	}
	return min(backoff, timers.Max)
}

// nextAttempt takes the pod's failures, from the one in question on.
func (c *Case) nextAttempt(pod *PodLife, failures []history.Requeue) time.Duration {
	next := time.Duration(-1)
	if len(failures) > 1 {
		next = failures[1].Start
	} else if last := c.lastAttempt(pod, math.MaxInt64); last != nil && last.Node != "" && last.Start >= failures[0].Failed {
		next = last.Start
	}
	if c.processAt(next) != c.processAt(failures[0].Failed) {
		return -1
	}
	return next
}

// busyAbove is more attempts than any run makes but one in a tight loop, which the harness slows down.
const busyAbove = 400

func (c *Case) judgeWait(w wait) {
	timers, failed := c.Promises.Timers, w.failure.Failed
	// A pause, or a late update of a pod that has gone, can let it enter the queue anew, with no failures counted.
	pristine := !c.PausedBetween(0, max(w.next, failed)) && c.Waiting(w.pod.At(c.revisionAt(failed-1))) && !c.relistedBetween(0, w.next)
	// One that a missing claim has gated in between counts as refused.
	skippable := timers.SkippedWhenIdle && (!w.failure.Timed || len(w.pod.First.Spec.ResourceClaims) > 0)
	forced := c.Retry != nil && !w.failure.Timed && w.next >= c.restBeforeRetry().At
	switch place, until := c.lastSeen(w); {
	case w.next >= 0 && w.next-failed < w.backoff && !skippable && pristine && !forced:
		c.Violated("a backoff is too short", "pod %s was tried again after %v, but its backoff was %v", w.pod, w.next-failed, w.backoff)
	case c.heldUp(failed, max(until, w.next)):
		c.Holds()
	case place == history.Backoff && until-w.failure.At > w.backoff+timers.Late:
		c.Violated("a backoff is too long", "pod %s still sat out its backoff of %v after %v", w.pod, w.backoff, until-failed)
	case c.NoFlush || c.Promises.Flush == 0:
		c.Holds()
	case place == history.Unschedulable && until-w.failure.At > c.Promises.Flush+timers.FlushLate:
		c.Violated("the flush does not come", "pod %s had not been tried again after %v, but the flush is due after %v", w.pod, until-failed, c.Promises.Flush)
	case w.next >= 0 && w.next-failed < c.Promises.Flush && !w.failure.Timed && !forced && c.allQuietBefore(w):
		c.Violated("the flush comes early", "pod %s was tried again after %v though nothing had happened, but the flush is due after %v", w.pod, w.next-failed, c.Promises.Flush)
	default:
		c.Holds()
	}
}

// lastSeen returns the last time at which the pod is known to have waited, and where.
func (c *Case) lastSeen(w wait) (place history.Place, at time.Duration) {
	// A claim that goes missing gates its pod in between.
	if w.failure.Timed && w.next >= 0 && len(w.pod.First.Spec.ResourceClaims) == 0 {
		return history.Backoff, w.next
	}
	for _, settle := range c.Settles {
		if settle.Drained && settle.State != nil && settle.At > w.failure.At && (w.next < 0 || settle.At < w.next) && settle.Process == c.processAt(w.failure.Failed) {
			if entry := entryOf(settle.State, w.pod); entry != nil && !c.mayAwaitResize(entry.Pod) {
				place, at = entry.Place, settle.At
			}
		}
	}
	return place, at
}

// heldUp reports whether anything may have kept the scheduler from its next attempt, such as its retries of a status.
func (c *Case) heldUp(from, to time.Duration) bool {
	return c.relistedBetween(from, to) || len(c.Attempts) > busyAbove || c.PausedBetween(from, to) || slices.ContainsFunc(c.Calls, func(call history.Call) bool {
		return call.Failed && call.Resource != "pods/binding" && from <= call.At && call.At <= to
	})
}

// allQuietBefore reports whether nothing can have woken the pod, for longer than any backoff lasts.
func (c *Case) allQuietBefore(w wait) bool {
	since := w.next - c.Promises.Timers.Max - c.Promises.Timers.Late - time.Second
	return since > w.failure.At && len(c.writesBetween(since, w.next)) == 0 && !c.disturbed(c.lastRest(since), w.next) &&
		!slices.ContainsFunc(c.Attempts, func(a history.Attempt) bool {
			// A nominee that is refused may give up its room.
			frees := a.Pod.Status.NominatedNodeName != "" && a.Pod.UID != w.pod.First.UID
			return (a.Node != "" || a.Nominated != "" || frees) && a.Start <= w.next && c.stillMatters(a, since)
		})
}

// stillMatters reports whether an attempt, or the handling of its failure, came after a time.
func (c *Case) stillMatters(attempt history.Attempt, since time.Duration) bool {
	return attempt.End >= since || slices.ContainsFunc(c.Requeues, func(r history.Requeue) bool {
		return r.Pod == attempt.Pod.UID && r.At >= since && r.Start <= attempt.End
	})
}
