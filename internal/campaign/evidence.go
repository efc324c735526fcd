package campaign

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/output/export"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/worker"
)

// document saves the evidence of each finding beside its repro.
func (c *campaign) document(ctx context.Context) {
	if len(c.findings) == 0 || ctx.Err() != nil {
		return
	}
	defer c.console.phase("collecting evidence", nil).end()
	waiting := make(chan *tracked, len(c.findings))
	for _, f := range c.findings {
		waiting <- f
	}
	close(waiting)
	c.eachWorker(func(w int) {
		for f := range waiting {
			// Evidence names every object of its run.
			if ctx.Err() == nil && !f.Unshrunk() {
				c.fail(c.saveEvidence(ctx, c.workers[w], f))
			}
		}
	})
}

func (c *campaign) saveEvidence(ctx context.Context, w *worker.Client, f *tracked) error {
	tries := 1
	if f.Reproduced > 0 {
		tries = min(traceTries, 3*f.Attempts/f.Reproduced)
	}
	trace, err := w.Trace(ctx, f.Scenario, tries)
	if err != nil {
		return err
	}
	if trace.Scenario = evidence.Digest(f.Scenario); trace.Finding == nil {
		trace.Gaps = slices.Insert(trace.Gaps, 0, "The finding did not show in this run of its repro.")
	}
	files, err := export.Files(f.Scenario, trace)
	if f.Detail != "" && err == nil {
		// Those of the hit itself, which a flaky race may not give again.
		files["stacks.txt"] = []byte(report.PrintableLines(f.Detail) + "\n")
	}
	for name, data := range files {
		err = errors.Join(err, atomicfile.Write(filepath.Join(c.options.Out, f.dir, name), data))
	}
	return err
}
