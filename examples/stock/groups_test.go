package stock_test

import (
	"path/filepath"
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

// One member's gate holds its whole group, and the gauges count it so.
func TestAGatedGroupIsNoFinding(t *testing.T) {
	harness.Replay(t, kube.Scheduler(), filepath.Join("testdata", "gated-group.yaml"))
}
