package stateful_test

import (
	"testing"

	"github.com/schedshake/schedshake/examples/stateful"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzQuota(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(stateful.QuotaName, stateful.NewQuota)),
		harness.WithPodLabel(stateful.TeamLabel, "red", "blue"),
		harness.WithPodLabel(stateful.SlotsLabel, "1", "2"))
}
