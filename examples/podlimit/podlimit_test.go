package podlimit_test

import (
	"testing"

	"github.com/schedshake/schedshake/examples/podlimit"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzPodLimit(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(podlimit.Name, podlimit.New)))
}
