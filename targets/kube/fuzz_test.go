package kube_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzKubeScheduler(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler())
}
