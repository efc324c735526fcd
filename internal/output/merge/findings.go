package merge

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/schedshake/schedshake/internal/finding/known"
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

func joinFindings(total *report.Summary, out string, parts []part) error {
	var all []*located
	bySignature := map[string]*located{}
	for _, p := range parts {
		for _, f := range p.All() {
			if _, err := os.Stat(filepath.Join(p.dir, f.Repro)); err != nil && f.Repro != "" {
				total.Incomplete = append(total.Incomplete, fmt.Sprintf("%s has lost its repro %s", p.name(), f.Repro))
				f.Repro = ""
			}
			best := bySignature[f.Signature]
			if best == nil {
				best = &located{f, p.dir}
				bySignature[f.Signature], all = best, append(all, best)
				continue
			}
			other := f
			if f.Repro != "" && (best.Repro == "" || compare(f, best.Finding) < 0) {
				other, *best = best.Finding, located{f, p.dir}
			}
			best.absorb(other)
		}
	}
	var err error
	for _, f := range fold(all, bySignature) {
		if err = errors.Join(err, f.copyTo(out)); f.Hits > 0 {
			total.Findings = append(total.Findings, f.Finding)
		} else {
			total.FoundWhileShrinking = append(total.FoundWhileShrinking, f.Finding)
		}
	}
	return err
}

func (l *located) absorb(other report.Finding) {
	l.Hits, l.FirstSeenSeconds, l.Known = l.Hits+other.Hits, min(l.FirstSeenSeconds, other.FirstSeenSeconds), l.Known && other.Known
}

// fold counts a new finding as its plainest form that the search met, as one run would.
func fold(all []*located, bySignature map[string]*located) []*located {
	return slices.DeleteFunc(all, func(f *located) bool {
		for _, form := range known.Plainer(f.Signature) {
			if plain := bySignature[form]; plain != nil && plain.Hits > 0 && !plain.Known && !f.Known {
				plain.absorb(f.Finding)
				return true
			}
		}
		return false
	})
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
