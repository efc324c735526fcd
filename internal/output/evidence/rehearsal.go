package evidence

import (
	"context"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run"
)

// Rehearse traces the changes that a scenario's steps make with no scheduler running. They stand in for those
// of a run that took its record along.
func Rehearse(runner run.Runner, s scenario.Scenario) (Trace, error) {
	runner.Target, runner.Rules = absent{&tap{Target: runner.Target}}, nil
	result, err := runner.Run(s)
	if err != nil {
		return Trace{}, err
	}
	trace := build(s, result, nil)
	trace.Changes = changes(result.History, len(result.History.Writes))
	return trace, nil
}

// absent is a target that is set up like another, and starts nothing.
type absent struct{ *tap }

func (a absent) Start(context.Context, target.Env) (target.Instance, error) { return a, nil }
func (absent) Wait() error                                                  { return nil }
