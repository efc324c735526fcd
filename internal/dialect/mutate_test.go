package dialect_test

import (
	"math/rand/v2"
	"testing"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/dialect/reference"
	"github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/dialect/yunikorn"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/generate/generatetest"
)

// Mutations drop the objects that a dialect's moves expect, and switch its features on in any order.
func TestEachDialectOutlastsManyMutations(t *testing.T) {
	for _, dialect := range []history.Dialect{reference.Dialect{}, volcano.Promises{DrawsConfig: true}, yunikorn.Dialect{}} {
		config := generate.Config{Steps: generate.AnyLength, Dialect: generate.AdditionsOf(dialect), Extras: []string{"volumes", "devices", "best-effort"}}
		for seed := range uint64(40) {
			s := generate.FromSeed(config, seed, generate.Either)
			for round := range uint64(20) {
				s = generate.Mutate(config, s, seed<<8+round)
				generate.Following(config, s, len(s.Steps)/2, 2, rand.New(rand.NewPCG(seed, round)))
			}
			generatetest.File(t, s)
		}
	}
}
