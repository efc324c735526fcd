package harness

import (
	"context"
	"slices"
	"strings"
	"testing"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/format/private"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
)

// Replay runs a scenario file. It fails the test if the file's finding comes back, known
// or not, if any other that is not known shows, or if the run proves nothing.
//
// If the build cannot make one of the file's pauses, because its point is gone or needs lock
// control, Replay searches around the file with the points that there are, and logs that. Only the
// repro of a data race is skipped, in a build without the race detector.
func Replay(t *testing.T, scheduler target.Target, path string, options ...Option) {
	t.Helper()
	replay(t, scheduler, path, options)
}

func replay(tb testing.TB, scheduler target.Target, path string, options []Option) {
	tb.Helper()
	s, err := corpus.Load(path)
	if err != nil {
		tb.Fatal(err)
	}
	newEngine(tb, scheduler, options).replay(tb, path, s)
}

func (e *engine) replay(tb testing.TB, path string, s scenario.Scenario, target ...string) {
	tb.Helper()
	if slices.ContainsFunc(s.From, func(source string) bool { return source != private.FuzzTest }) {
		tb.Fatalf("%s refers to other files for its starting state: make a repro that stands alone with stress shrink", path)
	}
	outcome, err := e.investigator().Replay(context.Background(), s, 0)
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	logUnserved(tb, outcome.Stats)
	command, failed := replayCommand(path, s, target), false
	for _, repro := range outcome.Repros {
		if signature.Parse(s.Finding).Covers(repro.Signature) || repro.Excuse == nil {
			tb.Errorf("\n%s", report.Text(repro, command))
			failed = true
		}
	}
	switch {
	case failed || outcome.Unproven == "":
	case outcome.PauseMissing:
		tb.Logf("%s, so this test searches around the repro with the points that this build has; for an exact replay, run: %s", outcome.Unproven, command)
		e.searchAround(tb, s, target)
	case s.NeedsRace && !e.hello.Race:
		tb.Skipf("%s is a data race, which only go test -race can see", path)
	default:
		tb.Errorf("this replay proved nothing: %s; run: %s", outcome.Unproven, command)
	}
}

// searchAround fails the test if the repro's finding shows nearby, or a new one of its rule.
func (e *engine) searchAround(tb testing.TB, s scenario.Scenario, target []string) {
	tb.Helper()
	rule, _, _ := strings.Cut(s.Finding, ": ")
	in := e.investigator()
	in.Sought = signature.Parse(s.Finding).AtAnyPause()
	var found *finding.Repro
	var stats run.Stats
	scenarios := 0
	err := e.SearchAround(s, func(made scenario.Scenario, result run.Result) bool {
		scenarios++
		stats.Add(result.Stats)
		for _, f := range e.fresh(tb, in, made, result.Findings) {
			if rule == "" || f.Rule == rule {
				found = ptr.To(finding.New(f, e.Refer(made), e.hello.Info))
			}
		}
		return found == nil
	})
	switch {
	case err != nil:
		tb.Fatal(err)
	case found != nil:
		shrinkAndReport(tb, in, *found, "", target...)
	case stats.Counts["pauses"] == 0 || rule != "" && !stats.Checked(rule):
		tb.Errorf("this replay proved nothing: in %d scenarios around the repro, no pause fired or its rule gave no verdict", scenarios)
	default:
		tb.Logf("its finding did not show in %d scenarios, in which %d pauses fired", scenarios, stats.Counts["pauses"])
	}
}
