package campaign

import (
	"context"
	"time"

	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
)

// listener hears one batch. It implements worker.Listener.
type listener struct {
	*campaign
	finding.Investigator
	// doubtful holds the hits that need an experiment, for which the worker is free only after the batch.
	doubtful []finding.Repro
}

func (l *listener) Started(steps int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.summary.Scenarios++
	l.summary.Steps += steps
}

func (l *listener) Judged(independent bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if independent {
		l.summary.Independent++
	}
}

func (l *listener) Exercised(stats run.Stats) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.around != nil {
		// A repro's pods are there for its finding, which may be that one is bound.
		stats.Pending = nil
	}
	l.summary.Add(stats)
}

func (l *listener) Found(found worker.Found) {
	if hit := finding.New(found.Finding, *found.Scenario, l.hello.Info); l.MayExcuse(found.Finding) {
		l.doubtful = append(l.doubtful, hit)
	} else {
		l.record(hit, 1)
	}
}

// searchBatch has one worker run a batch, and then tell of each hit whether it is new.
func (c *campaign) searchBatch(ctx context.Context, w int, batch worker.Batch) {
	l := &listener{campaign: c, Investigator: c.investigator(w)}
	c.fail(c.workers[w].Search(ctx, batch, c.pool, l))
	start := time.Now()
	for _, hit := range l.doubtful {
		c.sort(ctx, l.Investigator, hit, 1)
	}
	c.mu.Lock()
	c.summary.IdentifyingSeconds += time.Since(start).Seconds() / float64(len(c.workers))
	c.mu.Unlock()
	c.confirmStalls(ctx, w)
}

// sort records a hit as new or as known. One whose experiments are interrupted is neither.
func (c *campaign) sort(ctx context.Context, in finding.Investigator, hit finding.Repro, hits int) {
	hit, err := in.Excuse(ctx, hit)
	if err == nil && hit.Excuse == nil && in.MayReconsider(hit.Finding) && c.wantsSecondLook(hit) {
		hit, err = c.reconsider(ctx, in, hit)
	}
	if c.fail(err); err == nil && ctx.Err() == nil && (hit.Excuse == nil || hit.Excuse.Kind != finding.Passing) {
		c.record(hit, hits)
	}
}

// wantsSecondLook is true until a hit of the symptom has proved new. Later ones wait for the end of the search.
func (c *campaign) wantsSecondLook(hit finding.Repro) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.proved[hit.Signature]
}

// reconsider returns the hit with an Excuse if a closer look gives one, and else its repro.
func (c *campaign) reconsider(ctx context.Context, in finding.Investigator, hit finding.Repro) (finding.Repro, error) {
	// Unless the verdict ends the search, it only decides what the console says until then.
	in.Other, in.Hurried = nil, !c.options.FailFast
	looked, err := in.Reconsider(ctx, hit)
	if err != nil || looked.Excuse != nil {
		return looked, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.proved[hit.Signature] = c.proved[hit.Signature] || looked.Reproduced > 0
	return looked, nil
}
