package kube_test

import (
	"testing"

	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/locks"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/targets/kube"
)

// BenchmarkScenario is for profiles. `make bench` measures a whole campaign.
func BenchmarkScenario(b *testing.B) {
	suite := search.NewSuite(kube.Scheduler())
	if _, err := suite.Configure(search.Setup{Steps: 40}); err != nil {
		b.Fatal(err)
	}
	locks.Prepare()
	b.ReportAllocs()
	for seed := uint64(0); b.Loop(); seed++ {
		if _, err := suite.Run(generate.FromSeed(suite.Generate, seed, generate.Either)); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "scenarios/s")
}
