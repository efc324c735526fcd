package tier_test

import (
	"testing"

	"github.com/schedshake/schedshake/examples/tier"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzTier(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(tier.Name, tier.New)),
		harness.WithPodLabel(tier.Label, "gold", "silver"),
		harness.WithNodeLabel(tier.Label, "gold", "silver"),
	)
}
