package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/schedshake/schedshake/internal/report"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
	"github.com/schedshake/schedshake/invariants"
)

// Search holds the options of `stress run`.
type Search struct {
	Common
	// Duration and Scenarios bound the search. Zero means no bound.
	Duration  time.Duration
	Scenarios uint64
	Seed      uint64
	Workers   int
	Out       string
	FailFast  bool
	// Steps is the length of each scenario, or generate.AnyLength.
	Steps int
	From  []string
	// Around is a scenario file to search near, and Corpus a folder to resume from.
	Around, Corpus string
	Blind          bool
}

// setup reads the files that the options name.
func (o *Search) setup(in *input, console *Console) (setup worker.Setup, err error) {
	setup = worker.Setup{Steps: o.Steps, Seed: o.Seed, Blind: o.Blind}
	if setup.Start, err = in.manifests(o.From, o.Target, console); err != nil {
		return setup, err
	}
	if o.Around != "" {
		around, err := in.scenario(o.Around, o.Target)
		if err != nil {
			return setup, err
		}
		o.adopt(&around)
		setup.Around = &around
	}
	if o.Corpus != "" {
		if setup.Corpus, err = filepath.Abs(o.Corpus); err == nil {
			err = os.MkdirAll(setup.Corpus, 0o777)
		}
		if err != nil {
			return setup, badInput("--corpus: %w", err)
		}
	}
	return setup, nil
}

// batchSize keeps a batch to a fraction of a second, which is how long a campaign
// takes to stop.
const batchSize = 8 * worker.FamilySize

// campaign is one search. It implements worker.Listener.
type campaign struct {
	*rig
	options Search
	began   time.Time

	mu       sync.Mutex
	next     uint64
	stopping bool
	summary  report.Summary
	findings []*finding
	// err is the first failure of the harness.
	err error
}

// Run searches, shrinks what it finds, and writes the summary. If the context ends,
// it saves what it has.
func Run(ctx context.Context, o Search, console *Console) error {
	var in input
	setup, err := o.setup(&in, console)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(o.Out, 0o777); err != nil {
		return badInput("--out: %w", err)
	}
	r, err := o.start(ctx, console, setup, o.Workers)
	if ctx.Err() != nil && err != nil {
		reason := "interrupted before the search began"
		return errors.Join(errors.New(reason), report.Summary{Seed: o.Seed, Interrupted: true, ProvedNothing: reason}.Write(o.Out))
	} else if err != nil {
		return in.explain(err)
	}
	defer r.close()

	c := &campaign{rig: r, options: o, began: time.Now()}
	c.search(ctx)
	if errors.As(c.err, new(run.InputError)) {
		return in.explain(c.err)
	}
	c.fold()
	// If we are killed while shrinking, the search is still on record.
	c.fail(c.summarize(ctx).Write(o.Out))
	c.investigate(ctx)
	summary := c.summarize(ctx)
	c.fail(summary.Write(o.Out))
	return c.conclude(summary)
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

func (c *campaign) eachWorker(do func(*worker.Client)) {
	var group sync.WaitGroup
	for _, w := range c.workers {
		group.Go(func() { do(w) })
	}
	group.Wait()
}

func (c *campaign) search(ctx context.Context) {
	phase := c.console.phase("searching", func() string {
		c.mu.Lock()
		defer c.mu.Unlock()
		fresh := len(c.fresh())
		return fmt.Sprintf("%d scenarios, %d binds, %d evictions, %d new findings, %d known",
			c.summary.Scenarios, c.summary.Counts["binds"], c.summary.Counts["evictions"], fresh, len(c.findings)-fresh)
	})
	defer phase.end()
	c.eachWorker(func(w *worker.Client) {
		for batch, ok := c.nextBatch(); ok && ctx.Err() == nil; batch, ok = c.nextBatch() {
			c.fail(w.Search(ctx, batch, c))
			c.confirmStalls(ctx, w)
		}
	})
	c.summary.ElapsedSeconds = time.Since(c.began).Seconds()
}

func (c *campaign) nextBatch() (worker.Batch, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	batch := worker.Batch{First: c.next, End: min(c.next+batchSize, cmp.Or(c.options.Scenarios, math.MaxUint64))}
	if c.options.Duration > 0 {
		batch.Deadline = c.began.Add(c.options.Duration)
	}
	c.next = batch.End
	found := c.options.FailFast && slices.ContainsFunc(c.fresh(), func(f *finding) bool { return !f.unconfirmed })
	return batch, !c.stopping && !found && batch.First < batch.End && (batch.Deadline.IsZero() || time.Now().Before(batch.Deadline))
}

func (c *campaign) Started(steps int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.summary.Scenarios++
	c.summary.Steps += steps
}

func (c *campaign) Exercised(stats run.Stats) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.summary.Add(stats)
}

func (c *campaign) summarize(ctx context.Context) report.Summary {
	s, hello := c.summary, c.hello
	s.Target, s.TargetVersion, s.Seed = hello.Info.Name, hello.Info.Version, c.options.Seed
	s.Race, s.LockControl, s.NoLockControl, s.Interrupted = hello.Race, hello.Locks, c.noLocks, ctx.Err() != nil
	s.Binds, s.Evictions = s.Counts["binds"], s.Counts["evictions"]
	for _, rule := range hello.Rules {
		if tally := s.Verdicts[rule.Name]; tally == (invariants.Tally{Undecided: tally.Undecided}) {
			s.NotChecked = append(s.NotChecked, rule.Name)
		}
	}
	for _, f := range c.findings {
		s.Findings = append(s.Findings, f.entry())
	}
	if len(c.fresh()) == 0 {
		if s.ProvedNothing = s.Stats.ProvedNothing(hello.Info.Plugins); s.ProvedNothing == "" && len(s.NotChecked) == len(hello.Rules) {
			s.ProvedNothing = "none of the chosen rules could be checked"
		}
		if s.ProvedNothing == "" && s.Counts["inconclusive scenarios"]*2 > s.Scenarios {
			s.ProvedNothing = "most scenarios were inconclusive, since a goroutine slept while another waited on a mutex: use lock control"
		}
	}
	return s
}

func (c *campaign) conclude(summary report.Summary) error {
	for _, f := range c.fresh() {
		c.console.print(c.text(f) + "\n")
	}
	c.console.print(summary.Text())
	switch {
	case c.err != nil && len(c.fresh()) == 0:
		return c.err
	case c.err != nil:
		c.console.warn(c.err.Error())
	case summary.ProvedNothing != "":
		return errors.New("this run proved nothing: " + summary.ProvedNothing)
	}
	if len(c.fresh()) > 0 {
		return ErrFound
	}
	return nil
}
