package volcano_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/volcano"
)

func FuzzVolcano(f *testing.F) {
	harness.Fuzz(f, volcano.Scheduler())
}
