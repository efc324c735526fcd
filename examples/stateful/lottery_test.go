package stateful_test

import (
	"testing"

	"github.com/schedshake/schedshake/examples/stateful"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzLottery(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(stateful.LotteryName, stateful.NewLottery)),
		harness.WithPodLabel(stateful.EntrantLabel, "true", "false"),
		harness.WithNodeLabel(stateful.TicketsLabel, "0", "1", "3"))
}
