package scenariofile

import (
	"bytes"
	"regexp"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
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
func holdsUp(s scenario.Step) time.Duration {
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

var (
	blockSteps = regexp.MustCompile(`^\s*?(\n *-)\s`)
	flowSteps  = regexp.MustCompile(`^\s*\[`)
)

// countSteps returns the line of the steps and their number, or zeros, without parsing.
// Parsing millions of them, only to refuse the file, would take gigabytes.
func countSteps(data []byte) (line, steps int) {
	before, rest, found := bytes.Cut(data, []byte("\nsteps:"))
	if line = 2; !found {
		before, rest, _ = bytes.Cut(data, []byte(`"steps":`))
		line = 1
	}
	line += bytes.Count(before, []byte("\n"))
	opening := rest[:min(len(rest), 256)]
	if match := blockSteps.FindSubmatch(opening); match != nil {
		rest, _, _ = bytes.Cut(rest, []byte("\nstart:"))
		return line, bytes.Count(rest, match[1])
	}
	if flowSteps.Match(opening) {
		return line, countCommas(rest)
	}
	return 0, 0
}

// countCommas counts those that part the items of the bracketed list which begins a text.
func countCommas(text []byte) (commas int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return commas
			}
		case c == ',' && depth == 1:
			commas++
		}
	}
	return commas
}
