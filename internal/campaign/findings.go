package campaign

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/worker"
)

// maxCandidates is how many hits of a signature are shrunk. More than one shows
// whether they are the same bug, and gets past a hit that shrinks badly.
const maxCandidates = 3

// tracked is one signature of a campaign.
type tracked struct {
	// Repro is the best so far, and is on disk.
	finding.Repro
	known *known.Entry
	// hits is 0 for a finding that only shrinking has met.
	hits      int
	firstSeen time.Duration
	// dir is relative to the output folder. It is empty until there is a repro that may be written.
	dir string
	// candidates holds the smallest hits.
	candidates []finding.Repro
	variants   []string
	// unconfirmed marks a stall that has not been run again alone. taken says that
	// a worker has begun to confirm it, and later to shrink it.
	unconfirmed, taken bool
}

func (f *tracked) entry() report.Finding {
	entry := report.Finding{
		Rule: f.Rule, Signature: f.Signature, Message: f.Public().Message, Known: f.known != nil,
		Steps: f.Scenario.Size(), Hits: f.hits, FirstSeenSeconds: f.firstSeen.Seconds(),
		Reproduced: f.Reproduced, Attempts: f.Attempts, WithoutPlugins: f.WithoutPlugins, Variants: f.variants,
	}
	if f.dir != "" {
		entry.Repro = filepath.Join(f.dir, "repro.yaml")
	}
	if f.known != nil {
		entry.Link = f.known.Link
	}
	return entry
}

// fresh returns the findings that are not known.
func (c *campaign) fresh() []*tracked {
	return slices.DeleteFunc(slices.Clone(c.findings), func(f *tracked) bool { return f.known != nil })
}

func (c *campaign) Found(found worker.Found) {
	if found.Scenario == nil {
		c.record(finding.Repro{Finding: found.Finding}, 1, false)
	} else {
		c.record(finding.New(found.Finding, *found.Scenario, c.hello.Info), 1, true)
	}
}

// record notes a hit of the search, or with no hits a finding that shrinking has met.
func (c *campaign) record(repro finding.Repro, hits int, hasScenario bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.findings, func(f *tracked) bool { return f.Signature == repro.Signature })
	if i >= 0 {
		c.findings[i].hits += hits
	}
	plainer := known.Plainer(repro.Signature)
	hasPlainer := slices.ContainsFunc(c.findings, func(f *tracked) bool { return slices.Contains(plainer, f.Signature) })
	// A known finding is not shrunk, so one in a part of the user's objects could never be written.
	if !hasScenario || hits == 0 && (i >= 0 || hasPlainer || repro.Private != nil && c.known.Match(repro.Signature) != nil) {
		return
	}
	if i < 0 {
		c.findings, i = append(c.findings, c.open(repro, hits)), len(c.findings)
	}
	f := c.findings[i]
	f.candidates = append(f.candidates, repro)
	slices.SortStableFunc(f.candidates, func(a, b finding.Repro) int { return a.Scenario.Size() - b.Scenario.Size() })
	f.candidates = f.candidates[:min(len(f.candidates), maxCandidates)]
	if f.known != nil && repro.Scenario.Size() < f.Scenario.Size() {
		f.Repro = repro
		c.failLocked(c.save(f))
	}
}

// open saves a new signature's first hit at once, so that no kill can lose it.
func (c *campaign) open(repro finding.Repro, hits int) *tracked {
	f := &tracked{Repro: repro, known: c.known.Match(repro.Signature), hits: hits, firstSeen: time.Since(c.began)}
	f.unconfirmed = repro.Rule == "no-deadlock"
	if c.isAround(repro.Signature) {
		// A list that knows the bug must not hide that its fix has failed.
		f.known = nil
	}
	c.failLocked(c.save(f))
	if f.known == nil {
		c.console.note("found " + f.Signature)
	}
	return f
}

func (c *campaign) text(f *tracked, forFile bool) string {
	if f.dir == "" {
		return report.Text(f.Public(), "")
	}
	return report.Text(f.Public(), c.replayCommand(filepath.Join(c.options.Out, f.dir, "repro.yaml"), f.Repro, forFile))
}

func (c *campaign) save(f *tracked) (err error) {
	if f.Private != nil {
		return nil
	}
	if f.dir == "" {
		if f.dir, err = report.NewFolder(c.options.Out, f.Name()); err != nil {
			return err
		}
	}
	dir := filepath.Join(c.options.Out, f.dir)
	return errors.Join(corpus.Save(filepath.Join(dir, "repro.yaml"), f.Scenario), atomicfile.Write(filepath.Join(dir, "report.txt"), []byte(c.text(f, true))))
}

// discard removes a finding's folder, if it has one.
func (c *campaign) discard(f *tracked) {
	if f.dir != "" {
		c.failLocked(os.RemoveAll(filepath.Join(c.options.Out, f.dir)))
	}
}

// fold counts each new finding as its plainest form that was met too: a bug that needs
// no special circumstances also shows under them.
func (c *campaign) fold() {
	fresh := map[string]*tracked{}
	for _, f := range c.fresh() {
		fresh[f.Signature] = f
	}
	c.findings = slices.DeleteFunc(c.findings, func(f *tracked) bool {
		for _, form := range known.Plainer(f.Signature) {
			if plain := fresh[form]; plain != nil && f.known == nil {
				plain.hits, plain.firstSeen = plain.hits+f.hits, min(plain.firstSeen, f.firstSeen)
				c.discard(f)
				return true
			}
		}
		return false
	})
}
