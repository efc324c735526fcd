package stateful_test

import (
	"testing"

	"github.com/schedshake/schedshake/examples/stateful"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzCooldown(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(stateful.CooldownName, stateful.NewCooldown)),
		harness.WithPodLabel(stateful.KindLabel, "web", "db"),
		harness.WithNodeLabel(stateful.WarmLabel, "web", "db"),
		// Pods that wait for one node go a period apart.
		harness.WithSettleTime(20*stateful.Period))
}
