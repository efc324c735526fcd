package judge

import (
	"math"
	"slices"
	"time"

	"github.com/schedshake/schedshake/harness/history"
)

// Suspects returns the steps before which a scenario is worth ending: a refused pod had come to fit, and was
// not tried again until later. Only a forced retry can tell a lost wake-up, and a retry heals it, so
// no-lost-wakeup judges nothing but the end. Sure holds the steps at which every plugin that refused the pod
// is modelled, and unsure the others.
func Suspects(h *history.History) (sure, unsure []int) {
	c := NewCase(h)
	for _, pod := range c.index.Pods {
		for n, i := range pod.Attempts {
			attempt, next := &c.Attempts[i], time.Duration(math.MaxInt64)
			if n+1 < len(pod.Attempts) {
				next = c.Attempts[pod.Attempts[n+1]].Start
			}
			if attempt.Node != "" || len(attempt.Rejections) == 0 {
				continue
			}
			step := c.firstStepStranded(pod, attempt.End, next)
			if step > 0 && slices.ContainsFunc(attempt.Rejections, func(r history.Rejection) bool { return c.unmodelled(r.Plugin) }) {
				unsure = append(unsure, step)
			} else if step > 0 {
				sure = append(sure, step)
			}
		}
	}
	return sure, unsure
}

// firstStepStranded returns the first step between two times at whose start the pod fitted a node and should
// have been tried, or 0. A wrong guess only costs a scenario.
func (c *Case) firstStepStranded(pod *PodLife, refused, next time.Duration) int {
	// Only a settle shows whether a pod is sitting out a backoff.
	backsOff := c.Promises.Timers.Initial > 0 && !c.Promises.Timers.SkippedWhenIdle
	judged := -1
	for i, step := range c.Steps {
		if step.At <= refused || step.At >= next || step.Revision == judged || c.PausedBetween(step.At, step.At) || backsOff && !c.parkedAt(i, pod) {
			continue
		}
		if judged = step.Revision; !c.Schedulable(pod.At(step.Revision)) {
			break
		}
		// The state says that no earlier attempt still holds room.
		if c.ViewAt(pod, step.Revision, &history.State{}).FittingNode() != "" {
			return i
		}
	}
	return 0
}

// parkedAt reports whether a step is a settle that left the pod unschedulable.
func (c *Case) parkedAt(step int, pod *PodLife) bool {
	return slices.ContainsFunc(c.Settles, func(settle history.Settle) bool {
		if settle.Step != step || settle.State == nil {
			return false
		}
		entry := entryOf(settle.State, pod)
		return entry != nil && entry.Place == history.Unschedulable
	})
}
