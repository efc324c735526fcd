package run

import (
	"fmt"
	"regexp"

	"github.com/schedshake/schedshake/internal/judge/stacks"
	"github.com/schedshake/schedshake/internal/locks"
)

// Some correct code cannot run in virtual time. That is our limit, and so an error and no finding.

// unfitWait is the error for a goroutine that waits for something outside its bubble.
func unfitWait(g stacks.Goroutine) error {
	advice := "virtual time cannot wait for that"
	if !locks.Enabled && g.State != "IO wait" && g.State != "syscall" {
		advice += "; with the lock control of `stress run`, a channel or a timer may be in a global"
	}
	return fmt.Errorf("%s: %s waits for something outside the scenario (%s): %s", g.Line(), g.Culprit(), g.State, advice)
}

var bubbleFault = regexp.MustCompile(`(?m)^(?:fatal error|panic): (.*(?:outside bubble|synctest bubbles?).*)$`)

// Unfit returns the error for a crash that only a bubble can cause, or that is the harness's own, or else nil.
func Unfit(crash string) error {
	place := bubbleFault.FindStringSubmatchIndex(crash)
	if place == nil {
		if parsed := stacks.ParseCrash(crash); parsed.Ours != "" {
			return fmt.Errorf("schedshake itself has failed, in %s (%s): this says nothing about the scheduler", parsed.Ours, parsed.Cause)
		}
		return nil
	}
	var g stacks.Goroutine
	if all := stacks.Parse(crash[place[1]:]); len(all) > 0 {
		g = all[0]
	}
	return fmt.Errorf("%s: %s shares a channel, a timer or a WaitGroup with a goroutine outside the scenario (%s): make both in the plugin's factory",
		g.Line(), g.Culprit(), crash[place[2]:place[3]])
}
