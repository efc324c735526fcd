package reference_test

import (
	"runtime"
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/targets/reference"
)

func FuzzReference(f *testing.F) {
	harness.Fuzz(f, reference.Scheduler())
}

func newSuite(tb testing.TB, steps int) *search.Suite {
	tb.Helper()
	suite := search.NewSuite(reference.Scheduler())
	if _, err := suite.Configure(search.Setup{Steps: steps}); err != nil {
		tb.Fatal(err)
	}
	return suite
}

func runSeed(tb testing.TB, suite *search.Suite, seed uint64) run.Result {
	tb.Helper()
	result, err := suite.Run(generate.FromSeed(suite.Generate, seed, generate.Either))
	if err != nil {
		tb.Fatalf("seed %d: %v", seed, err)
	}
	return result
}

func TestHistoriesDoNotDependOnThreads(t *testing.T) {
	const seeds = 1000
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	suite, hashes, distinct := newSuite(t, generate.AnyLength), make([]uint64, seeds), map[uint64]bool{}
	for seed := range hashes {
		hashes[seed] = runSeed(t, suite, uint64(seed)).Hash
		distinct[hashes[seed]] = true
	}
	if len(distinct) < seeds*9/10 {
		t.Fatalf("%d seeds gave only %d hashes, so equal ones prove little", seeds, len(distinct))
	}
	runtime.GOMAXPROCS(4)
	var digest uint64
	for seed, want := range hashes {
		if got := runSeed(t, suite, uint64(seed)).Hash; got != want {
			t.Errorf("seed %d: hash %x on four threads, and %x on one", seed, got, want)
		}
		digest = digest*31 + want
	}
	t.Logf("digest %x", digest)
}

// BenchmarkScenario generates, runs and judges scenarios of 40 steps.
func BenchmarkScenario(b *testing.B) {
	suite := newSuite(b, 40)
	for seed := uint64(0); b.Loop(); seed++ {
		runSeed(b, suite, seed)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "scenarios/s")
}
