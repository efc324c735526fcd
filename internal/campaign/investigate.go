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
	"github.com/schedshake/schedshake/internal/worker"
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
func (c *campaign) confirmStalls(ctx context.Context, w *worker.Client) {
	for {
		f := c.take(func(f *tracked) bool { return f.unconfirmed })
		if f == nil {
			return
		}
		w.Close()
		confirmed := false
		for try := 0; try < stallTries && !confirmed; try++ {
			result, err := w.Run(ctx, f.Scenario, false)
			// Without an answer, the finding stands.
			confirmed = err != nil || slices.ContainsFunc(result.Findings, func(other judge.Finding) bool { return other.Rule == f.Rule })
		}
		c.mu.Lock()
		if f.unconfirmed, f.taken = false, false; !confirmed {
			c.findings = slices.DeleteFunc(c.findings, func(other *tracked) bool { return other == f })
			c.summary.Count("stalls that did not repeat", 1)
			c.discard(f)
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
	done := 0
	phase := c.console.phase("shrinking", func() string {
		c.mu.Lock()
		defer c.mu.Unlock()
		return fmt.Sprintf("%d of %d findings", done, len(c.fresh()))
	})
	defer phase.end()
	c.eachWorker(func(w *worker.Client) {
		investigator := c.investigator(w)
		investigator.Other = func(other finding.Repro) { c.record(other, 0, true) }
		for ctx.Err() == nil {
			c.confirmStalls(ctx, w)
			f := c.take(func(f *tracked) bool { return f.known == nil && !f.unconfirmed })
			if f == nil {
				return
			}
			c.minimize(ctx, investigator, f)
			c.mu.Lock()
			done++
			c.mu.Unlock()
		}
	})
}

// laterHitsTime is how long a finding may have taken for its next hit to be shrunk too.
const laterHitsTime = 4 * time.Second

func (c *campaign) minimize(ctx context.Context, investigator finding.Investigator, f *tracked) {
	var repros []finding.Repro
	start := time.Now()
	for _, candidate := range f.candidates {
		if len(repros) > 0 && repros[0].Reproduced > 0 && time.Since(start) > laterHitsTime || ctx.Err() != nil {
			break
		}
		repro, err := investigator.Minimize(ctx, candidate)
		c.fail(err)
		repros = append(repros, repro)
		slices.SortStableFunc(repros, finding.Compare)
	}
	if len(repros) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	f.Repro = repros[0]
	c.failLocked(c.save(f))
	shapes := []string{f.Shape()}
	for _, other := range repros[1:] {
		if other.Reproduced > 0 && !other.Unshrunk() && !slices.Contains(shapes, other.Shape()) {
			shapes = append(shapes, other.Shape())
			f.variants = append(f.variants, filepath.Join(f.dir, fmt.Sprintf("variant-%d.yaml", len(f.variants)+1)))
			c.failLocked(corpus.Save(filepath.Join(c.options.Out, f.variants[len(f.variants)-1]), other.Scenario))
		}
	}
}
