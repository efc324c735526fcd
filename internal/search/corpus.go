package search

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
)

// maxCorpus bounds the scenarios that a search keeps in its folder.
const maxCorpus = 400

// keptPrefix marks the files that a search wrote, and so may remove again.
const keptPrefix = "kept-"

// Resume has each scenario of a corpus run once, before any is mutated.
func (p *Pool) Resume(scenarios []scenario.Scenario) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range scenarios {
		if text, err := json.Marshal(s); err == nil {
			p.unplayed = append(p.unplayed, text)
		}
	}
}

// Save writes the smallest scenarios for the rarest features to a folder. If that has too many then, it
// removes others that a search has written.
func (p *Pool) Save(dir string) (err error) {
	wanted := map[string]bool{}
	for _, k := range p.rarest() {
		var s scenario.Scenario
		if json.Unmarshal(k.text, &s) != nil {
			continue
		}
		if len(s.From) > 0 {
			// The starting state comes from the command line again.
			s.From, s.Start = nil, nil
		}
		text, _ := json.Marshal(s) // It has come from JSON.
		name := fmt.Sprintf("%s%.8x.yaml", keptPrefix, sha256.Sum256(text))
		wanted[name] = true
		if _, missing := os.Stat(filepath.Join(dir, name)); missing != nil {
			err = cmp.Or(err, corpus.Save(filepath.Join(dir, name), s))
		}
	}
	files, errList := os.ReadDir(dir)
	others := slices.DeleteFunc(files, func(file os.DirEntry) bool { return !strings.HasPrefix(file.Name(), keptPrefix) || wanted[file.Name()] })
	for _, file := range others[min(len(others), maxCorpus-len(wanted)):] {
		_ = os.Remove(filepath.Join(dir, file.Name())) // Another shard may have been first.
	}
	return errors.Join(err, errList)
}

// rarest leaves room for the scenarios of the corpus that have not run yet.
func (p *Pool) rarest() (scenarios []*kept) {
	p.mu.Lock()
	defer p.mu.Unlock()
	tallies := slices.Concat(p.byArea[:]...)
	slices.SortStableFunc(tallies, func(a, b *tally) int { return a.shown - b.shown })
	for _, t := range tallies {
		if len(scenarios)+len(p.unplayed) < maxCorpus && !slices.Contains(scenarios, t.smallest) {
			scenarios = append(scenarios, t.smallest)
		}
	}
	return scenarios
}
