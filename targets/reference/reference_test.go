package reference_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
	"github.com/schedshake/schedshake/targets/reference"
)

func FuzzReference(f *testing.F) {
	harness.Fuzz(f, reference.Scheduler())
}

func newSuite(tb testing.TB, steps int) *worker.Suite {
	tb.Helper()
	suite := worker.NewSuite(reference.Scheduler())
	if _, err := suite.Configure(worker.Setup{Steps: steps}); err != nil {
		tb.Fatal(err)
	}
	return suite
}

func runSeed(tb testing.TB, suite *worker.Suite, seed uint64) run.Result {
	tb.Helper()
	result, err := suite.Run(generate.FromSeed(suite.Generate, seed, generate.Either))
	if err != nil {
		tb.Fatalf("seed %d: %v", seed, err)
	}
	return result
}

// BenchmarkScenario generates, runs and judges scenarios of 40 steps.
func BenchmarkScenario(b *testing.B) {
	suite := newSuite(b, 40)
	for seed := uint64(0); b.Loop(); seed++ {
		runSeed(b, suite, seed)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "scenarios/s")
}
