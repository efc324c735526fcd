// Package finding turns a scenario that broke a rule into a repro: as small as it
// goes, with a measure of how surely it fails.
package finding

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding/shrink"
	"github.com/schedshake/schedshake/internal/format/private"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// Repro is a finding and a scenario that shows it.
type Repro struct {
	judge.Finding
	Scenario scenario.Scenario
	// ShrunkFrom is the size of the scenario as it was found, or 0 if it still is.
	ShrunkFrom int
	// Reproduced counts the runs that showed the finding, out of Attempts.
	Reproduced, Attempts int
	// WithoutPlugins says whether it also happens without the user's plugins. It is
	// nil if there are none, or that was not tried.
	WithoutPlugins *bool
	// Private holds the user's own texts, while the scenario has objects of theirs that shrinking
	// has not shown to be needed. Such a scenario is never written.
	Private map[string]string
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
	return fmt.Sprintf("%.40s-%.3x", rule, sha256.Sum256([]byte(r.Signature)))
}

// Investigator runs scenarios to make repros.
type Investigator struct {
	Info target.Info
	Run  func(ctx context.Context, s scenario.Scenario, withoutPlugins bool) (run.Result, error)
	// Resolve returns a scenario with the objects that it refers to.
	Resolve func(context.Context, scenario.Scenario) (scenario.Scenario, error)
	// Other, if set, hears of each different finding that shrinking meets.
	Other func(Repro)
	// Slowdown, if set, multiplies the real time that a finding may cost.
	Slowdown int
}

func (in Investigator) budget(d time.Duration) time.Duration {
	return d * time.Duration(max(in.Slowdown, 1))
}

const (
	// A scenario takes milliseconds, but one that spins takes seconds. These bound
	// the real time that one finding may cost.
	shrinkTime  = 45 * time.Second
	measureTime = 10 * time.Second
	// Each run of a whole cluster takes seconds too.
	shrinkTimePerObject = 50 * time.Millisecond
	// measureRuns is how often the final repro is run.
	measureRuns = 20
	// A failure that rests on one toss of a coin passes for steady once in 65,536 times.
	steadyRuns = 16
	steadyTime = 3 * time.Second
	// A failure that shows in none of this many runs is left as it is.
	patience = 40
	// maxTries bounds the runs of one candidate, for a flaky failure.
	maxTries = 12
)

// Minimize shrinks a repro and measures it. If the context ends, it returns the
// best so far.
func (in Investigator) Minimize(ctx context.Context, repro Repro) (Repro, error) {
	t := &trial{Investigator: in, repro: repro}
	hits, runs := t.measure(ctx, patience, 3)
	if hits == 0 {
		t.repro.Attempts = runs
		return t.repro, t.err
	}
	tries := 1
	if hits < runs {
		// Enough that a candidate which fails as often is missed one time in twenty.
		tries = min(maxTries, int(math.Ceil(math.Log(0.05)/math.Log(1-float64(hits)/float64(runs)))))
	}
	found := t.repro
	found.Reproduced, found.Attempts = hits, runs
	whole, err := in.Resolve(ctx, repro.Scenario)
	if err != nil {
		return found, err
	}
	if len(repro.Scenario.From) > 0 {
		t.repro.Private = private.Texts(whole.Start[:len(whole.Start)-len(repro.Scenario.Start)])
	}
	t.deadline = time.Now().Add(in.budget(shrinkTime) + time.Duration(len(whole.Start))*shrinkTimePerObject)
	path := []scenario.Scenario{whole}
	small := shrink.Shrink(whole, t.repro.Private, func(candidate scenario.Scenario) bool {
		for try := 0; try < tries && time.Now().Before(t.deadline); try++ {
			if t.shows(ctx, candidate, false) {
				path = append(path, candidate)
				return true
			}
		}
		return false
	})
	if repro.Unshrunk() && (ctx.Err() != nil || t.err != nil || time.Now().After(t.deadline)) {
		// What is left has not all been shown to be needed.
		return found, t.err
	}
	if tries == 1 && !t.steady(ctx, small) && t.steady(ctx, repro.Scenario) {
		// Shrinking has left something to chance, such as a tie between two nodes. Go on from
		// before that, and accept only what fails every time.
		lost := sort.Search(len(path)-1, func(i int) bool { return i > 0 && !t.steady(ctx, path[i]) })
		steady := shrink.Shrink(path[max(lost-1, 0)], t.repro.Private, func(candidate scenario.Scenario) bool { return t.steady(ctx, candidate) })
		if time.Now().Before(t.deadline) && ctx.Err() == nil && t.err == nil {
			small = steady
		}
	}
	// The last run that showed it may have been of a larger scenario, and its words name other objects.
	finding, texts := t.repro.Finding, t.repro.Private
	if texts != nil {
		finding.Message, finding.Detail = "it did not show again once it was shrunk", ""
	}
	t.repro = New(finding, small, in.Info)
	t.repro.ShrunkFrom = whole.Size()
	t.repro.Private = texts // Another finding may need less.
	t.repro.Reproduced, t.repro.Attempts = t.measure(ctx, measureRuns, measureRuns)
	t.repro.Private = nil
	if len(in.Info.Plugins) > 0 && ctx.Err() == nil {
		finding, without := t.repro.Finding, false
		for try := 0; try < tries && !without; try++ {
			without = t.shows(ctx, small, true)
		}
		t.repro.Finding, t.repro.WithoutPlugins = finding, &without
	}
	return t.repro, t.err
}

type trial struct {
	Investigator
	repro Repro
	// deadline ends the shrinking.
	deadline time.Time
	err      error
}

// steady reports whether a scenario fails whatever the scheduler's random choices. Under
// lock control those follow the seed, so each run has another.
func (t *trial) steady(ctx context.Context, s scenario.Scenario) bool {
	for start, run := time.Now(), 0; run < steadyRuns && time.Since(start) < steadyTime; run, s.Seed = run+1, s.Seed+1 {
		if time.Now().After(t.deadline) || !t.shows(ctx, s, false) {
			return false
		}
	}
	return true
}

// measure runs the repro until it has enough hits or runs, or time is up.
func (t *trial) measure(ctx context.Context, maxRuns, maxHits int) (hits, runs int) {
	for start := time.Now(); runs < maxRuns && hits < maxHits && (runs < 2 || time.Since(start) < t.budget(measureTime)); runs++ {
		if t.shows(ctx, t.repro.Scenario, false) {
			hits++
		} else if ctx.Err() != nil || t.err != nil {
			break
		}
	}
	return hits, runs
}

func (t *trial) shows(ctx context.Context, s scenario.Scenario, withoutPlugins bool) bool {
	if ctx.Err() != nil || t.err != nil {
		return false
	}
	result, err := t.Run(ctx, s, withoutPlugins)
	// Shrinking may well make a starting state that the API refuses.
	if err != nil && ctx.Err() == nil && !errors.As(err, new(run.InputError)) && !withoutPlugins {
		t.err = err
	}
	for _, finding := range result.Findings {
		if finding.Signature == t.repro.Signature {
			t.repro.Finding = finding
		} else if t.Other != nil && !withoutPlugins {
			other := New(finding, s, t.Info)
			if len(s.From) == 0 {
				other.Private = t.repro.Private
			}
			t.Other(other)
		}
	}
	return result.Has(t.repro.Signature)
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

// Shape lists the kinds of step in the repro. Two repros of one shape are most likely
// one bug.
func (r Repro) Shape() string {
	var kinds []string
	for _, step := range r.Scenario.Steps {
		verb, _, _ := strings.Cut(step.String(), " ")
		subject, _ := step.Subject()
		kinds = append(kinds, verb+" "+subject.Kind)
	}
	slices.Sort(kinds)
	return strings.Join(slices.Compact(kinds), ",")
}
