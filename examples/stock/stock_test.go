// Package stock_test fuzzes kube-scheduler as it ships, at the release that this module pins.
package stock_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzKubeScheduler(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler())
}
