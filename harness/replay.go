package harness

import (
	"context"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/report"
	"github.com/schedshake/schedshake/internal/triage"
)

// Replay runs a scenario file. It fails the test if the file's finding comes back, known
// or not, or if any other that is not known shows. If the run proves nothing, because a
// pause never fired or the build lacks what the file needs, it skips the test and gives
// the command that can run it.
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
	outcome, err := e.investigator().Replay(context.Background(), s, 0, triage.Build{Race: e.hello.Race, Locks: e.hello.Locks})
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	logUnserved(tb, outcome.Stats)
	command, failed := replayCommand(path, s, target), false
	for _, repro := range outcome.Repros {
		if repro.Signature == s.Finding || e.known.Match(repro.Signature) == nil {
			tb.Errorf("\n%s", report.Text(repro, command))
			failed = true
		}
	}
	if !failed && outcome.Unproven != "" {
		tb.Skipf("this replay proved nothing: %s; run: %s", outcome.Unproven, report.ShellLine(command))
	}
}
