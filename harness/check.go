package harness

import (
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/output/report"
)

// Check runs generated scenarios as a gopter property, and fails the test with the
// first finding that is not known, shrunk. It also fails if the scenarios bound no pod
// or never called the user's plugin. WithGen adds steps from generators of your own.
func Check(t *testing.T, scheduler target.Target, options ...Option) {
	t.Helper()
	check(t, scheduler, options)
}

func check(tb testing.TB, scheduler target.Target, options []Option) {
	tb.Helper()
	e := newEngine(tb, scheduler, options)
	parameters := gopter.DefaultTestParametersWithSeed(e.seed)
	parameters.MinSuccessfulTests, parameters.Workers = e.scenarios, 1
	var found []finding.Repro
	result := prop.ForAll(func(seed uint64, own ownSteps) bool {
		s := own.mixInto(generate.FromSeed(e.Generate, seed, generate.Either))
		var now []finding.Repro
		for _, violation := range e.run(tb, s) {
			now = append(now, finding.New(violation, e.Refer(s), e.hello.Info))
		}
		// Gopter shrinks to whatever fails, so another finding must pass.
		if len(now) == 0 || found != nil && !slices.ContainsFunc(now, func(r finding.Repro) bool { return r.Signature == found[0].Signature }) {
			return true
		}
		if found != nil {
			now = slices.DeleteFunc(now, func(r finding.Repro) bool { return r.Signature != found[0].Signature })
			now = append(now, found[1:]...)
		}
		found = now
		return false
	}, gen.UInt64().WithShrinker(gopter.NoShrinker).WithLabel("seed"), genOwnSteps(e.gens).WithLabel("steps")).Check(parameters)
	if !result.Passed() && (len(found) == 0 || len(e.gens) > 0) {
		var text strings.Builder
		gopter.NewFormatedReporter(false, 120, &text).ReportTestResult(tb.Name(), result)
		tb.Errorf("\n%s", report.PrintableLines(text.String()))
	}
	for _, repro := range found {
		shrinkAndReport(tb, e.investigator(), repro, "")
	}
	e.requireEvidence(tb)
}
