package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
)

// maxCandidates is how many new hits of a symptom are kept, to be told apart. A bug among
// them that hits one in a hundred is then still met.
const maxCandidates = 500

// tracked is one finding of a campaign. Until the search ends, the new hits of a symptom are one.
type tracked struct {
	// Repro is the best so far, and is on disk.
	finding.Repro
	// hits is 0 for a finding that only shrinking has met.
	hits      int
	firstSeen time.Duration
	// dir is relative to the output folder. It is empty until there is a repro that may be written.
	dir string
	// candidates holds the smallest hits.
	candidates []finding.Repro
	// variants holds the files of the hits that need other things besides, and variantNeeds those things.
	variants     []string
	variantNeeds [][]string
	// unconfirmed marks a stall that has not been run again alone. taken says that
	// a worker has begun to confirm it, and later to shrink it.
	unconfirmed, taken bool
}

func (f *tracked) entry() report.Finding {
	entry := report.Finding{
		Rule: f.Rule, Signature: f.Identity().String(), Needs: slices.Sorted(slices.Values(f.Needs)), Message: f.Public().Message,
		Steps: f.Scenario.Size(), Hits: f.hits, FirstSeenSeconds: f.firstSeen.Seconds(),
		Reproduced: f.Reproduced, Attempts: f.Attempts, WithoutPlugins: f.WithoutPlugins, Variants: f.variants,
	}
	if f.dir != "" {
		entry.Repro = filepath.Join(f.dir, "repro.yaml")
	}
	if e := f.Excuse; e != nil {
		entry.Known, entry.KnownAs, entry.Name, entry.Link = true, e.Kind, e.Name, e.Link
	}
	return entry
}

// fresh returns the findings that are not known.
func (c *campaign) fresh() []*tracked {
	return slices.DeleteFunc(slices.Clone(c.findings), func(f *tracked) bool { return f.Excuse != nil })
}

// find returns the finding that a hit counts for, or nil.
func (c *campaign) find(hit finding.Repro) *tracked {
	i := slices.IndexFunc(c.findings, func(f *tracked) bool {
		if f.Excuse == nil || hit.Excuse == nil {
			return f.Excuse == hit.Excuse && f.Signature == hit.Signature
		}
		return f.Excuse.Kind == hit.Excuse.Kind && f.Excuse.Name == hit.Excuse.Name && f.Scenario.Finding == hit.Scenario.Finding
	})
	if i < 0 {
		return nil
	}
	return c.findings[i]
}

// record notes a hit that has had its experiments, or with no hits a finding that shrinking has met.
func (c *campaign) record(hit finding.Repro, hits int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f := c.find(hit)
	// A known finding is not shrunk, so one in a part of the user's objects could never be written.
	if hits == 0 && (f != nil || hit.Private != nil && hit.Excuse != nil) {
		return
	}
	if f == nil {
		f = c.open(hit)
		c.findings = append(c.findings, f)
	}
	if f.hits += hits; f.Excuse == nil {
		at, _ := slices.BinarySearchFunc(f.candidates, hit.Scenario.Size()+1, func(r finding.Repro, size int) int { return r.Scenario.Size() - size })
		f.candidates = slices.Insert(f.candidates, at, hit)
		f.candidates = f.candidates[:min(len(f.candidates), maxCandidates)]
	} else if hit.Scenario.Size() < f.Scenario.Size() {
		f.Repro = hit
		c.failLocked(c.save(f))
	}
}

// open saves a finding's first hit at once, so that no kill can lose it.
func (c *campaign) open(hit finding.Repro) *tracked {
	f := &tracked{Repro: hit, firstSeen: time.Since(c.began), unconfirmed: hit.Rule == "no-deadlock"}
	c.failLocked(c.save(f))
	if f.Excuse == nil && !c.isMirror {
		c.console.note("found " + f.Signature)
	}
	return f
}

func (c *campaign) text(f *tracked, forFile bool) string {
	if f.dir == "" || c.isMirror {
		return report.Text(f.Public(), "")
	}
	text := report.Text(f.Public(), c.replayCommand(filepath.Join(c.options.Out, f.dir, "repro.yaml"), f.Repro, forFile))
	for i, needs := range f.variantNeeds {
		text += report.Printable(fmt.Sprintf("may be another bug: %s, which needs %s", f.variants[i], cmp.Or(strings.Join(needs, ", "), "nothing"))) + "\n"
	}
	return text
}

func (c *campaign) save(f *tracked) (err error) {
	if f.Private != nil || c.isMirror && f.Excuse != nil {
		return nil
	}
	if name := f.Name(); f.dir == "" {
		if c.isMirror {
			name = "fixed-" + name
		}
		if f.dir, err = report.NewFolder(c.options.Out, name); err != nil {
			return err
		}
	}
	dir := filepath.Join(c.options.Out, f.dir)
	if f.Original != nil {
		err = corpus.Save(filepath.Join(dir, "original.yaml"), *f.Original)
	}
	return errors.Join(err, corpus.Save(filepath.Join(dir, "repro.yaml"), f.Scenario), atomicfile.Write(filepath.Join(dir, "report.txt"), []byte(c.text(f, true))))
}

// drop forgets a finding, and removes its folder if it has one.
func (c *campaign) drop(f *tracked) {
	c.findings = slices.DeleteFunc(c.findings, func(other *tracked) bool { return other == f })
	if f.dir != "" {
		c.failLocked(os.RemoveAll(filepath.Join(c.options.Out, f.dir)))
	}
}
