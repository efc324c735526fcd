package campaign

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// A campaign against a baseline has a mirror: the same campaign with the two builds swapped. What is
// new to the mirror is what the change has fixed.

// mirrorEvery gives a fifth of the time to that, which only informs.
const mirrorEvery = 4

// startBaseline builds the baseline, and makes each build the other's.
func (o Search) startBaseline(ctx context.Context, r *running, setup search.Setup) (_ *running, err error) {
	common := o.Common
	if ref, ok := strings.CutPrefix(o.Baseline, "git:"); ok {
		var remove func()
		phase := r.console.phase("checking out "+ref, nil)
		common.Package, remove, err = o.AtRevision(ctx, ref)
		if phase.end(); err != nil {
			return nil, fmt.Errorf("--baseline: %w", err)
		}
		r.cleanUp = remove
	} else {
		common.Dir, common.Modfile = o.Baseline, ""
	}
	common.Keep = ""
	base, err := common.start(ctx, r.console, setup, o.Workers)
	if err != nil {
		// Whatever is wrong with it, the change has not been checked.
		return nil, errors.New("the baseline cannot be run: " + err.Error())
	}
	if ours, theirs := r.hello, base.hello; ours.Info.Name != theirs.Info.Name {
		base.close()
		return nil, badInput("--baseline: it is %s, but the PACKAGE is %s", theirs.Info.Name, ours.Info.Name)
	}
	r.baseline, base.baseline = base, r
	return base, nil
}

// tryKnownBugsOnBoth comes before the search, and on top of its duration.
func (c *campaign) tryKnownBugsOnBoth(ctx context.Context) {
	defer c.console.phase("replaying the known bugs", nil).end()
	c.eachWorker(func(w int) {
		c.tryKnownBugs(ctx, w)
		c.mirror.tryKnownBugs(ctx, w)
	})
	for _, f := range slices.Concat(c.findings, c.mirror.findings) {
		f.firstSeen = 0
	}
	c.began = time.Now()
	c.mirror.began = c.began
}

// tryKnownBugs runs the repros of the scheduler's real bugs as scenarios of the campaign. A search takes
// minutes to find some of them, and a change may well fix one or bring one back.
func (c *campaign) tryKnownBugs(ctx context.Context, w int) {
	in := c.investigator(w)
	for i, entry := range corpus.Bugs(c.hello.Info.Name) {
		s := entry.Scenario
		if i%len(c.workers) != w || !maps.Equal(s.FeatureGates, c.FeatureGates) || in.Build.Lacks(s, in.Info) != "" || ctx.Err() != nil {
			continue
		}
		result, err := in.Run(ctx, s, run.AsGiven)
		if !errors.As(err, new(run.InputError)) {
			c.fail(err)
		}
		for _, f := range result.Findings {
			c.sort(ctx, in, finding.New(f, s, in.Info), 1)
		}
	}
}

// excuseFlakes settles the findings that no experiment could, since they seldom repeat on either build.
// Such a one is not the change's if the baseline has shown its symptom at all.
func (c *campaign) excuseFlakes(other *campaign) {
	for _, f := range c.fresh() {
		shared := func(g *tracked) bool {
			return g.Signature == f.Signature && g.Excuse != nil && g.Excuse.Kind == finding.Before
		}
		onBaseline := slices.ContainsFunc(c.findings, shared) || slices.ContainsFunc(other.findings, func(g *tracked) bool { return g.Signature == f.Signature })
		if f.Reproduced*rareBelow < f.Attempts && onBaseline {
			f.Excuse = &finding.Excuse{Kind: finding.Before, Reason: "it seldom repeats, and the baseline has its symptom too"}
			c.failLocked(c.save(f))
		}
	}
}

// rareBelow says that the 17 runs of a search around a repro may well miss one that fails once in five.
const rareBelow = 5
