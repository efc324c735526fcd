package harness

import (
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/generate"
)

// Check runs generated scenarios as a gopter property, and fails the test with the
// first finding that is not known, shrunk. It also fails if the scenarios bound no pod
// or never called the user's plugin.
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
	// Gopter's own shrinking would slide from one bug to another.
	result := prop.ForAllNoShrink(func(seed uint64) bool {
		s := generate.FromSeed(e.Generate, seed, generate.Either)
		for _, violation := range e.run(tb, s) {
			found = append(found, finding.New(violation, e.Refer(s), e.hello.Info))
		}
		return len(found) == 0
	}, gen.UInt64()).Check(parameters)
	for _, repro := range found {
		shrinkAndReport(tb, e.investigator(), repro, "")
	}
	if !result.Passed() && len(found) == 0 {
		tb.Errorf("gopter: %v: %v\n%s", result.Status, result.Error, result.ErrorStack)
	}
	e.requireEvidence(tb)
}
