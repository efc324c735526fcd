package pools_test

import (
	"slices"
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/examples/pools"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/invariants"
	"github.com/schedshake/schedshake/targets/kube"
)

func FuzzPools(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(pools.Name, pools.New)),
		harness.WithCRDs("crd.yaml"),
		harness.WithStart("testdata/start.yaml"),
		harness.WithPodLabel(pools.Label, "small", "large", "missing"),
	)
}

func TestPodFollowsItsPool(t *testing.T) {
	var nodes []string
	record := invariants.Rule{Name: "record-binds", Check: func(c *invariants.Case) {
		for _, call := range c.Calls {
			if call.Resource == "pods/binding" && call.Writes > 0 {
				nodes = append(nodes, c.Writes[call.Revision].New.(*v1.Pod).Spec.NodeName)
			}
		}
	}}
	harness.Replay(t, kube.Scheduler(kube.Plugin(pools.Name, pools.New)), "testdata/pool-grows.yaml",
		harness.WithCRDs("crd.yaml"), harness.WithRule(record), harness.WithoutBuiltinKnown())
	if !slices.Equal(slices.Compact(nodes), []string{"n1"}) {
		t.Errorf("the pod was bound to %q, want n1", nodes)
	}
}
