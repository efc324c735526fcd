package pools_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/examples/pools"
	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/invariants"
	"github.com/schedshake/schedshake/targets/kube"
)

var inItsPool = invariants.AtBind("in-its-pool", func(pod *v1.Pod, s invariants.State) error {
	name := pod.Labels[pools.Label]
	if name == "" {
		return invariants.ErrSkip
	}
	if pool := invariants.Get[*pools.NodePool](s, "", name); pool == nil || !slices.Contains(pool.Spec.Nodes, pod.Spec.NodeName) {
		return fmt.Errorf("pool %s does not have that node", name)
	}
	return nil
})

func FuzzPools(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler(kube.Plugin(pools.Name, pools.New)),
		harness.WithCRDs("crd.yaml"),
		harness.WithRule(inItsPool),
	)
}

// A pool follows the cluster's nodes by a controller, and a step makes it.
func TestAControllerAndAStepAreNotTheScheduler(t *testing.T) {
	resource := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "nodepools"}
	makePool := func(ctx context.Context, cluster target.Cluster, _ int) error {
		pool := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "NodePool", "metadata": map[string]any{"name": "all"}}}
		_, err := cluster.Dynamic.Resource(resource).Create(ctx, pool, metav1.CreateOptions{})
		return err
	}
	follow := func(ctx context.Context, cluster target.Cluster) error {
		nodes, err := cluster.Client.CoreV1().Nodes().Watch(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for event := range nodes.ResultChan() {
			patch := fmt.Appendf(nil, `{"spec": {"nodes": [%q]}}`, event.Object.(*v1.Node).Name)
			if _, err := cluster.Dynamic.Resource(resource).Patch(ctx, "all", types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
				return err
			}
		}
		return nil
	}
	placed := invariants.AtRest("placed", func(s invariants.State) error {
		if len(s.Placed()) == 0 {
			return errors.New("the pod waits")
		}
		return nil
	})
	apart := invariants.Rule{Name: "apart", Check: func(c *invariants.Case) {
		if slices.ContainsFunc(c.Calls, func(call history.Call) bool { return call.Resource == "nodepools" && call.Verb != "get" }) {
			c.Violated("a write", "a write to a pool counts as the scheduler's")
		}
	}}
	harness.Replay(t, kube.Scheduler(kube.Plugin(pools.Name, pools.New)), "testdata/controlled.yaml", harness.WithCRDs("crd.yaml"),
		harness.WithClusterStep("make-pool", makePool), harness.WithController(follow), harness.WithRule(placed), harness.WithRule(apart))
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
