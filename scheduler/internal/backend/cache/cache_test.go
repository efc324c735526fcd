package cache_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/backend/cache"
	"github.com/schedshake/schedshake/scheduler/internal/fixture"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// model is the cache with no running totals and no sharing.
type model struct {
	nodes map[string]bool
	pods  map[string]placed
}

type placed struct {
	node    string
	cpu     int
	assumed bool
}

// apply runs the operation that code spells on both, and compares what they return.
func (m model) apply(c *cache.Cache, code int) error {
	name, node, cpu := "p"+strconv.Itoa(code/7%3), "n"+strconv.Itoa(code/21%2), code/42%3+1
	pending := fixture.Info(name, strconv.Itoa(cpu))
	held, known := m.pods[name]
	switch code % 7 {
	case 0:
		if _, err := c.Assume(pending, node); (err != nil) != known {
			return fmt.Errorf("assuming %s: failed is %t, though known is %t", name, err != nil, known)
		} else if !known {
			m.pods[name] = placed{node, cpu, true}
		}
	case 1:
		if c.UpdateAssumed(pending); held.assumed {
			m.pods[name] = placed{held.node, cpu, true}
		}
	case 2:
		if freed := c.Forget(pending.Pod.UID).Old != nil; freed != held.assumed {
			return fmt.Errorf("forgetting %s: freed is %t for %+v", name, freed, held)
		} else if freed {
			delete(m.pods, name)
		}
	case 3:
		c.Confirm(fixture.Info(name, strconv.Itoa(cpu), fixture.On(node)))
		m.pods[name] = placed{node, cpu, false}
	case 4:
		c.RemovePod(pending.Pod.UID)
		delete(m.pods, name)
	case 5:
		c.SetNode(fixture.Node(node, "4"))
		m.nodes[node] = true
	case 6:
		c.RemoveNode(node)
		delete(m.nodes, node)
	}
	return nil
}

func (m model) check(s *framework.Snapshot) error {
	got := model{map[string]bool{}, map[string]placed{}}
	for _, node := range s.Nodes {
		got.nodes[node.Name] = true
	}
	for _, node := range slices.Concat(s.Nodes, s.Missing) {
		total := 0
		for _, pod := range node.Pods {
			cpu := int(pod.Pod.Spec.Containers[0].Resources.Requests.Cpu().Value())
			got.pods[pod.Pod.Name] = placed{node.Name, cpu, pod.Assumed()}
			total += cpu
		}
		if node.Requested.Get(v1.ResourceCPU) != resources.Milli(1000*int64(total)) || node.Node == nil && total == 0 {
			return fmt.Errorf("node %s has %v requested, and its pods add up to %d", node.Name, node.Requested, total)
		}
	}
	if !maps.Equal(got.nodes, m.nodes) || !maps.Equal(got.pods, m.pods) {
		return fmt.Errorf("got %v, want %v", got, m)
	}
	return nil
}

func checkAgainstModel(defects defect.Set) *gopter.TestResult {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests = 300
	return prop.ForAll(func(codes []int) (bool, error) {
		c, m := cache.New(defects), model{map[string]bool{}, map[string]placed{}}
		for _, code := range codes {
			before, old := c.Snapshot(), model{maps.Clone(m.nodes), maps.Clone(m.pods)}
			if err := errors.Join(m.apply(c, code), m.check(c.Snapshot()), old.check(before)); err != nil {
				return false, err
			}
		}
		return true, nil
	}, gen.SliceOf(gen.IntRange(0, 7*3*2*3-1))).Check(parameters)
}

func TestCacheFollowsModel(t *testing.T) {
	if result := checkAgainstModel(nil); !result.Passed() {
		t.Fatalf("%v, after %v", result.Error, result.Args[0].Arg)
	}
}

func TestModelSeesForgetSkipped(t *testing.T) {
	if checkAgainstModel(defect.Set{defect.ForgetSkipped}).Passed() {
		t.Fatal("the model agrees with a cache that leaks room")
	}
}
