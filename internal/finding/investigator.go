package finding

import (
	"context"
	"errors"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/run"
)

// Runner runs scenarios on one build of a target. They may refer to its starting state.
type Runner interface {
	Run(context.Context, scenario.Scenario, run.Variant) (run.Result, error)
	// Hits is Run, and also lists the points that were hit.
	Hits(context.Context, scenario.Scenario, run.Variant) (run.Result, error)
	// Resolve returns a scenario with the objects that it refers to.
	Resolve(context.Context, scenario.Scenario) (scenario.Scenario, error)
}

// Investigator runs scenarios to make repros. It is for one goroutine at a time.
type Investigator struct {
	Runner
	Info  target.Info
	Build Build
	// Known may be nil, and may be shared.
	Known *Known
	// Sought is a finding that nothing excuses, as when a fix for it is being checked.
	Sought signature.Signature
	// Baseline, if set, is an earlier build. What it shows too is excused, and Known plays no part.
	Baseline *Investigator
	// Other, if set, hears of each different finding that shrinking meets.
	Other func(Repro)
	// Hurried cuts shrinking short, for a finding that will be shrunk again.
	Hurried bool
	// Slowdown, if set, multiplies the real time that a finding may cost.
	Slowdown int
}

func (in Investigator) budget(d time.Duration) time.Duration {
	if in.Hurried {
		d /= 10
	}
	return d * time.Duration(max(in.Slowdown, 1))
}

// looseTries is how often a scenario runs before a symptom is taken to be gone, where runs differ.
// A tie between two nodes then misleads one experiment in eight.
const looseTries = 3

// shows reports whether a scenario has a symptom. One that the build refuses has none.
func (in Investigator) shows(ctx context.Context, s scenario.Scenario, symptom string, variant run.Variant) (bool, error) {
	tries := looseTries
	if in.Build.Locks && !in.Build.Race {
		tries = 1
	}
	for range tries {
		if variant == run.StandIn {
			// A process that has ended has taken its notes along.
			if watched, err := in.Run(ctx, s, run.Watched); err != nil || watched.Tainted {
				return false, err
			}
		}
		result, err := in.Run(ctx, s, variant)
		if errors.As(err, new(run.InputError)) {
			break
		} else if err != nil || result.Has(symptom) {
			return err == nil, err
		}
	}
	return false, nil
}
