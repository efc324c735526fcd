package stock_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/kube"
)

// Each repro that needs no lock control shows its bug on the release that it was found on.
// One from an older release must pass, if its bug has been fixed.
func TestRealBugs(t *testing.T) {
	entries, err := corpus.LoadDir(filepath.Join("..", "..", "corpus", "kube-scheduler"))
	if err != nil || len(entries) == 0 {
		t.Fatalf("no repros: %v", err)
	}
	runner := &run.Runner{Target: kube.Scheduler(), Rules: judge.All()}
	info, err := runner.Info(target.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	list, err := known.Parse("known.yaml", []byte(info.Known))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		// Gates, and the alpha types behind them, do not last from one release to the next.
		if s := entry.Scenario; s.NeedsLocks || s.NeedsRace || len(s.FeatureGates) > 0 && s.TargetVersion != info.Version {
			continue
		}
		bug := list.For(info.Version).Match(entry.Scenario.Finding)
		if entry.Scenario.TargetVersion != info.Version && bug != nil && strings.HasPrefix(bug.Reason, strings.TrimSuffix(filepath.Base(entry.Name), ".yaml")+":") {
			continue // This release has the bug too, so its repro may or may not show it.
		}
		// The choice between equal nodes is random without lock control.
		const tries = 40
		shown := false
		for try := 0; try < tries && !shown; try++ {
			result, err := runner.Run(entry.Scenario)
			if err != nil {
				t.Fatalf("%s: %v", entry.Name, err)
			}
			shown = result.Has(entry.Scenario.Finding)
		}
		if want := entry.Scenario.TargetVersion == info.Version; shown != want {
			t.Errorf("%s, from %s: shown on %s is %v", entry.Name, entry.Scenario.TargetVersion, info.Version, shown)
		}
	}
}

// One member's gate holds its whole group, and the gauges count it so.
func TestAGatedGroupIsNoFinding(t *testing.T) {
	harness.Replay(t, kube.Scheduler(), filepath.Join("testdata", "gated-group.yaml"))
}
