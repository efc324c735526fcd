package harness

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// engine runs scenarios in the test's own process.
type engine struct {
	*settings
	hello search.Description
	known finding.Known
	stats run.Stats
	// proved lists the symptoms of which a hit has stayed new on a closer look.
	proved []string
}

func newEngine(tb testing.TB, t target.Target, options []Option) *engine {
	tb.Helper()
	e := &engine{}
	var err error
	if e.settings, err = configure(t, options); err == nil {
		e.hello, err = e.Configure(search.Setup{Steps: generate.AnyLength})
	}
	if err == nil {
		e.known.List, err = e.hello.Known()
	}
	if err != nil {
		tb.Fatal(err)
	}
	for _, warning := range e.hello.Info.Warnings {
		tb.Log(report.Printable(warning))
	}
	return e
}

// run returns the findings of a scenario that are not known.
func (e *engine) run(tb testing.TB, s scenario.Scenario) []judge.Finding {
	tb.Helper()
	e.Sampling = true
	result, err := e.Run(s)
	e.Sampling = false
	if err != nil {
		tb.Fatal(err)
	}
	if e.hello.Objects == 0 || len(e.Refer(s).From) == 0 {
		// Its pods are not those of the user's starting state.
		result.Stats.Pending = nil
	}
	e.stats.Add(result.Stats)
	return e.fresh(tb, e.investigator(), s, result.Findings)
}

// fresh returns the findings of a scenario that nothing excuses.
func (e *engine) fresh(tb testing.TB, in finding.Investigator, s scenario.Scenario, findings []judge.Finding) []judge.Finding {
	tb.Helper()
	ctx := context.Background()
	if flagIsSet("test.fuzzworker") {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, longestInput)
		defer cancel()
	}
	return slices.DeleteFunc(findings, func(f judge.Finding) bool {
		hit, err := in.Excuse(ctx, finding.New(f, s, in.Info))
		if err == nil && hit.Excuse == nil && in.MayReconsider(f) && !slices.Contains(e.proved, f.Signature) {
			if hit, err = in.Reconsider(ctx, hit); hit.Excuse == nil {
				e.proved = append(e.proved, f.Signature)
			}
		}
		if err != nil {
			tb.Fatal(err)
		}
		if hit.Excuse != nil && hit.Excuse.Kind == finding.Upstream {
			tb.Log(report.Printable(f.Signature + " is " + hit.Excuse.Reason))
		}
		return hit.Excuse != nil
	})
}

// longestInput ends shrinking before go test -fuzz ends the worker, at ten seconds.
const longestInput = 7 * time.Second

func (e *engine) investigator() finding.Investigator {
	return finding.Investigator{Runner: search.InProcess{Suite: e.Suite}, Info: e.hello.Info, Build: e.hello.Build(), Known: &e.known}
}

// requireEvidence fails a test that found nothing and could not have.
func (e *engine) requireEvidence(tb testing.TB) {
	tb.Helper()
	logUnserved(tb, e.stats)
	for _, line := range e.stats.Pending.Unbound() {
		tb.Log(report.Printable(line))
	}
	if reason := e.stats.ProvedNothing(e.hello.Info.Plugins); reason != "" && !tb.Failed() {
		tb.Errorf("this run proved nothing: %s", reason)
	}
}

func logUnserved(tb testing.TB, stats run.Stats) {
	tb.Helper()
	for _, line := range stats.UnservedLines() {
		tb.Log(report.Printable(line))
	}
}

// shrinkAndReport fails the test with a minimized repro, which it saves in a folder.
// Without one it takes a temporary folder that outlives the test.
func shrinkAndReport(tb testing.TB, in finding.Investigator, repro finding.Repro, dir string, target ...string) {
	tb.Helper()
	repro, err := in.Minimize(context.Background(), repro)
	if err != nil {
		tb.Errorf("shrinking stopped early: %v", err)
	}
	if err = nil; dir == "" {
		dir, err = os.MkdirTemp("", "schedshake-")
	}
	path := filepath.Join(dir, repro.Name()+".yaml")
	if err == nil {
		err = corpus.Save(path, repro.Scenario)
	}
	if err == nil && repro.Original != nil {
		// With this ending, go test does not replay it.
		err = corpus.Save(path+".original", *repro.Original)
	}
	if err != nil {
		tb.Errorf("\n%sthe repro could not be saved: %v", report.Text(repro.Public(), ""), err)
		return
	}
	tb.Errorf("\n%s", report.Text(repro.Public(), replayCommand(path, repro.Scenario, target)))
}

// replayCommand is for the test's own folder.
func replayCommand(path string, s scenario.Scenario, target []string) string {
	command := append([]string{"stress", "replay", path, "."}, target...)
	if s.NeedsRace {
		command = append(command, "--race")
	}
	return report.ShellLine(command)
}
