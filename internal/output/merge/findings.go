package merge

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
)

// located is a finding and the folder that its paths start from.
type located struct {
	report.Finding
	dir string
}

// compare orders repros from the best: the surest, and then the smallest.
func compare(a, b report.Finding) int {
	return cmp.Or(cmp.Compare(b.Reproduced*max(a.Attempts, 1), a.Reproduced*max(b.Attempts, 1)), cmp.Compare(a.Steps, b.Steps))
}

func joinFindings(total *report.Summary, out string, parts []part) (err error) {
	for _, f := range joined(total, parts, report.Summary.All) {
		if err = errors.Join(err, f.copyTo(out)); f.Hits > 0 {
			total.Findings = append(total.Findings, f.Finding)
		} else {
			total.FoundWhileShrinking = append(total.FoundWhileShrinking, f.Finding)
		}
	}
	for _, f := range joined(total, parts, func(s report.Summary) []report.Finding { return s.Fixed }) {
		err = errors.Join(err, f.copyTo(out))
		total.Fixed = append(total.Fixed, f.Finding)
	}
	return err
}

// joined returns each bug in one list of the parts once, with its best repro.
func joined(total *report.Summary, parts []part, list func(report.Summary) []report.Finding) (bugs []*located) {
	var all []located
	for _, p := range parts {
		for _, f := range list(p.Summary) {
			if _, err := os.Stat(filepath.Join(p.dir, f.Repro)); err != nil && f.Repro != "" {
				total.Incomplete = append(total.Incomplete, fmt.Sprintf("%s has lost its repro %s", p.name(), f.Repro))
				f.Repro = ""
			}
			all = append(all, located{f, p.dir})
		}
	}
	// A bug that needs little also shows where there is more, so the plainest form comes first.
	slices.SortStableFunc(all, func(a, b located) int {
		return len(signature.Parse(a.Signature).Needs) - len(signature.Parse(b.Signature).Needs)
	})
	for _, f := range all {
		i := slices.IndexFunc(bugs, func(bug *located) bool {
			return bug.Known == f.Known && bug.Name == f.Name &&
				(bug.Signature == f.Signature || !f.Known && bug.Hits > 0 && signature.Parse(bug.Signature).Includes(signature.Parse(f.Signature)))
		})
		if i < 0 {
			bugs = append(bugs, &f)
			continue
		}
		best := bugs[i]
		if best.Signature == f.Signature && f.Repro != "" && (best.Repro == "" || compare(f.Finding, best.Finding) < 0) {
			f, *best = *best, f
		}
		best.Hits, best.FirstSeenSeconds = best.Hits+f.Hits, min(best.FirstSeenSeconds, f.FirstSeenSeconds)
	}
	return bugs
}

// copyTo copies the finding's folder, and points its paths at the copy.
func (l *located) copyTo(out string) error {
	if l.Repro == "" {
		return nil
	}
	from := filepath.Join(l.dir, filepath.Dir(l.Repro))
	name, err := report.NewFolder(out, filepath.Base(from))
	if err != nil {
		return err
	}
	l.Repro = filepath.Join(name, filepath.Base(l.Repro))
	for i, variant := range l.Variants {
		l.Variants[i] = filepath.Join(name, filepath.Base(variant))
	}
	return eachFile(from, func(file string, data []byte) error {
		return atomicfile.Write(filepath.Join(out, name, file), data)
	})
}
