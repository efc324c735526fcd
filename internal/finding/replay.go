package finding

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// Replay is what came of running a saved scenario.
type Replay struct {
	// Repros has an entry for each symptom that showed, with its Excuse if it has one.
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
	// Judged counts the runs that reached their end, and that the rules could judge.
	Judged int
	// Outcomes is that of the last such run.
	Outcomes []string
	// Unproven says why a pass would be no evidence, or is empty. PauseMissing says that the cause
	// is a pause which this build cannot make.
	Unproven     string
	PauseMissing bool
	Stats        run.Stats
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
func (in Investigator) Replay(ctx context.Context, s scenario.Scenario, count int) (Replay, error) {
	replay := Replay{Effective: make([]int, len(s.Steps))}
	courses := map[uint64]bool{}
	unjudged := ""
	for start := time.Now(); replay.Runs < count || count == 0 && replay.Runs < measureRuns && time.Since(start) < in.budget(measureTime); replay.Runs++ {
		result, err := in.Run(ctx, s, run.AsGiven)
		if err != nil {
			return replay, err
		}
		replay.Stats.Add(result.Stats)
		for _, finding := range result.Findings {
			replay.note(finding, s, in)
		}
		if result.CutShort {
			unjudged = "the scheduler crashed or got stuck before the end, for another reason than the repro's"
		} else if result.Inconclusive != "" {
			unjudged = result.Inconclusive
			continue
		} else {
			replay.Judged, replay.Outcomes = replay.Judged+1, result.Outcomes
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
		if replay.Idle == nil {
			replay.Idle = map[int]string{}
			maps.Copy(replay.Idle, result.Idle)
		}
		for step := range replay.Idle {
			if result.Idle[step] == "" {
				delete(replay.Idle, step)
			}
		}
	}
	own := signature.Parse(s.Finding)
	for i := range replay.Repros {
		replay.Repros[i].Attempts = replay.Runs
		var err error
		if replay.Repros[i], err = in.Excuse(ctx, replay.Repros[i]); err != nil {
			return replay, err
		}
		if repro := replay.Repros[i]; repro.Excuse == nil && own.Covers(repro.Signature) && strings.HasPrefix(s.Finding, own.Symptom+" [needs ") {
			replay.Repros[i] = repro.needing(own.Needs)
		}
	}
	build := in.Build
	lacks := build.Lacks(s, in.Info)
	if replay.Judged > 0 && replay.Stats.Counts[run.Hangs] == 0 {
		unjudged = ""
	}
	neverFired := func(is func(scenario.Step) bool) string {
		for i, step := range s.Steps {
			if is(step) && replay.Idle[i] != "" {
				return fmt.Sprintf("step %d never fired: %s", len(s.Start)+i+1, step)
			}
		}
		return ""
	}
	pause := neverFired(func(step scenario.Step) bool { return step.Pause != nil })
	fault := neverFired(func(step scenario.Step) bool { return step.Fail != nil || step.Lag != nil || step.Break != nil })
	replay.Unproven = cmp.Or(lacks, unjudged, pause, fault, replay.nothingJudged(s))
	build.Locks = true
	replay.PauseMissing = build.Lacks(s, in.Info) == "" && unjudged == "" && cmp.Or(lacks, pause) != ""
	return replay, nil
}

// nothingJudged says why runs in which every pause and fault fired still tested nothing, or returns "".
func (r *Replay) nothingJudged(s scenario.Scenario) string {
	rule, _, _ := strings.Cut(s.Finding, ": ")
	own, applied := r.Stats.Verdicts[rule]
	switch {
	case s.Size()+len(s.From) == 0:
		return "the scenario is empty"
	case rule != "" && !applied:
		return "the rule " + rule + " was not checked"
	case !r.Stats.Checked(rule) && own.Undecided > 0:
		return "the rule " + rule + " could not decide"
	case r.Stats.Counts[run.Actions] > 0:
		return ""
	case own.Holds > 0 && len(r.Idle) == 0:
		// A bug in the handling of an event needs no pod to be placed.
		return ""
	}
	return "the scheduler never tried to place a pod"
}

func (r *Replay) note(finding judge.Finding, s scenario.Scenario, in Investigator) {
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
