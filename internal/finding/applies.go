package finding

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// Known is the known entries for a build's release, and what has been found out about them.
type Known struct {
	List known.List
	// has says, by a bug's name, whether the build has it.
	has sync.Map
}

func (k *Known) covers(symptom string) bool { return k != nil && k.List.Covers(symptom) }

// hasBug reports whether a built-in entry's repro still fails on the build, so that no entry outlives
// its fix. Where no repro can be run, the entry's versions decide alone.
func (in Investigator) hasBug(ctx context.Context, entry known.Entry) (bool, error) {
	if has, ok := in.Known.has.Load(entry.Name); ok {
		return has.(bool), nil
	}
	isBug := func(result run.Result) bool {
		return slices.ContainsFunc(result.Findings, func(f judge.Finding) bool {
			return slices.ContainsFunc(in.Known.List, func(other known.Entry) bool { return other.Name == entry.Name && other.Covers(f.Signature) })
		})
	}
	has := true
	for _, repro := range corpus.Bugs(in.Info.Name) {
		// The race detector misses too much for its silence to count.
		if in.Known.List.BugOf(repro.Name) != entry.Name || repro.Scenario.NeedsRace || in.Build.Lacks(repro.Scenario, in.Info) != "" {
			continue
		}
		found, err := in.nearby(ctx, repro.Scenario, run.Stock, isBug)
		if errors.As(err, new(run.InputError)) {
			continue // It has a gate or a field of another release.
		} else if err != nil {
			return false, err
		}
		if has = found; found {
			break
		}
	}
	in.Known.has.Store(entry.Name, has)
	return has, nil
}
