package search

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/schedshake/schedshake/internal/coverage"
)

// teach tells the pool of a scenario that is nothing but its seed, and reports whether the pool kept it.
func teach(t *testing.T, pool *Pool, seed, cost int, blocks ...Feature) (kept bool) {
	t.Helper()
	signal := Signal{Cost: cost, Judged: true}
	for _, block := range blocks {
		signal.Reached.add(block)
	}
	if err := pool.Learn(Guide{}, 1, signal, func() (json.RawMessage, error) {
		kept = true
		return fmt.Appendf(nil, `{"seed":%d,"steps":[{"settle":{}}]}`, seed), nil
	}); err != nil {
		t.Fatal(err)
	}
	return kept
}

func leadsOf(pool *Pool, families uint64) map[uint32]int {
	counts := map[uint32]int{}
	for _, lead := range pool.Guide(0, families*FamilySize).Leads {
		var s struct{ Seed uint32 }
		_ = json.Unmarshal(lead.Scenarios[0], &s) // teach has written it.
		counts[s.Seed]++
	}
	return counts
}

func TestThePoolKeepsWhatIsNewOrSmaller(t *testing.T) {
	pool := NewPool(Setup{}, make(coverage.Profile, 2), make([]Area, 2))
	for i, test := range []struct {
		cost  int
		block Feature
		kept  bool
	}{{9, 0, true}, {9, 0, false}, {5, 0, true}, {0, 1, false}, {20, 1, true}} {
		if kept := teach(t, pool, i, test.cost, test.block); kept != test.kept {
			t.Errorf("scenario %d: kept is %v", i, kept)
		}
	}
	if profile := pool.Profile(); profile[0].Count != 3 || profile[1].Count != 2 {
		t.Errorf("the profile is %+v", profile)
	}
}

func TestLeadsGoToWhatIsRareAndToWhatHasChanged(t *testing.T) {
	for name, areas := range map[string][]Area{"rare": {Scheduler, Scheduler}, "changed": {Scheduler, Changed}} {
		pool := NewPool(Setup{}, make(coverage.Profile, 2), areas)
		for i := range 5000 {
			if teach(t, pool, 1, 9, 0); i == 0 || name == "changed" {
				teach(t, pool, 2, 9, 1)
			}
		}
		if leads := leadsOf(pool, 200); leads[2] < 2*leads[1] || leads[1]+leads[2] == 200 {
			t.Errorf("%s: the leads of 200 families are %v", name, leads)
		}
	}
}

func TestABlindSearchHasNoLeads(t *testing.T) {
	pool := NewPool(Setup{Without: EveryFeedback}, make(coverage.Profile, 1), make([]Area, 1))
	if teach(t, pool, 1, 9, 0) || len(leadsOf(pool, 50)) > 0 {
		t.Error("it kept a scenario")
	}
}

func TestACorpusHoldsTheSmallestForEachFeature(t *testing.T) {
	pool, dir := NewPool(Setup{}, make(coverage.Profile, 2), make([]Area, 2)), t.TempDir()
	teach(t, pool, 1, 9, 0)
	teach(t, pool, 2, 5, 0)
	teach(t, pool, 3, 9, 1)
	err := pool.Save(dir)
	if files, _ := os.ReadDir(dir); err != nil || len(files) != 2 {
		t.Errorf("got %v, %v", files, err)
	}
}
