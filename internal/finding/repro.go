// Package finding turns a scenario that broke a rule into an identified repro. By running variants of
// it, it tells whether the bug is known, whose it is, and what it needs, and makes it as small as it goes.
package finding

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/judge"
)

// Repro is a finding and a scenario that shows it.
type Repro struct {
	judge.Finding
	Scenario scenario.Scenario
	// Needs lists what the finding goes away without. It is empty until that has been worked out.
	Needs []string
	// Excuse is nil for a finding that fails the run.
	Excuse *Excuse
	// ShrunkFrom is the size of the scenario as it was found, or 0 if it still is.
	ShrunkFrom int
	// Original is that scenario, if it may be written.
	Original *scenario.Scenario
	// Reproduced counts the runs that showed the finding, out of Attempts.
	Reproduced, Attempts int
	// WithoutPlugins says whether it also happens without the user's plugins. It is
	// nil if there are none, or that was not tried.
	WithoutPlugins *bool
	// Private holds the user's own texts, while the scenario has objects of theirs that shrinking
	// has not shown to be needed. Such a scenario is never written.
	Private map[string]string
}

// Identity returns the whole signature: the symptom and its needs.
func (r Repro) Identity() signature.Signature {
	return signature.Signature{Symptom: r.Signature, Needs: r.Needs}
}

func (r Repro) needing(needs []string) Repro {
	r.Needs = needs
	r.Scenario.Finding = r.Identity().String()
	return r
}

// Unshrunk reports whether the repro rests on more of the user's starting state than it needs.
func (r Repro) Unshrunk() bool { return len(r.Scenario.From) > 0 || r.Private != nil }

// Public returns the repro as it may be written. The words of a finding name objects.
func (r Repro) Public() Repro {
	if r.Unshrunk() {
		r.Message, r.Detail = "it has not been shrunk, so only a replay names its objects", ""
	}
	if r.Private != nil {
		r.Scenario.Start, r.Scenario.Steps = nil, nil
	}
	return r
}

// New returns the repro of a finding, with the scenario marked with all that a
// replay needs.
func New(finding judge.Finding, s scenario.Scenario, info target.Info) Repro {
	s.Target, s.TargetVersion, s.Finding = info.Name, info.Version, finding.Signature
	s.NeedsRace, s.NeedsLocks = finding.Rule == "no-data-race", slices.ContainsFunc(s.Steps, pausesAtLock)
	return Repro{Finding: finding, Scenario: s}
}

var lockPoint = regexp.MustCompile(`^((Try)?R?(Lock|Unlock)|Cond\.Wait) in `)

func pausesAtLock(step scenario.Step) bool {
	return step.Pause != nil && lockPoint.MatchString(step.Pause.At)
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// Name returns a file name that is the same for the same signature.
func (r Repro) Name() string {
	rule := unsafeInName.ReplaceAllString(r.Rule, "-")
	return fmt.Sprintf("%.40s-%.3x", rule, sha256.Sum256([]byte(r.Identity().String())))
}

// Compare orders repros from the best: the shrunk, then the surest, and then the smallest.
func Compare(a, b Repro) int {
	rate := func(r Repro) float64 { return float64(r.Reproduced) / float64(max(r.Attempts, 1)) }
	switch {
	case a.Unshrunk() && !b.Unshrunk():
		return 1
	case b.Unshrunk() && !a.Unshrunk():
		return -1
	}
	return cmp.Or(cmp.Compare(rate(b), rate(a)), cmp.Compare(a.Scenario.Size(), b.Scenario.Size()))
}
