package stateful_test

import (
	"testing"

	"github.com/schedshake/schedshake/examples/stateful"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzSeats(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(stateful.SeatsName, stateful.NewSeats)),
		harness.WithPodLabel(stateful.SeatLabel, "1", "2"),
		harness.WithNodeLabel(stateful.SeatCountLabel, "0", "1", "2"))
}
