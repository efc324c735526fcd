// Package merge joins and compares the output folders of runs.
package merge

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
)

// part is one input folder.
type part struct {
	dir string
	report.Summary
}

// Merge joins folders into another. What is missing or cut off is named in the summary's
// Incomplete, and the rest is merged all the same.
func Merge(out string, dirs []string) (report.Summary, error) {
	var total report.Summary
	var parts []part
	if slices.ContainsFunc(dirs, func(dir string) bool { return sameFolder(out, dir) }) {
		return total, run.InputError{Cause: fmt.Errorf("--out %s is also one of the folders to merge", out)}
	}
	report.Withdraw(out)
	for _, dir := range dirs {
		summary, err := report.ReadSummary(dir)
		if err != nil {
			total.Incomplete = append(total.Incomplete, err.Error())
			continue
		}
		next := part{dir, summary}
		if err := checkFits(parts, next); err != nil {
			return total, run.InputError{Cause: err}
		}
		parts = append(parts, next)
	}
	if len(parts) == 0 {
		return total, run.InputError{Cause: errors.New(strings.Join(total.Incomplete, "\n"))}
	}
	total.Incomplete = append(total.Incomplete, missingShards(parts)...)
	addUp(&total, parts)
	release, err := report.Claim(out)
	if err != nil {
		return total, run.InputError{Cause: fmt.Errorf("--out: %w", err)}
	}
	defer release()
	err = errors.Join(joinFindings(&total, out, parts), joinCorpora(&total, out, parts), joinCoverage(&total, out, parts))
	if len(total.New()) > 0 {
		total.ProvedNothing = ""
	}
	return total, errors.Join(err, total.Write(out))
}

func sameFolder(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func missingShards(parts []part) (faults []string) {
	type split struct{ seed, of uint64 }
	have := map[split]map[uint64]bool{}
	var splits []split
	for _, p := range parts {
		for _, search := range p.searches() {
			key := split{search.Seed, search.Shard.Of}
			if have[key] == nil {
				have[key], splits = map[uint64]bool{}, append(splits, key)
			}
			have[key][search.Shard.Index] = true
		}
	}
	for _, key := range splits {
		for index := range key.of {
			if !have[key][index] {
				faults = append(faults, fmt.Sprintf("shard %s of seed %d is missing", report.Shard{Index: index, Of: key.of}, key.seed))
			}
		}
	}
	return faults
}

func addUp(total *report.Summary, parts []part) {
	first := parts[0]
	total.Seed, total.Race, total.LockControl = first.Seed, true, true
	total.NotChecked, total.StaleKnown = slices.Clone(first.NotChecked), slices.Clone(first.StaleKnown)
	for _, p := range parts {
		total.Scenarios, total.Independent, total.Steps = total.Scenarios+p.Scenarios, total.Independent+p.Independent, total.Steps+p.Steps
		total.Binds, total.Evictions = total.Binds+p.Binds, total.Evictions+p.Evictions
		total.Add(p.Stats)
		// A shard that was stopped during its build has not learnt these.
		total.Target, total.TargetVersion = cmp.Or(total.Target, p.Target), cmp.Or(total.TargetVersion, p.TargetVersion)
		total.Baseline = cmp.Or(total.Baseline, p.Baseline)
		// The shards ran side by side.
		total.ElapsedSeconds, total.IdentifyingSeconds = max(total.ElapsedSeconds, p.ElapsedSeconds), max(total.IdentifyingSeconds, p.IdentifyingSeconds)
		total.Race, total.LockControl = total.Race && p.Race, total.LockControl && p.LockControl
		total.NoLockControl = cmp.Or(total.NoLockControl, p.NoLockControl)
		total.NotChecked = slices.DeleteFunc(total.NotChecked, func(rule string) bool { return !slices.Contains(p.NotChecked, rule) })
		total.StaleKnown = slices.DeleteFunc(total.StaleKnown, func(entry string) bool { return !slices.Contains(p.StaleKnown, entry) })
		total.Setup, total.Searches = cmp.Or(total.Setup, p.Setup), append(total.Searches, p.searches()...)
		// A rule that one shard had no occasion for may have been checked by another.
		if p.ProvedNothing != "" && p.ProvedNothing != p.Unchecked() {
			total.ProvedNothing = cmp.Or(total.ProvedNothing, p.name()+": "+p.ProvedNothing)
		}
		if total.Incomplete = append(total.Incomplete, p.Incomplete...); p.Interrupted {
			total.Incomplete = append(total.Incomplete, fmt.Sprintf("%s was cut off after %d scenarios", p.name(), p.Scenarios))
		}
	}
	total.ProvedNothing = cmp.Or(total.ProvedNothing, total.Unchecked())
}

func (p part) name() string {
	if p.Shard.Of == 0 {
		return p.dir
	}
	return fmt.Sprintf("%s (shard %s)", p.dir, p.Shard)
}

// eachFile reads a folder's files, but for the hidden leftovers of a write that was killed.
func eachFile(dir string, do func(name string, data []byte) error) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err == nil {
			err = do(entry.Name(), data)
		}
		if err != nil {
			return err
		}
	}
	return err
}
