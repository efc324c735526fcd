package campaign

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/output/ci"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
)

func (c *campaign) summarize(interrupted bool) report.Summary {
	s, hello := c.summary, c.hello
	s.Target, s.TargetVersion, s.Seed, s.Shard = hello.Info.Name, hello.Info.Version, c.options.Seed, c.options.Shard
	s.Race, s.LockControl, s.NoLockControl, s.Interrupted = hello.Race, hello.Locks, c.built.NoLocks, interrupted
	s.Binds, s.Evictions, s.Corpus = s.Counts["binds"], s.Counts["evictions"], c.corpusFromOut()
	s.Searches = []report.Search{{Seed: s.Seed, Shard: s.Shard, Input: c.input}}
	s.Setup = &report.Setup{
		Required: c.Only, Plugins: slices.Sorted(slices.Values(hello.Info.Plugins)), Defects: slices.Sorted(slices.Values(c.Defects)), FeatureGates: c.FeatureGates,
	}
	if hello.Info.Config != "" {
		s.Setup.Config = digest(hello.Info.Config)
	}
	s.Coverage = c.coverage()
	for _, rule := range hello.Rules {
		if !s.Checked(rule.Name) {
			s.NotChecked = append(s.NotChecked, rule.Name)
		}
	}
	for _, f := range c.findings {
		if f.hits > 0 {
			s.Findings = append(s.Findings, f.entry())
		} else {
			s.FoundWhileShrinking = append(s.FoundWhileShrinking, f.entry())
		}
	}
	if c.mirror != nil {
		s.Baseline = strings.TrimSpace(c.mirror.hello.Info.Name + " " + c.mirror.hello.Info.Version)
		for _, f := range c.mirror.fresh() {
			// One that does not repeat on the baseline says nothing about the change.
			if f.Reproduced > 0 {
				s.Fixed = append(s.Fixed, f.entry())
			}
		}
	}
	for _, entry := range c.usersKnown {
		matched := slices.ContainsFunc(c.findings, func(f *tracked) bool { return f.Excuse != nil && entry.Covers(f.Signature) })
		if rule, _, _ := strings.Cut(entry.String(), ": "); !matched && c.mirror == nil && !slices.Contains(s.NotChecked, rule) {
			s.StaleKnown = append(s.StaleKnown, entry.String())
		}
	}
	if len(c.fresh()) == 0 {
		s.ProvedNothing = c.provedNothing(s)
	}
	return s
}

// digest tells inputs apart without giving them away.
func digest(inputs ...any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(inputs) // They have come from JSON or YAML.
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

func (c *campaign) provedNothing(s report.Summary) string {
	reason := s.Stats.ProvedNothing(c.hello.Info.Plugins)
	if c.options.Steps == 0 && c.hello.Objects > 0 && len(s.Pending) == 0 {
		// The starting state alone was asked for, and it has no pod to place.
		reason = ""
	}
	switch {
	case c.err != nil:
		// The error may quote the user's files, so it goes to the console alone.
		return "the harness failed"
	case s.Scenarios == 0:
		return "no scenario ran"
	case reason != "":
		return reason
	case s.Counts[run.Hangs] > 0:
		return fmt.Sprintf("the scheduler stopped answering in %d of %d scenarios, and no rule can judge a binary that hangs", s.Counts[run.Hangs], s.Scenarios)
	case len(s.NotChecked) == len(c.hello.Rules):
		return "none of the chosen rules could be checked"
	case s.Unjudged()*2 > s.Scenarios:
		return "most scenarios were inconclusive or cut short, for the reasons that are counted above"
	case c.around != nil:
		return cmp.Or(c.unprovable(*c.around, s.NotChecked), s.Unchecked())
	}
	return s.Unchecked()
}

// corpusFromOut returns the corpus folder as seen from the output folder.
func (c *campaign) corpusFromOut() string {
	if c.options.Corpus == "" {
		return ""
	}
	corpus, _ := filepath.Abs(c.options.Corpus) // It has worked before.
	out, _ := filepath.Abs(c.options.Out)
	if relative, err := filepath.Rel(out, corpus); err == nil {
		return relative
	}
	return corpus
}

func (c *campaign) conclude(summary report.Summary) error {
	for _, f := range c.fresh() {
		c.console.print(c.text(f, false) + "\n")
	}
	for _, line := range summary.Pending.Unbound() {
		c.console.print(report.Printable(line) + "\n")
	}
	c.console.print(summary.Text())
	if c.around != nil && c.around.Finding != "" && summary.Shortfall() == "" {
		c.console.print(report.Printable(c.aroundVerdict(summary)) + "\n")
	}
	c.fail(ci.Publish(summary, c.options.Out))
	if c.err != nil && len(c.fresh()) == 0 {
		return c.err
	} else if c.err != nil {
		c.console.warn(c.err.Error())
	}
	return Verdict(summary)
}

func (c *campaign) aroundVerdict(summary report.Summary) string {
	for _, f := range c.fresh() {
		if c.sought.Covers(f.Signature) {
			return fmt.Sprintf("the window is still open: %d of %d scenarios near the repro show its finding", f.hits, summary.Scenarios)
		}
	}
	if len(c.fresh()) > 0 {
		return "the repro's own signature did not come back, but other findings near it did: the window may have moved"
	}
	return fmt.Sprintf("the repro's finding did not come back in %d scenarios near it, in which %d pauses fired", summary.Scenarios, summary.Counts["pauses"])
}

// Verdict returns nil for a pass, ErrFound, or why the run is neither.
func Verdict(summary report.Summary) error {
	switch {
	case len(summary.New()) > 0:
		return ErrFound
	case summary.ProvedNothing != "":
		return errors.New("this run proved nothing: " + summary.ProvedNothing)
	case summary.Interrupted:
		return errors.New("this run was interrupted, so it is no pass")
	}
	return nil
}
