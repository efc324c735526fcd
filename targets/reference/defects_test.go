package reference_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/internal/worker"
	"github.com/schedshake/schedshake/scheduler/defect"
)

// ruleFor is the rule that each defect must break. Only tests know it.
var ruleFor = map[defect.Name]string{
	defect.NominatorSharesPodInfo:     "no-shared-podinfo",
	defect.UpdateAfterHandoff:         "no-shared-podinfo",
	defect.PreemptAfterPreFilter:      "no-unresolvable-preemption",
	defect.ConditionInPlace:           "no-informer-mutation",
	defect.HalfBuiltQueueTree:         "no-nil-capability",
	defect.UnlockedQuotaRead:          "no-data-race",
	defect.TombstoneAssertion:         "no-crash",
	defect.QueueLockInversion:         "no-deadlock",
	defect.BinderOutlivesStop:         "no-goroutine-leak",
	defect.RequestOverflow:            "legal-placement",
	defect.LeafOnlyQuota:              "queue-quota",
	defect.GangCountsRejected:         "gang-atomicity",
	defect.EvictIgnoresIdleRoom:       "justified-eviction",
	defect.InFlightByName:             "no-lost-pod",
	defect.StaleRequeue:               "no-lost-wakeup",
	defect.BadQueueStallsAll:          "no-false-unschedulable",
	defect.ForgetSkipped:              "cache-matches-api",
	defect.LateUnschedulablePatch:     "truthful-status",
	defect.GaugeSkipsDelete:           "metrics-match",
	defect.FirstRefusalEndsPreemption: "no-missed-preemption",
	defect.SparesLeastImportant:       "best-victims",
	defect.LastScoreWins:              "best-node",
	defect.RequeueKeepsItsPlace:       "queue-order",
	defect.BackoffNeverGrows:          "retry-timing",
	defect.NomineeCountsAsPlaced:      "no-unexplained-error",
	defect.TaintScoreCached:           "fresh-scheduler-agrees",
	defect.SpreadIgnoresWhatIf:        "what-if-is-true",
	defect.SkipForgetsNeighbours:      "shortcuts-change-nothing",
	defect.KeylessNodeIsADomain:       "no-irrelevant-influence",
}

// eachDefect runs a subtest for every defect. That of the data race needs -race.
func eachDefect(t *testing.T, body func(t *testing.T, name, rule string)) {
	for _, d := range defect.All() {
		t.Run(string(d.Name), func(t *testing.T) {
			if ruleFor[d.Name] == "no-data-race" && !run.RaceDetector {
				t.Skip("run with -race")
			}
			body(t, string(d.Name), ruleFor[d.Name])
		})
	}
}

// newWorker runs scenarios in a child process, which may crash, leak and race.
func newWorker(t *testing.T, defects ...string) *worker.Client {
	t.Helper()
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	client := &worker.Client{
		Command: worker.Command{Path: path, Args: []string{"-test.run=^FuzzReference$"}},
		Setup:   search.Setup{Settings: target.Settings{Defects: defects}, Steps: generate.AnyLength, Seed: 1},
	}
	t.Cleanup(client.Close)
	return client
}

const batch = 8 * search.FamilySize

// haul is a worker.Listener that keeps everything.
type haul struct {
	signatures []string
	stats      run.Stats
}

func (*haul) Started(int) {}
func (*haul) Judged(bool) {}
func (h *haul) Found(found worker.Found) {
	h.signatures = append(h.signatures, found.Finding.Signature)
}
func (h *haul) Exercised(stats run.Stats) { h.stats.Add(stats) }

func TestSearchFindsEachDefect(t *testing.T) {
	// The rarest defect shows about once in 1,500 scenarios, so a change of the
	// generator that reshuffles the seeds will not exhaust this budget.
	const budget = 30_000
	eachDefect(t, func(t *testing.T, name, rule string) {
		client, found := newWorker(t, name), &haul{}
		pool := search.NewPool(client.Setup, nil, nil)
		for first := uint64(0); first < budget; first += batch {
			if err := client.Search(t.Context(), worker.Batch{First: first, End: first + batch}, pool, found); err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(found.signatures, func(signature string) bool { return strings.HasPrefix(signature, rule+": ") }) {
				t.Logf("found within %d scenarios", first+batch)
				return
			}
		}
		t.Errorf("%s held in %d scenarios; other findings: %q", rule, budget, slices.Compact(found.signatures))
	})
}

func TestRegressions(t *testing.T) {
	entries, err := corpus.LoadDir("../../corpus/regressions")
	if err != nil {
		t.Fatal(err)
	}
	eachDefect(t, func(t *testing.T, name, rule string) {
		i := slices.IndexFunc(entries, func(e corpus.Entry) bool { return slices.Equal(e.Scenario.Defects, []string{name}) })
		if i < 0 {
			t.Fatal("the corpus has no regression for it")
		}
		client, s := newWorker(t), entries[i].Scenario
		if !strings.HasPrefix(s.Finding, rule+": ") || s.Size() > 15 {
			t.Errorf("%s takes %d steps to show %q", entries[i].Name, s.Size(), s.Finding)
		}
		for range 3 {
			if result, err := client.Run(t.Context(), s, run.AsGiven); err != nil || !result.Has(s.Finding) {
				t.Fatalf("%s did not show %q, but %v, with error %v", entries[i].Name, s.Finding, result.Findings, err)
			}
		}
		s.Defects = nil
		if result, err := client.Run(t.Context(), s, run.AsGiven); err != nil || len(result.Findings) > 0 || result.Inconclusive != "" {
			t.Errorf("without the defect, %s gives %v %s, with error %v", entries[i].Name, result.Findings, result.Inconclusive, err)
		}
	})
}

// A relist shows an assumed pod as bound and relabelled at once, which must wake the pod that it repelled.
func TestAPodThatIsPlacedAndRelabelledWakesOthers(t *testing.T) {
	s, err := corpus.Load("testdata/placed-and-relabelled.yaml")
	if err != nil {
		t.Fatal(err)
	}
	result, err := newWorker(t).Run(t.Context(), s, run.AsGiven)
	if err != nil || len(result.Findings) > 0 || result.Stats.Counts["binds"] != 2 {
		t.Errorf("got %v and %d binds, with error %v", result.Findings, result.Stats.Counts["binds"], err)
	}
}

func TestQuietScenarios(t *testing.T) {
	client := newWorker(t)
	for _, name := range []string{"nomination-cleared", "flush-frees-room", "peer-is-a-possible-victim"} {
		s, err := corpus.Load("testdata/" + name + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		result, err := client.Run(t.Context(), s, run.AsGiven)
		if err != nil || len(result.Findings) > 0 || result.Inconclusive != "" {
			t.Errorf("%s gives %v %s, with error %v", name, result.Findings, result.Inconclusive, err)
		}
	}
}

func TestNoDefectNoFinding(t *testing.T) {
	scenarios, found := uint64(3000), &haul{}
	if run.RaceDetector {
		scenarios = 1000
	}
	client := newWorker(t)
	pool := search.NewPool(client.Setup, nil, nil)
	for first := uint64(0); first < scenarios; first += batch {
		if err := client.Search(t.Context(), worker.Batch{First: first, End: first + batch}, pool, found); err != nil {
			t.Fatal(err)
		}
	}
	if len(found.signatures) > 0 {
		t.Errorf("found %q", slices.Compact(found.signatures))
	}
	for _, name := range []string{
		"binds", "evictions", "reclaims", "gang members released", "gang members turned back",
		"relists", "restarts", "refused queue edits", "failed calls", "pauses",
	} {
		if found.stats.Counts[name] == 0 {
			t.Errorf("the search had no %s", name)
		}
	}
	for _, rule := range ruleFor {
		if tally := found.stats.Verdicts[rule]; tally.Holds <= 2*tally.Undecided && (rule != "no-data-race" || run.RaceDetector) {
			t.Errorf("%s decided too little: %+v", rule, tally)
		}
	}
}

func TestUnknownDefectListsTheValidOnes(t *testing.T) {
	_, err := newWorker(t, "typo").Hello(t.Context())
	if !errors.As(err, new(run.InputError)) || !strings.Contains(err.Error(), string(defect.StaleRequeue)) {
		t.Errorf("got %v", err)
	}
}
