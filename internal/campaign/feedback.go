package campaign

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/schedshake/schedshake/internal/coverage"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/search"
)

// makePool comes before the search, and on top of its duration.
func (c *campaign) makePool(ctx context.Context, setup search.Setup) {
	var blocks coverage.Profile
	if len(c.built.Sources) > 0 {
		var err error
		blocks, err = c.workers[0].Blocks(ctx)
		c.fail(err)
	}
	areas := make([]search.Area, len(blocks))
	for i, block := range blocks {
		if c.built.Sources[block.Package()].Users {
			areas[i] = search.Users
		}
	}
	if c.baseline != nil {
		c.changed = c.built.Changed(blocks, c.baseline.built)
	}
	for _, number := range c.changed {
		areas[number] = search.Changed
	}
	if c.pool, c.began = search.NewPool(setup, blocks, areas), time.Now(); c.around == nil && !c.isMirror {
		c.pool.Resume(c.options.resumed)
	}
}

// corpusInterval is as much of a search as a kill can lose. Of a shorter search, it loses half at most.
const corpusInterval = time.Minute

func (c *campaign) saveCorpus() {
	if c.options.Corpus == "" {
		return
	}
	if err := c.pool.Save(c.options.Corpus); err != nil {
		c.console.warn("--corpus: " + err.Error())
	}
}

// coverage returns nil for a build that has no counters.
func (c *campaign) coverage() *report.Coverage {
	profile := c.pool.Profile()
	if len(profile) == 0 {
		return nil
	}
	measured := &report.Coverage{Plugins: map[string]coverage.Share{}}
	for _, pkg := range profile.Packages() {
		if c.built.Sources[pkg].Plugin && !coverage.Within(pkg, slices.Collect(maps.Keys(measured.Plugins))) {
			measured.Plugins[pkg] = coverage.Share{}
		}
	}
	for _, number := range c.changed {
		measured.UnreachedChanges = append(measured.UnreachedChanges, profile[number].Span())
	}
	measured.ChangedBlocks = len(c.changed)
	measured.Measure(profile)
	return measured
}
