package merge

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
)

// Comparison sets the findings of a run against those of an earlier one.
type Comparison struct {
	Base, Next        report.Summary
	New, Gone, Common []Pair
}

// Pair is one signature in both runs. The side that lacks it is zero.
type Pair struct{ Base, Next report.Finding }

// Compare pairs the findings of the runs in two folders.
func Compare(baseDir, nextDir string) (Comparison, error) {
	base, errBase := report.ReadSummary(baseDir)
	next, errNext := report.ReadSummary(nextDir)
	if err := errors.Join(errBase, errNext); err != nil {
		return Comparison{}, run.InputError{Cause: err}
	}
	if err := checkComparable(part{baseDir, base}, part{nextDir, next}); err != nil {
		return Comparison{}, run.InputError{Cause: err}
	}
	c := Comparison{Base: base, Next: next}
	for _, f := range next.All() {
		if earlier, ok := counterpart(base.All(), f, func(other report.Finding) bool { return isSameBug(other, f) }); ok {
			c.Common = append(c.Common, Pair{earlier, f})
		} else {
			c.New = append(c.New, Pair{Next: f})
		}
	}
	for _, f := range base.All() {
		if !slices.ContainsFunc(next.All(), func(other report.Finding) bool { return isSameBug(f, other) }) {
			c.Gone = append(c.Gone, Pair{Base: f})
		}
	}
	return c, nil
}

// counterpart prefers a finding with the very same signature.
func counterpart(all []report.Finding, f report.Finding, same func(report.Finding) bool) (report.Finding, bool) {
	all = slices.DeleteFunc(all, func(other report.Finding) bool { return !same(other) })
	if len(all) == 0 {
		return report.Finding{}, false
	}
	return all[max(0, slices.IndexFunc(all, func(other report.Finding) bool { return other.Signature == f.Signature }))], true
}

// isSameBug allows for one run having met a plainer form of a bug than the other. But a new finding is no
// known one that needs more, nor one that was known by an experiment which it has failed.
func isSameBug(base, next report.Finding) bool {
	earlier, later := signature.Parse(base.Signature), signature.Parse(next.Signature)
	if base.Known && !next.Known {
		return (base.KnownAs == finding.Listed || base.KnownAs == "") && earlier.Includes(later)
	}
	return earlier.Includes(later) || later.Includes(earlier)
}

// Regressed reports whether there is a new finding that is not known.
func (c Comparison) Regressed() bool {
	return slices.ContainsFunc(c.New, func(p Pair) bool { return !p.Next.Known })
}

// Text lists the findings with their hits, and says how much each absence means.
func (c Comparison) Text() string {
	var out strings.Builder
	line := func(format string, args ...any) {
		out.WriteString(report.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	line("base: %d scenarios of %s", c.Base.Scenarios, c.Base.Scheduler())
	line("next: %d scenarios of %s", c.Next.Scenarios, c.Next.Scheduler())
	for _, group := range []struct {
		name  string
		pairs []Pair
	}{{"new", c.New}, {"gone", c.Gone}, {"common", c.Common}} {
		line("%s: %d", group.name, len(group.pairs))
		for _, p := range group.pairs {
			f, note := p.Next, ""
			switch {
			case p.Next.Signature == "":
				f, note = p.Base, absence(p.Base, c.Base, c.Next, "next")
			case p.Base.Signature == "":
				note = absence(p.Next, c.Next, c.Base, "base")
			}
			if f.Known {
				f.Signature += " (known)"
			}
			if line("  %5d -> %-5d %s", p.Base.Hits, p.Next.Hits, f.Signature); note != "" {
				line("%17s%s", "", note)
			}
		}
	}
	return out.String()
}

// absence says how likely a run was to miss what the other found, if both have the bug.
func absence(f report.Finding, with, without report.Summary, name string) string {
	switch {
	case slices.Contains(without.NotChecked, f.Rule):
		return "the " + name + " run did not check " + f.Rule + ", so this means nothing"
	case without.ProvedNothing != "":
		return "the " + name + " run proved nothing, so this means nothing"
	}
	// Related scenarios fail together, so count a whole family of hits as one.
	hits := math.Ceil(float64(f.Hits) * float64(with.Independent) / float64(max(with.Scenarios, 1)))
	chance := math.Pow(float64(with.Scenarios)/float64(max(with.Scenarios+without.Scenarios, 1)), hits)
	if chance < 0.001 {
		return "the chance that the " + name + " run missed it by luck is under 0.1%"
	}
	return fmt.Sprintf("the chance that the %s run missed it by luck is up to %.3g%%", name, 100*chance)
}
