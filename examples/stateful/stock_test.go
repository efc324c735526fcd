package stateful_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

// FuzzKube lets the mutation benchmark test kube-scheduler alone in the same build.
func FuzzKube(f *testing.F) { harness.Fuzz(f, kube.Scheduler()) }
