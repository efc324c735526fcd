package finding

import (
	"context"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/finding/needs"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// Excuse says why a finding does not fail a run.
type Excuse struct {
	Kind ExcuseKind
	// Name and Link are those of a known entry.
	Name, Link, Reason string
}

// ExcuseKind is what summary.json calls known_as.
type ExcuseKind string

// The kinds.
const (
	Listed ExcuseKind = "listed"
	// Upstream is a bug of the released scheduler, and not of the user's plugins.
	Upstream ExcuseKind = "upstream"
	// Before is a bug that the baseline has too.
	Before ExcuseKind = "baseline"
	// Passing is no bug, and is never written: it goes away in time.
	Passing ExcuseKind = "passing"
)

// MayExcuse reports whether it takes a run to tell that a hit with the symptom is new.
func (in Investigator) MayExcuse(f judge.Finding) bool {
	return in.Baseline != nil || in.Known.covers(f.Signature) || in.mayBeUpstream(f)
}

// Excuse finds out by experiment whether a hit is a known bug, the released scheduler's own, or
// one that the baseline has. If so, it returns the hit with its Excuse.
func (in Investigator) Excuse(ctx context.Context, hit Repro) (Repro, error) {
	hit, err := in.excuse(ctx, hit)
	if err != nil || hit.Excuse != nil || !hit.Brisk || !in.Build.Locks || in.Build.Race {
		return hit, err
	}
	// The hits that have made its symptom trusted may all have been of other bugs.
	lasts, err := in.shows(ctx, hit.Scenario, hit.Signature, run.AsGiven)
	if !lasts {
		hit.Excuse = &Excuse{Kind: Passing}
	}
	return hit, err
}

func (in Investigator) excuse(ctx context.Context, hit Repro) (Repro, error) {
	if in.Sought.Covers(hit.Signature) {
		if entry, _, err := in.match(ctx, hit, known.List{known.Of(in.Sought)}); entry != nil || err != nil {
			return hit, err
		}
	}
	var err error
	if in.Baseline != nil {
		hit, err = in.excuseByBaseline(ctx, hit)
	} else {
		hit, err = in.excuseByList(ctx, hit)
	}
	if err != nil || hit.Excuse != nil || !in.mayBeUpstream(hit.Finding) {
		return hit, err
	}
	return in.excuseByRelease(ctx, hit)
}

func (in Investigator) excuseByList(ctx context.Context, hit Repro) (Repro, error) {
	if !in.Known.covers(hit.Signature) {
		return hit, nil
	}
	entry, needed, err := in.match(ctx, hit, in.Known.List)
	if entry != nil {
		hit = hit.needing(needed)
		hit.Excuse = &Excuse{Kind: Listed, Name: entry.Name, Link: entry.Link, Reason: entry.Reason}
	}
	return hit, err
}

// match returns the first entry whose every need the hit goes away without, and those needs. Where
// the symptom stays, it goes on with the smaller scenario: that may hold another bug, and no longer this.
func (in Investigator) match(ctx context.Context, hit Repro, list known.List) (*known.Entry, []string, error) {
	e := experiment{Investigator: in, scenario: hit.Scenario, symptom: hit.Signature}
	for i, entry := range list {
		for _, wanted := range entry.Covering(hit.Signature) {
			matches, err := e.needsAll(ctx, wanted.Needs)
			if matches && entry.BuiltIn {
				matches, err = in.hasBug(ctx, entry)
			}
			if err != nil {
				return nil, nil, err
			} else if matches {
				return &list[i], wanted.Needs, nil
			}
		}
	}
	return nil, nil, nil
}

// experiment takes things out of a scenario for as long as its symptom stays.
type experiment struct {
	Investigator
	scenario scenario.Scenario
	symptom  string
	// needed lists what the scenario, as it now is, has been shown to need.
	needed []string
}

func (e *experiment) needsAll(ctx context.Context, wanted []string) (_ bool, err error) {
	if len(wanted) > 0 && len(e.scenario.From) > 0 {
		if e.scenario, err = e.Resolve(ctx, e.scenario); err != nil {
			return false, err
		}
	}
	var without []scenario.Scenario
	for _, need := range wanted {
		rest, found := needs.Remove(e.scenario, need)
		if without = append(without, rest); !found {
			return false, nil
		}
	}
	for i, need := range wanted {
		if slices.Contains(e.needed, need) {
			continue
		}
		if stays, err := e.shows(ctx, without[i], e.symptom, run.AsGiven); stays || err != nil {
			e.scenario, e.needed = without[i], nil
			return false, err
		}
		e.needed = append(e.needed, need)
	}
	return true, nil
}

// mayBeUpstream is false on a working tree, whose bugs are the user's too, and for a change of release.
func (in Investigator) mayBeUpstream(f judge.Finding) bool {
	sameRelease := in.Baseline == nil || in.Baseline.Info.Released && in.Baseline.Info.Version == in.Info.Version
	return in.Info.Released && sameRelease && in.mayOutlivePlugins(f)
}

// mayOutlivePlugins is false for a rule of the user's, which says what their plugins are there to do.
func (in Investigator) mayOutlivePlugins(f judge.Finding) bool {
	return len(in.Info.Plugins) > 0 && slices.ContainsFunc(judge.All(), func(rule judge.Rule) bool { return rule.Name == f.Rule })
}

func (in Investigator) excuseByRelease(ctx context.Context, hit Repro) (Repro, error) {
	for _, try := range []struct {
		variant run.Variant
		reason  string
	}{
		{run.WithoutPlugins, "it also fails without your plugins"},
		{run.StandIn, "it also fails with a correct plugin that refuses and delays the same pods"},
	} {
		if shows, err := in.shows(ctx, hit.Scenario, hit.Signature, try.variant); err != nil {
			return hit, err
		} else if shows {
			hit.Excuse = &Excuse{Kind: Upstream, Reason: "a bug of " + in.Info.Name + " " + in.Info.Version + ": " + try.reason}
			hit.WithoutPlugins = ptr.To(try.variant == run.WithoutPlugins)
			break
		}
	}
	return hit, nil
}
