package scenario

import (
	"bytes"
	"regexp"
	"time"
)

// Limits on a scenario read from a file. Together they keep a run far from the
// end of the virtual clock, which is fatal.
const (
	maxSteps     = 100_000
	maxWait      = time.Hour
	maxTotalWait = 30 * 24 * time.Hour
	maxCount     = 10_000
)

// holdsUp returns the most virtual time that the step can add to a run.
func (s Step) holdsUp() time.Duration {
	switch {
	case s.Wait != nil:
		return s.Wait.Duration
	case s.Pause != nil:
		return s.Pause.For.Duration * time.Duration(max(s.Pause.Count, 1))
	case s.Lag != nil:
		return s.Lag.For.Duration
	case s.Break != nil:
		return s.Break.For.Duration
	}
	return 0
}

var firstStep = regexp.MustCompile(`^\s*?(\n *-)\s`)

// countSteps returns the line of "steps:" and the number of items in block style
// under it. Parsing millions of them, only to refuse the file, would take gigabytes.
func countSteps(data []byte) (line, steps int) {
	before, rest, _ := bytes.Cut(data, []byte("\nsteps:"))
	match := firstStep.FindSubmatch(rest[:min(len(rest), 256)])
	if match == nil {
		return 0, 0
	}
	rest, _, _ = bytes.Cut(rest, []byte("\nstart:"))
	return bytes.Count(before, []byte("\n")) + 2, bytes.Count(rest, match[1])
}
