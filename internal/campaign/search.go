package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/internal/worker"
)

// batchSize keeps a batch to a fraction of a second, which is how long a campaign
// takes to stop.
const batchSize = 8 * search.FamilySize

// campaign is one search.
type campaign struct {
	*running
	options Search
	// around is the repro that the search keeps near, if any.
	around *scenario.Scenario
	// input is a digest of what, beside the seed, decides the scenarios.
	input string
	began time.Time
	pool  *search.Pool
	// changed holds the numbers of the blocks that differ from the baseline's.
	changed []uint32
	// mirror is set in a campaign against a baseline, and isMirror in that mirror.
	mirror   *campaign
	isMirror bool

	mu sync.Mutex
	// batches counts those handed out.
	batches  uint64
	stopping bool
	summary  report.Summary
	findings []*tracked
	// proved holds the symptoms of which a hit has stayed new on a closer look.
	proved map[string]bool
	// err is the first failure of the harness.
	err error
}

// Run searches, shrinks what it finds, and writes the summary. If the context ends,
// it saves what it has.
func Run(ctx context.Context, o Search, console *Console) error {
	release, err := report.Claim(o.Out)
	if err != nil {
		return badInput("--out: %w", err)
	}
	defer release()
	var in input
	var r, base *running
	setup, err := o.setup(ctx, &in, console)
	if err == nil {
		r, err = o.start(ctx, console, setup, o.Workers)
	}
	if err == nil {
		defer r.close()
		if r.sought = soughtIn(setup.Around); o.Baseline != "" {
			base, err = o.startBaseline(ctx, r, setup)
		}
	}
	if ctx.Err() != nil && err != nil {
		reason := "interrupted before the search began"
		return errors.Join(errors.New(reason), report.Summary{Seed: o.Seed, Shard: o.Shard, Interrupted: true, ProvedNothing: reason}.Write(o.Out))
	} else if err != nil {
		return in.explain(err)
	}
	c := &campaign{running: r, options: o, around: setup.Around, input: digest(setup.Start, setup.Around, o.Steps, len(o.Without) > 0), began: time.Now(), proved: map[string]bool{}}
	if base != nil {
		defer base.close()
		c.mirror = &campaign{running: base, options: o, around: c.around, began: c.began, isMirror: true, proved: map[string]bool{}}
	}
	if c.makePool(ctx, setup); c.mirror != nil {
		c.mirror.makePool(ctx, setup)
		c.mirror.began = c.began
	}
	if c.mirror != nil && c.around == nil {
		c.tryKnownBugsOnBoth(ctx)
	}
	c.searchAll(ctx)
	c.saveCorpus()
	if errors.As(c.err, new(run.InputError)) {
		return in.explain(c.err)
	}
	// If we are killed while shrinking, the search is still on record.
	c.fail(errors.Join(c.summarize(true).Write(o.Out), report.WriteProfile(o.Out, c.pool.Profile())))
	if c.investigate(ctx); c.mirror != nil {
		c.mirror.investigate(ctx)
		c.excuseFlakes(c.mirror)
		c.mirror.excuseFlakes(c)
		c.fail(c.mirror.err)
	}
	c.document(ctx)
	summary := c.summarize(ctx.Err() != nil)
	c.fail(summary.Write(o.Out))
	return c.conclude(summary)
}

// soughtIn returns the finding of the repro that a search keeps near. A list that knows the bug must
// not hide that its fix has failed.
func soughtIn(around *scenario.Scenario) signature.Signature {
	if around == nil {
		return signature.Signature{}
	}
	return signature.Parse(around.Finding).AtAnyPause()
}

func (c *campaign) fail(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failLocked(err)
}

func (c *campaign) failLocked(err error) {
	if err != nil && c.err == nil && !errors.Is(err, context.Canceled) {
		c.err, c.stopping = err, true
	}
}

func (c *campaign) eachWorker(do func(index int)) {
	var group sync.WaitGroup
	for w := range c.workers {
		group.Go(func() { do(w) })
	}
	group.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, w := range c.workers {
		c.summary.Count("workers killed from outside", w.TakeKills())
	}
}

func (c *campaign) searchAll(ctx context.Context) {
	phase := c.console.phase("searching", func() string {
		c.mu.Lock()
		defer c.mu.Unlock()
		fresh := len(c.fresh())
		return fmt.Sprintf("%d scenarios, %d binds, %d evictions, %d new findings, %d known",
			c.summary.Scenarios, c.summary.Counts["binds"], c.summary.Counts["evictions"], fresh, len(c.findings)-fresh)
	})
	defer phase.end()
	c.eachWorker(func(w int) {
		saved := time.Now()
		for batch, ok := c.nextBatch(); ok && ctx.Err() == nil; batch, ok = c.nextBatch() {
			if c.searchBatch(ctx, w, batch); c.mirror != nil && batch.First/batchSize%mirrorEvery == 0 {
				c.mirror.searchBatch(ctx, w, batch)
			}
			if w == 0 && time.Since(saved) > min(corpusInterval, saved.Sub(c.began)) {
				c.saveCorpus()
				saved = time.Now()
			}
		}
	})
	c.summary.ElapsedSeconds = time.Since(c.began).Seconds()
}

func (c *campaign) nextBatch() (worker.Batch, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	first, size := c.batches*batchSize, uint64(batchSize)
	if c.isBinary() {
		// One scenario takes longer than a whole batch in virtual time.
		first, size = c.batches*search.FamilySize, search.FamilySize
	}
	if c.options.Shard.Of > 1 {
		// A family is the least that can be split off, and keeps small campaigns even.
		first, size = c.options.Shard.Nth(c.batches)*search.FamilySize, search.FamilySize
	}
	batch := worker.Batch{First: first, End: min(first+size, cmp.Or(c.options.Scenarios, math.MaxUint64))}
	if c.options.Duration > 0 {
		batch.Deadline = c.began.Add(c.options.Duration)
	}
	c.batches++
	found := c.options.FailFast && slices.ContainsFunc(c.fresh(), func(f *tracked) bool { return !f.unconfirmed && (c.mirror == nil || c.proved[f.Signature]) })
	return batch, !c.stopping && !found && batch.First < batch.End && (batch.Deadline.IsZero() || time.Now().Before(batch.Deadline))
}
