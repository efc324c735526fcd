package finding

import (
	"context"
	"math"
	"sort"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/finding/shrink"
	"github.com/schedshake/schedshake/internal/format/private"
	"github.com/schedshake/schedshake/internal/run"
)

const (
	// A scenario takes milliseconds, but one that spins takes seconds. These bound
	// the real time that one finding may cost.
	shrinkTime  = 45 * time.Second
	measureTime = 10 * time.Second
	// Each run of a whole cluster takes seconds too.
	shrinkTimePerObject = 50 * time.Millisecond
	// measureRuns is how often the final repro is run.
	measureRuns = 20
	// A failure that rests on one toss of a coin passes for steady once in 65,536 times.
	steadyRuns = 16
	steadyTime = 3 * time.Second
	// A failure that shows in none of this many runs is left as it is.
	patience = 40
	// maxTries bounds the runs of one candidate, for a flaky failure.
	maxTries = 12
)

// Minimize shrinks a repro, measures it and works out what it needs. It keeps the repro's Excuse, or
// its lack of one. If the context ends, it returns the best so far.
func (in Investigator) Minimize(ctx context.Context, repro Repro) (Repro, error) {
	return in.minimize(ctx, repro, nil)
}

// minimize also keeps the repro from turning into one of some entries.
func (in Investigator) minimize(ctx context.Context, repro Repro, avoid known.List) (Repro, error) {
	t := &trial{Investigator: in, repro: repro, avoid: avoid}
	hits, runs := t.measure(ctx, patience, 3)
	if hits == 0 {
		t.repro.Attempts = runs
		return t.repro, t.err
	}
	tries := 1
	if hits < runs {
		// Enough that a candidate which fails as often is missed one time in twenty.
		tries = min(maxTries, int(math.Ceil(math.Log(0.05)/math.Log(1-float64(hits)/float64(runs)))))
	}
	found := t.repro
	found.Reproduced, found.Attempts = hits, runs
	whole, err := in.Resolve(ctx, repro.Scenario)
	if err != nil {
		return found, err
	}
	if len(repro.Scenario.From) > 0 {
		t.repro.Private = private.Texts(whole.Start[:len(whole.Start)-len(repro.Scenario.Start)])
	}
	t.deadline = time.Now().Add(in.budget(shrinkTime) + time.Duration(len(whole.Start))*shrinkTimePerObject)
	path := []scenario.Scenario{whole}
	small := shrink.Shrink(whole, t.repro.Private, func(candidate scenario.Scenario) bool {
		for try := 0; try < tries && time.Now().Before(t.deadline); try++ {
			if t.shows(ctx, candidate, run.AsGiven) {
				if t.isOtherBug(ctx, candidate) {
					return false
				}
				path = append(path, candidate)
				return true
			}
		}
		return false
	})
	if repro.Unshrunk() && (ctx.Err() != nil || t.err != nil || time.Now().After(t.deadline)) {
		// What is left has not all been shown to be needed.
		return found, t.err
	}
	if tries == 1 && !t.steady(ctx, small) && t.steady(ctx, repro.Scenario) {
		// Shrinking has left something to chance, such as a tie between two nodes. Go on from
		// before that, and accept only what fails every time.
		lost := sort.Search(len(path)-1, func(i int) bool { return i > 0 && !t.steady(ctx, path[i]) })
		steady := shrink.Shrink(path[max(lost-1, 0)], t.repro.Private, func(candidate scenario.Scenario) bool {
			return t.steady(ctx, candidate) && !t.isOtherBug(ctx, candidate)
		})
		if time.Now().Before(t.deadline) && ctx.Err() == nil && t.err == nil {
			small = steady
		}
	}
	// The last run that showed it may have been of a larger scenario, and its words name other objects.
	finding, texts := t.repro.Finding, t.repro.Private
	if texts != nil {
		finding.Message, finding.Detail = "it did not show again once it was shrunk", ""
	}
	t.repro = New(finding, small, in.Info)
	t.repro.ShrunkFrom, t.repro.Excuse = max(whole.Size(), repro.ShrunkFrom), repro.Excuse
	if t.repro.Original = repro.Original; repro.Original == nil && repro.Private == nil {
		t.repro.Original = &repro.Scenario
	}
	t.repro.Private = texts // Another finding may need less.
	t.repro.Reproduced, t.repro.Attempts = t.measure(ctx, measureRuns, measureRuns)
	t.repro.Private, t.Other = nil, nil
	finding = t.repro.Finding
	if repro.Excuse == nil || repro.Excuse.Kind != Listed {
		repro.Needs = t.needsOf(ctx, small, tries)
	}
	t.repro = t.repro.needing(repro.Needs)
	if in.mayOutlivePlugins(finding) && ctx.Err() == nil {
		without := false
		for try := 0; try < tries && !without; try++ {
			without = t.shows(ctx, small, run.WithoutPlugins)
		}
		t.repro.WithoutPlugins = &without
	}
	t.repro.Finding = finding
	return t.repro, t.err
}
