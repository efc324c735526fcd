package finding

import (
	"context"
	"errors"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
)

func before(hit Repro) Repro {
	hit = hit.needing(nil)
	hit.Excuse = &Excuse{Kind: Before, Reason: "the baseline has it too"}
	return hit
}

// excuseByBaseline runs the hit as it is on the baseline.
func (in Investigator) excuseByBaseline(ctx context.Context, hit Repro) (Repro, error) {
	shows, err := in.Baseline.shows(ctx, hit.Scenario, hit.Signature, run.AsGiven)
	if !shows && err == nil && hit.Scenario.NeedsLocks {
		var translated scenario.Scenario
		if translated, err = in.translate(ctx, hit.Scenario); err == nil && !slices.Equal(translated.Steps, hit.Scenario.Steps) {
			shows, err = in.Baseline.shows(ctx, translated, hit.Signature, run.AsGiven)
		}
	}
	if shows {
		return before(hit), nil
	}
	return hit, err
}

// translate names each pause as the baseline does. A point goes by its functions, so a rename loses it. But
// the two builds then still hit their points in the same order.
func (in Investigator) translate(ctx context.Context, s scenario.Scenario) (scenario.Scenario, error) {
	translated := s
	first, err := in.Baseline.Run(ctx, s, run.AsGiven)
	if errors.As(err, new(run.InputError)) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	for i, step := range s.Steps {
		// A run that has crashed does not say which pauses fired.
		if !pausesAtLock(step) || first.Idle[i] == "" && !first.CutShort {
			continue
		}
		// The builds run alike up to the first pause that has not been translated.
		ours, errOurs := in.Hits(ctx, withoutPausesFrom(s, i), run.AsGiven)
		theirs, errTheirs := in.Baseline.Hits(ctx, withoutPausesFrom(translated, i), run.AsGiven)
		if err := errors.Join(errOurs, errTheirs); errors.As(err, new(run.InputError)) {
			break
		} else if err != nil {
			return s, err
		}
		gone, come := pointsOnlyIn(ours.Hits, theirs.Hits), pointsOnlyIn(theirs.Hits, ours.Hits)
		if at := slices.Index(gone, step.Pause.At); at >= 0 && len(gone) == len(come) {
			pause := *step.Pause
			pause.At = come[at]
			translated = withStep(translated, i, scenario.Step{Pause: &pause})
		}
	}
	return translated, nil
}

func withoutPausesFrom(s scenario.Scenario, i int) scenario.Scenario {
	s.Steps = slices.Concat(s.Steps[:i], slices.DeleteFunc(slices.Clone(s.Steps[i:]), func(step scenario.Step) bool { return step.Pause != nil }))
	s.Finding = ""
	return s
}

// pointsOnlyIn lists the points that one run has and another lacks, in the order of their first hits.
func pointsOnlyIn(hits, others []run.Hit) (points []string) {
	seen := map[string]bool{}
	for _, hit := range others {
		seen[hit.Point] = true
	}
	for _, hit := range hits {
		if !seen[hit.Point] {
			points, seen[hit.Point] = append(points, hit.Point), true
		}
	}
	return points
}

// nearBaseline excuses a shrunk repro that a short search around it finds on the baseline.
func (in Investigator) nearBaseline(ctx context.Context, small Repro) (Repro, error) {
	translated, err := in.translate(ctx, small.Scenario)
	if err != nil {
		return small, err
	}
	old, err := in.Baseline.nearby(ctx, translated, run.AsGiven, func(result run.Result) bool { return result.Has(small.Signature) })
	if old {
		return before(small), nil
	} else if errors.As(err, new(run.InputError)) {
		// It needs a step or a field that the baseline lacks.
		return small, nil
	}
	return small, err
}
