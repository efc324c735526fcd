package triage

import (
	"context"
	"fmt"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/invariants"
)

// Replay is what came of running a saved scenario.
type Replay struct {
	// Repros has an entry for each signature that showed.
	Repros []Repro
	Runs   int
	// Idle says, by step, why a step did nothing in every run.
	Idle map[int]string
	// Whole counts the runs whose record survived, and Effective, by step, those of them
	// in which the step took effect.
	Whole     int
	Effective []int
	// Courses counts the runs that differed in what happened when.
	Courses int
	// Unproven says why a pass would be no evidence, or is empty.
	Unproven string
	Stats    run.Stats
}

// Build says what a binary can do.
type Build struct{ Race, Locks bool }

// Lacks says why this build of a target cannot show a scenario's finding, or returns "".
func (b Build) Lacks(s scenario.Scenario, info target.Info) string {
	switch {
	case s.Target != "" && s.Target != info.Name:
		return fmt.Sprintf("the scenario is for %s, but this is %s", s.Target, info.Name)
	case s.NeedsRace && !b.Race:
		return "the scenario needs the race detector"
	case s.NeedsLocks && !b.Locks:
		return "the scenario needs lock control"
	}
	return ""
}

// Replay runs a scenario count times. A count of 0 means a default number, cut short
// if the runs are slow.
func (in Investigator) Replay(ctx context.Context, s scenario.Scenario, count int, build Build) (Replay, error) {
	replay := Replay{Effective: make([]int, len(s.Steps))}
	courses := map[uint64]bool{}
	inconclusive := ""
	judged := 0
	for start := time.Now(); replay.Runs < count || count == 0 && replay.Runs < measureRuns && time.Since(start) < in.budget(measureTime); replay.Runs++ {
		result, err := in.Run(ctx, s, false)
		if err != nil {
			return replay, err
		}
		replay.Stats.Add(result.Stats)
		for _, finding := range result.Findings {
			replay.note(finding, s, in)
		}
		if result.Inconclusive != "" {
			inconclusive = result.Inconclusive
			continue
		}
		if result.Hash != 0 {
			courses[result.Hash] = true
			replay.Whole, replay.Courses = replay.Whole+1, len(courses)
			for step := range s.Steps {
				if result.Idle[step] == "" {
					replay.Effective[step]++
				}
			}
		}
		if judged++; judged == 1 {
			replay.Idle = result.Idle
		}
		for step := range replay.Idle {
			if result.Idle[step] == "" {
				delete(replay.Idle, step)
			}
		}
	}
	for i := range replay.Repros {
		replay.Repros[i].Attempts = replay.Runs
	}
	if replay.Unproven = build.Lacks(s, in.Info); replay.Unproven == "" && judged == 0 {
		replay.Unproven = inconclusive
	}
	for i, step := range s.Steps {
		if replay.Unproven == "" && step.Pause != nil && replay.Idle[i] != "" {
			replay.Unproven = fmt.Sprintf("step %d never fired: %s", len(s.Start)+i+1, step)
		}
	}
	return replay, nil
}

func (r *Replay) note(finding invariants.Finding, s scenario.Scenario, in Investigator) {
	for i := range r.Repros {
		if r.Repros[i].Signature == finding.Signature {
			r.Repros[i].Reproduced++
			return
		}
	}
	repro := New(finding, s, in.Info)
	repro.Reproduced = 1
	r.Repros = append(r.Repros, repro)
}
