package judge

import (
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/judge/stacks"
)

// noCrash: the scheduler does not panic, hit a fatal error or exit.
func noCrash(c *Case) {
	if c.Crash == "" {
		c.Holds()
		return
	}
	crash := stacks.ParseCrash(c.Crash)
	kind, message := crash.Kind, crash.Cause
	if crash.Function != "" {
		kind, message = kind+" in "+crash.Function, message+", in "+crash.Function
	}
	c.violated(kind, message, c.Crash)
}

// noDataRace: the race detector reports nothing.
func noDataRace(c *Case) {
	if c.RaceDetector && len(c.Races) == 0 {
		c.Holds()
	}
	for _, report := range c.Races {
		functions := stacks.RacingFunctions(report)
		if len(functions) == 0 {
			c.violated("unknown functions", "the race detector reported a race on standard error", report)
			continue
		}
		where := strings.Join(functions, " and ")
		c.violated(where, "a data race in "+where, report)
	}
}

// noDeadlock: no goroutine waits for ever, and none spins.
func noDeadlock(c *Case) {
	switch {
	case c.Stall == nil && c.Crash != "":
		c.Undecided()
	case c.Stall == nil:
		c.Holds()
	default:
		verb, functions := "blocked", slices.Compact(slices.Sorted(slices.Values(c.Stall.Functions)))
		if c.Stall.Spinning {
			verb = "spinning"
		}
		kind := strings.TrimSuffix(verb+" in "+strings.Join(functions, " and "), " in ")
		c.violated(kind, "the scheduler is stuck, "+kind, c.Stall.Detail)
	}
}

// noGoroutineLeak: once the scheduler has been stopped and has had time to drain,
// none of its goroutines is left.
func noGoroutineLeak(c *Case) {
	if c.Stopped && len(c.Leaks) == 0 {
		c.Holds()
	}
	for _, stack := range c.Leaks {
		for _, goroutine := range stacks.Parse(stack) {
			c.violated(goroutine.Culprit(), "a goroutine in "+goroutine.Culprit()+" outlives shutdown", stack)
		}
	}
}
