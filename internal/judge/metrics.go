package judge

import (
	"slices"

	"github.com/schedshake/schedshake/harness/history"
)

// metricsMatch: at rest, each gauge equals a recount of the pods in its places.
func metricsMatch(c *Case) {
	if !slices.ContainsFunc(c.Settles, func(s history.Settle) bool { return s.State != nil && len(s.State.Gauges) > 0 }) {
		return
	}
	c.eachRest(func(settle *history.Settle) {
		for _, gauge := range settle.State.Gauges {
			count, resizes := 0, 0
			for _, entry := range settle.State.Queued {
				if slices.Contains(gauge.Counts, entry.Place) {
					if count++; c.mayAwaitResize(entry.Pod) {
						resizes++
					}
				}
			}
			// From 1.38 on, a pod that waits for its resize is not counted as pending.
			if gauge.Value == count || gauge.Value == count-resizes {
				continue
			}
			direction := " is too high"
			if gauge.Value < count {
				direction = " is too low"
			}
			c.Violated(gauge.Name+direction, "the gauge %s is %d, but a recount gives %d", gauge.Name, gauge.Value, count)
		}
	})
}
