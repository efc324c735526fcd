package evidence

import (
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
)

// recordProgram traces a scheduler that is a process of its own. Its log is what it prints.
func recordProgram(runner run.Runner, s scenario.Scenario) (Trace, run.Result, error) {
	var heard []Event
	// One process lives at a time, and its output is read to the end before the run goes on.
	runner.Output = func(at time.Duration, line string) {
		if len(heard) < maxEvents {
			heard = append(heard, Event{Kind: Log, At: at, Goroutine: "output", Title: strings.ToValidUTF8(line[:min(len(line), maxLine)], "")})
		}
	}
	result, err := runner.Run(s)
	if err != nil {
		return Trace{}, result, err
	}
	trace := build(s, result, heard)
	trace.Binary = true
	return trace, result, nil
}
