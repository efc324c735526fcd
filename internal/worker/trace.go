package worker

import (
	"context"
	"errors"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/binary/postmortem"
	"github.com/schedshake/schedshake/internal/output/evidence"
)

// traceRequest asks for one run of a scenario with its evidence.
type traceRequest struct {
	Scenario scenario.Scenario
	Quiet    bool
	// Rehearsal leaves the scheduler out.
	Rehearsal bool
}

func (s *server) trace(r traceRequest) (reply, error) {
	whole, err := s.Resolve(r.Scenario)
	if err != nil {
		return reply{}, err
	}
	if r.Rehearsal {
		trace, err := evidence.Rehearse(s.Runner, whole)
		trace.Scrub(s.Scrub)
		return reply{Trace: &trace}, err
	}
	trace, result, err := evidence.Record(s.Runner, whole, r.Quiet)
	trace.Scrub(s.Scrub)
	return reply{Trace: &trace, Retire: result.Tainted}, err
}

// Trace runs a scenario until its finding shows: a number of times with the scheduler's
// log, and then as often without. If it never shows, the trace is of the first run.
func (c *Client) Trace(ctx context.Context, s scenario.Scenario, tries int) (first evidence.Trace, err error) {
	for try := range 2 * tries {
		last, err := c.ask(ctx, request{Trace: &traceRequest{Scenario: s, Quiet: try >= tries}})
		var died *postmortem.Death
		if errors.As(err, &died) {
			result, err := c.judge(died)
			if err != nil {
				return first, err
			}
			trace := evidence.OfDeath(s, result)
			last.Trace = &trace
		} else if err != nil {
			return first, err
		}
		info, trace := c.hello.Info, *last.Trace
		trace.Target, trace.TargetVersion, trace.Plugins = info.Name, info.Version, info.Plugins
		if info.Config != "" {
			trace.Config = "not the default"
		}
		if trace.Finding != nil {
			if trace.RecordLost {
				c.rehearse(ctx, s, &trace)
			}
			return trace, nil
		} else if first.Target == "" {
			first = trace
		}
	}
	return first, nil
}

// rehearse gives a trace the changes that its steps make, or else says that it has none.
func (c *Client) rehearse(ctx context.Context, s scenario.Scenario, trace *evidence.Trace) {
	rehearsal, err := c.ask(ctx, request{Trace: &traceRequest{Scenario: s, Rehearsal: true}})
	if err != nil {
		trace.Gaps = append(trace.Gaps, "The steps could not be run without the scheduler either, so a kubectl script lacks them.")
		return
	}
	trace.Changes, trace.SchedulerName, trace.Symptom.Step = rehearsal.Trace.Changes, rehearsal.Trace.SchedulerName, len(s.Steps)-1
}
