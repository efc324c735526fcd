package finding

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/finding/needs"
	"github.com/schedshake/schedshake/internal/run"
)

// trial runs the variants of one repro, and keeps the first error.
type trial struct {
	Investigator
	repro Repro
	avoid known.List
	// deadline ends the shrinking.
	deadline time.Time
	err      error
}

// steady reports whether a scenario fails whatever the scheduler's random choices. Under
// lock control those follow the seed, so each run has another.
func (t *trial) steady(ctx context.Context, s scenario.Scenario) bool {
	for start, runs := time.Now(), 0; runs < steadyRuns && time.Since(start) < steadyTime; runs, s.Seed = runs+1, s.Seed+1 {
		if time.Now().After(t.deadline) || !t.shows(ctx, s, run.AsGiven) {
			return false
		}
	}
	return true
}

// measure runs the repro until it has enough hits or runs, or time is up.
func (t *trial) measure(ctx context.Context, maxRuns, maxHits int) (hits, runs int) {
	for start := time.Now(); runs < maxRuns && hits < maxHits && (runs < 2 || time.Since(start) < t.budget(measureTime)); runs++ {
		if t.shows(ctx, t.repro.Scenario, run.AsGiven) {
			hits++
		} else if ctx.Err() != nil || t.err != nil {
			break
		}
	}
	return hits, runs
}

func (t *trial) shows(ctx context.Context, s scenario.Scenario, variant run.Variant) bool {
	if ctx.Err() != nil || t.err != nil {
		return false
	}
	result, err := t.Run(ctx, s, variant)
	// Shrinking may well make a starting state that the API refuses.
	if err != nil && ctx.Err() == nil && !errors.As(err, new(run.InputError)) && variant == run.AsGiven {
		t.err = err
	}
	for _, finding := range result.Findings {
		if finding.Signature == t.repro.Signature {
			t.repro.Finding = finding
		} else if t.Other != nil && variant == run.AsGiven {
			other := New(finding, s, t.Info)
			if len(s.From) == 0 {
				other.Private = t.repro.Private
			}
			t.Other(other)
		}
	}
	return result.Has(t.repro.Signature)
}

// needSeeds keeps a tie between nodes, which any change may tip, from passing for a need.
const needSeeds = 3

// needsOf takes each kind of thing out of a shrunk scenario, and lists those that its symptom goes away without.
func (t *trial) needsOf(ctx context.Context, s scenario.Scenario, tries int) []string {
	needed := slices.DeleteFunc(needs.Candidates(s, t.Info.PluginPackages), func(need string) bool {
		rest, _ := needs.Remove(s, need)
		for range max(tries, needSeeds) {
			if t.shows(ctx, rest, run.AsGiven) {
				return true
			}
			rest.Seed++
		}
		return false
	})
	if ctx.Err() != nil || t.err != nil || t.repro.Reproduced == 0 {
		return nil
	}
	return needed
}

// isOtherBug reports whether a candidate that shows the symptom does so for another cause than the repro.
func (t *trial) isOtherBug(ctx context.Context, s scenario.Scenario) bool {
	hit := New(t.repro.Finding, s, t.Info)
	entry, _, err := t.match(ctx, hit, t.avoid)
	if entry == nil && err == nil {
		hit, err = t.Excuse(ctx, hit)
	}
	if ctx.Err() == nil {
		t.err = cmp.Or(t.err, err)
	}
	return entry != nil || err != nil || !ptr.Equal(hit.Excuse, t.repro.Excuse)
}
