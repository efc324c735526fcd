package judge

import (
	"slices"
	"sort"
	"time"

	"github.com/schedshake/schedshake/harness/history"
)

// deliveryTime is longer than a write takes to reach an informer that nothing holds up, and shorter
// than a controller takes to react.
const deliveryTime = 50 * time.Microsecond

// revisionAt returns the last revision at or before a time.
func (c *Case) revisionAt(at time.Duration) int {
	return sort.Search(len(c.Writes), func(i int) bool { return c.Writes[i].At > at })
}

// writesBetween includes those at both ends.
func (c *Case) writesBetween(from, to time.Duration) []history.Write {
	return c.Writes[c.revisionAt(from-1):c.revisionAt(max(from, to))]
}

// lastRest returns when the scheduler had last seen every write, with no fault or pause left.
func (c *Case) lastRest(before time.Duration) (at time.Duration) {
	for _, settle := range c.Settles {
		if settle.Drained && settle.At < before {
			at = settle.At
		}
	}
	return at
}

// restartedBeforeRest reports whether the process that made a call was replaced before it next came to rest.
func (c *Case) restartedBeforeRest(call *history.Call) bool {
	return call.Process+1 < len(c.Starts) && c.lastRest(c.Starts[call.Process+1].At) < call.At
}

// disturbed reports whether a fault began, or a pause was under way, between two times.
func (c *Case) disturbed(from, to time.Duration) bool {
	return c.PausedBetween(from, to) || slices.ContainsFunc(c.Faults, func(at time.Duration) bool { return from <= at && at <= to })
}

func (c *Case) PausedBetween(from, to time.Duration) bool {
	return slices.ContainsFunc(c.Pauses, func(pause history.Pause) bool { return pause.At <= to && pause.At+pause.For >= from })
}

func (c *Case) relistedBetween(from, to time.Duration) bool {
	return slices.ContainsFunc(c.Relists, func(r history.Relist) bool { return from <= r.At && r.At <= to })
}

// processAt returns the index of the last start at or before a time.
func (c *Case) processAt(at time.Duration) int {
	return max(0, sort.Search(len(c.Starts), func(i int) bool { return c.Starts[i].At > at })-1)
}
