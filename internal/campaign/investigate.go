package campaign

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// take hands out a finding that no worker has begun on.
func (c *campaign) take(wanted func(*tracked) bool) *tracked {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, f := range c.findings {
		if !f.taken && wanted(f) {
			f.taken = true
			return f
		}
	}
	return nil
}

// stallTries is how many fresh runs a stall gets to show again.
const stallTries = 10

// confirmStalls runs each new stall again in a fresh process. One that never comes
// back was the machine's doing, or that of an earlier scenario's leftovers.
func (c *campaign) confirmStalls(ctx context.Context, index int) {
	w := c.workers[index]
	for {
		f := c.take(func(f *tracked) bool { return f.unconfirmed })
		if f == nil {
			return
		}
		w.Close()
		confirmed := false
		for try := 0; try < stallTries && !confirmed; try++ {
			result, err := w.Run(ctx, f.Scenario, run.AsGiven)
			// Without an answer, the finding stands.
			confirmed = err != nil || slices.ContainsFunc(result.Findings, func(other judge.Finding) bool { return other.Rule == f.Rule })
		}
		c.mu.Lock()
		if f.unconfirmed, f.taken = false, false; !confirmed {
			c.summary.Count("stalls that did not repeat", 1)
			c.drop(f)
			c.console.note("dropped, since it does not repeat: " + f.Signature)
		}
		c.mu.Unlock()
	}
}

// investigate shrinks each finding that is not known, those met on the way too.
func (c *campaign) investigate(ctx context.Context) {
	if len(c.fresh()) == 0 || ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if limit := c.options.ShrinkTime; limit > 0 {
		defer time.AfterFunc(limit, func() {
			c.console.note(fmt.Sprintf("shrinking has taken %v, and the findings that are left stay as they are", limit))
			cancel()
		}).Stop()
	}
	done := 0
	phase := c.console.phase("shrinking", func() string {
		c.mu.Lock()
		defer c.mu.Unlock()
		return fmt.Sprintf("%d of %d findings", done, len(c.fresh()))
	})
	defer phase.end()
	c.eachWorker(func(w int) {
		var met []finding.Repro
		in := c.investigator(w)
		in.Other = func(other finding.Repro) {
			// Shrinking meets the same one again and again.
			if !slices.ContainsFunc(met, func(earlier finding.Repro) bool { return earlier.Signature == other.Signature }) && !c.isMirror {
				met = append(met, other)
			}
		}
		for sorted := 0; ctx.Err() == nil; {
			c.confirmStalls(ctx, w)
			f := c.take(func(f *tracked) bool { return f.Excuse == nil && !f.unconfirmed })
			if f == nil {
				return
			}
			c.identify(ctx, in, f)
			for ; sorted < len(met); sorted++ {
				c.sort(ctx, in, met[sorted], 0)
			}
			c.mu.Lock()
			done++
			c.mu.Unlock()
		}
	})
}

// mostVariants is as many as anyone reads.
const mostVariants = 3

// identify puts a finding for each bug in place of a symptom's hits.
func (c *campaign) identify(ctx context.Context, in finding.Investigator, symptom *tracked) {
	bugs, err := in.Identify(ctx, symptom.candidates)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failLocked(err)
	// The hits that were not kept go with the first.
	bugs[0].Hits += symptom.hits - len(symptom.candidates)
	for i, bug := range bugs {
		f := symptom
		if i > 0 {
			f = &tracked{firstSeen: symptom.firstSeen, taken: true}
			c.findings = append(c.findings, f)
		}
		f.Repro, f.hits, f.candidates = bug.Repro, max(bug.Hits, min(symptom.hits, 1)), nil
		c.failLocked(c.save(f))
		others := slices.DeleteFunc(bug.Variants, func(other finding.Repro) bool { return slices.Equal(other.Needs, bug.Needs) })
		for _, other := range others[:min(len(others), mostVariants)] {
			f.variants = append(f.variants, filepath.Join(f.dir, fmt.Sprintf("variant-%d.yaml", len(f.variants)+1)))
			f.variantNeeds = append(f.variantNeeds, other.Needs)
			c.failLocked(corpus.Save(filepath.Join(c.options.Out, f.variants[len(f.variants)-1]), other.Scenario))
		}
	}
}
