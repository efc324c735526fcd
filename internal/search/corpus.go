package search

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/run"
)

// maxPool bounds the scenarios that a search keeps, in memory and in its folder.
const maxPool = 400

// poolPrefix marks the files that a search wrote, and so may remove again.
const poolPrefix = "kept-"

// pool keeps the scenarios that showed a new hand-off: one point hit right after another.
// Workers share nothing but the folder.
type pool struct {
	loaded    bool
	scenarios []scenario.Scenario
	// untried counts the loaded scenarios whose hand-offs are not in seen yet.
	untried int
	seen    map[[2]string]bool
}

// load reads the folder. The campaign has named the files that cannot be read.
func (p *pool) load(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if s, err := corpus.Load(filepath.Join(dir, file.Name())); err == nil {
			s.Finding = ""
			p.scenarios = append(p.scenarios, s)
		}
	}
	p.loaded, p.untried, p.seen = true, len(p.scenarios), map[[2]string]bool{}
}

// mutant returns a scenario near a kept one, or nil if none is kept. What was loaded runs
// once as it is.
func (p *pool) mutant(s *Suite, random *rand.Rand) *scenario.Scenario {
	if !p.loaded {
		p.load(s.setup.Corpus)
	}
	if len(p.scenarios) == 0 {
		return nil
	}
	resumes := p.untried > 0 && s.Generate.Steps == generate.AnyLength
	chosen := p.scenarios[random.IntN(len(p.scenarios))]
	if resumes {
		p.untried--
		chosen = p.scenarios[p.untried]
	}
	if chosen = s.input.Resolve(chosen); len(chosen.Start) == 0 {
		chosen.Start = s.Generate.Start
	}
	if !resumes {
		chosen = generate.Mutate(s.Generate, chosen, random.Uint64())
	}
	return ptr.To(s.Refer(chosen))
}

func (p *pool) offer(dir string, s scenario.Scenario, hits []run.Hit) {
	if !p.loaded {
		p.load(dir)
	}
	known := len(p.seen)
	for i := 1; i < len(hits); i++ {
		p.seen[[2]string{hits[i-1].Point, hits[i].Point}] = true
	}
	if len(p.seen) == known {
		return
	}
	// The starting state comes from the command line again, and may be a whole cluster.
	s.From, s.Start = nil, nil
	data, err := scenariofile.Marshal(s)
	if err != nil {
		return
	}
	sum := sha256.Sum256(data)
	path := filepath.Join(dir, fmt.Sprintf("%s%.8x.yaml", poolPrefix, sum))
	if _, err := os.Stat(path); err == nil {
		return
	}
	// Later finds are the rarer ones, so a full pool takes them and drops one at random.
	random := rand.New(rand.NewChaCha8(sum))
	if len(p.scenarios) < maxPool {
		p.scenarios = append(p.scenarios, s)
	} else {
		p.scenarios[random.IntN(len(p.scenarios))] = s
	}
	if err := corpus.Save(path, s); err != nil {
		fmt.Fprintln(os.Stderr, "schedshake worker:", err)
	}
	files, _ := os.ReadDir(dir)
	files = slices.DeleteFunc(files, func(file os.DirEntry) bool { return !strings.HasPrefix(file.Name(), poolPrefix) })
	for ; len(files) > maxPool; files = files[1:] {
		i := random.IntN(len(files))
		files[0], files[i] = files[i], files[0]
		_ = os.Remove(filepath.Join(dir, files[0].Name())) // Another worker may have been first.
	}
}
