package finding

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/internal/finding/known"
)

// Bug is the hits of one symptom that need the same.
type Bug struct {
	// Repro is the best of those that were shrunk, and Variants are the ones that need other things besides.
	Repro
	Variants []Repro
	Hits     int
}

const (
	// firstShrinks gets past a hit that shrinks badly, if it takes no longer than firstShrinksTime.
	firstShrinks     = 3
	firstShrinksTime = 4 * time.Second
	// mostShrinks is above the number of kube-scheduler's bugs that share any one symptom.
	mostShrinks = 10
	// identifyTime is enough to check some hundreds of hits.
	identifyTime = 20 * time.Second
)

// Identify tells apart the bugs among new hits of one symptom, which come smallest first. It shrinks a few,
// and then checks each hit against what those need, as a known list of them would.
func (in Investigator) Identify(ctx context.Context, hits []Repro) (bugs []*Bug, err error) {
	start, shrinks, hopeless := time.Now(), 0, hits[0]
	add := func(hit Repro, avoid known.List) (repro Repro) {
		if shrinks++; in.MayReconsider(hit.Finding) {
			repro, err = in.reconsider(ctx, hit, avoid)
		} else {
			repro, err = in.minimize(ctx, hit, avoid)
		}
		if repro.Excuse == nil && repro.Reproduced > 0 && !repro.Unshrunk() {
			bugs = join(bugs, &Bug{Repro: repro})
		} else if repro.Excuse == nil && Compare(repro, hopeless) <= 0 {
			hopeless = repro
		}
		return repro
	}
	var excused []Repro
	for i, hit := range hits {
		enough := len(bugs) > 0 || hopeless.Reproduced > 0
		if i-len(excused) == firstShrinks || ctx.Err() != nil || err != nil || enough && time.Since(start) > firstShrinksTime {
			break
		}
		if repro := add(hit, nil); repro.Excuse != nil {
			excused = append(excused, repro)
		}
	}
	if len(excused) == len(hits) {
		hopeless = excused[0]
	}
	if len(bugs) == 0 {
		return []*Bug{{Repro: hopeless, Hits: len(hits)}}, err
	}
	for deadline := time.Now().Add(in.budget(identifyTime)); len(hits) > 0 && ctx.Err() == nil && err == nil && time.Now().Before(deadline); hits = hits[1:] {
		hit := hits[0]
		var bug *Bug
		var explained bool
		if bug, explained, err = in.bugOf(ctx, hit, bugs); !explained && err == nil && shrinks < mostShrinks {
			if explained = add(hit, entriesOf(bugs)).Excuse != nil; !explained && err == nil {
				bug, explained, err = in.bugOf(ctx, hit, bugs)
			}
		}
		if !explained && err == nil {
			bugs, bug, err = in.widen(ctx, hit, bugs)
		}
		if bug != nil {
			bug.Hits++
		}
	}
	// Some are left only if time is up.
	bugs[0].Hits += len(hits)
	return bugs, err
}

func entriesOf(bugs []*Bug) (list known.List) {
	for _, bug := range bugs {
		list = append(list, known.Of(bug.Identity()))
	}
	return list
}

// bugOf returns the bug that a hit is of, or nil. The known ones come first, since the hit may hold one of those too.
func (in Investigator) bugOf(ctx context.Context, hit Repro, bugs []*Bug) (_ *Bug, explained bool, _ error) {
	entry, _, err := in.match(ctx, hit, slices.Concat(in.listed(), entriesOf(bugs)))
	for _, bug := range bugs {
		if entry != nil && entry.Signature == bug.Identity().String() {
			return bug, true, nil
		}
	}
	return nil, entry != nil, err
}

// listed returns the entries that excuse a hit.
func (in Investigator) listed() known.List {
	if in.Known == nil || in.Baseline != nil || in.Sought.Symptom != "" {
		return nil
	}
	return in.Known.List
}

// join adds a bug, or merges it with one that shares most of its needs, or the failure of one call. What
// only one of them needs is then a way into the bug, and no part of it.
func join(bugs []*Bug, next *Bug) []*Bug {
	for i, bug := range bugs {
		ours, theirs := bug.Identity(), next.Identity()
		shared := ours.Shared(theirs).Needs
		sameCall := slices.ContainsFunc(shared, func(need string) bool { return strings.HasPrefix(need, "fail ") })
		if !sameCall && len(shared) < min(len(ours.Needs), len(theirs.Needs)) && 3*len(shared) < len(ours.Needs)+len(theirs.Needs) {
			continue
		}
		best, other := bug.Repro, next.Repro
		if Compare(other, best) < 0 {
			best, other = other, best
		}
		bug.Hits, bug.Variants = bug.Hits+next.Hits, append(bug.Variants, next.Variants...)
		if !slices.Equal(ours.Needs, theirs.Needs) {
			bug.Variants = append(bug.Variants, other)
		}
		bug.Repro = best.needing(shared)
		// With fewer needs, it may now be like a third.
		return join(slices.Delete(slices.Clone(bugs), i, i+1), bug)
	}
	return append(bugs, next)
}

// widen drops, from the bug that is nearest to a hit, the needs that the hit does without.
func (in Investigator) widen(ctx context.Context, hit Repro, bugs []*Bug) ([]*Bug, *Bug, error) {
	var nearest *Bug
	var most []string
	for _, bug := range bugs {
		var kept []string
		for _, need := range bug.Needs {
			e := experiment{Investigator: in, scenario: hit.Scenario, symptom: hit.Signature}
			if needed, err := e.needsAll(ctx, []string{need}); err != nil {
				return bugs, nil, err
			} else if needed {
				kept = append(kept, need)
			}
		}
		if nearest == nil || len(kept) > len(most) {
			nearest, most = bug, kept
		}
	}
	nearest.Repro = nearest.needing(most)
	bugs = join(slices.DeleteFunc(slices.Clone(bugs), func(bug *Bug) bool { return bug == nearest }), nearest)
	return bugs, bugs[len(bugs)-1], nil
}
