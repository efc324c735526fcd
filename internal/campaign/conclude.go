package campaign

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/ci"
	"github.com/schedshake/schedshake/internal/known"
	"github.com/schedshake/schedshake/internal/report"
	"github.com/schedshake/schedshake/internal/worker"
	"github.com/schedshake/schedshake/invariants"
)

func (c *campaign) summarize(interrupted bool) report.Summary {
	s, hello := c.summary, c.hello
	s.Target, s.TargetVersion, s.Seed, s.Shard = hello.Info.Name, hello.Info.Version, c.options.Seed, c.options.Shard
	s.Race, s.LockControl, s.NoLockControl, s.Interrupted = hello.Race, hello.Locks, c.noLocks, interrupted
	s.Binds, s.Evictions, s.Corpus = s.Counts["binds"], s.Counts["evictions"], c.corpusFromOut()
	if s.Independent = s.Scenarios; !hello.Unrelated {
		s.Independent = (s.Scenarios + worker.FamilySize - 1) / worker.FamilySize
	}
	for _, rule := range hello.Rules {
		if tally := s.Verdicts[rule.Name]; tally == (invariants.Tally{Undecided: tally.Undecided}) {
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
	for _, entry := range c.usersKnown {
		rule, _, _ := strings.Cut(entry.Signature, ": ")
		if !slices.Contains(s.NotChecked, rule) && !slices.ContainsFunc(c.findings, func(f *finding) bool { return entry.Covers(f.Signature) }) {
			s.StaleKnown = append(s.StaleKnown, entry.Signature)
		}
	}
	if len(c.fresh()) == 0 {
		s.ProvedNothing = c.provedNothing(s)
	}
	return s
}

func (c *campaign) provedNothing(s report.Summary) string {
	switch reason := s.Stats.ProvedNothing(c.hello.Info.Plugins); {
	case c.err != nil:
		return "the harness failed: " + c.err.Error()
	case s.Scenarios == 0:
		return "no scenario ran"
	case reason != "":
		return reason
	case len(s.NotChecked) == len(c.hello.Rules):
		return "none of the chosen rules could be checked"
	case s.Counts["inconclusive scenarios"]*2 > s.Scenarios:
		return "most scenarios were inconclusive, for the reasons that are counted above"
	case c.around != nil:
		return c.unprovable(*c.around, s.NotChecked)
	}
	return ""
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

// isAround reports whether a signature is that of the repro which the search is near.
func (c *campaign) isAround(signature string) bool {
	if c.around == nil {
		return false
	}
	plainest := func(s string) string { return append(known.Plainer(s), s)[0] }
	return plainest(signature) == plainest(c.around.Finding)
}

func (c *campaign) conclude(summary report.Summary) error {
	for _, f := range c.fresh() {
		c.console.print(c.text(f) + "\n")
	}
	c.console.print(summary.Text())
	if c.around != nil && c.around.Finding != "" && summary.ProvedNothing == "" {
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
	for _, f := range c.findings {
		if c.isAround(f.Signature) {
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
	}
	return nil
}
