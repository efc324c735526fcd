// Package cache tracks which pods hold room on which nodes, ahead of the API.
//
// A pod is assumed when a node is chosen for it. The assumption is confirmed when the pod is seen
// bound, or forgotten when binding fails. Pods are keyed by UID, so a recreated pod is a stranger.
package cache

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// Cache is safe for concurrent use.
type Cache struct {
	defects defect.Set

	mu         sync.Mutex
	nodes      map[string]*framework.NodeInfo
	pods       map[types.UID]*framework.PodInfo
	generation uint64
	snapshot   *framework.Snapshot
}

// Change is what an operation did to one pod's room. Both are nil when it did nothing.
type Change struct{ Old, New *framework.PodInfo }

// New returns an empty cache.
func New(defects defect.Set) *Cache {
	return &Cache{defects: defects, nodes: map[string]*framework.NodeInfo{}, pods: map[types.UID]*framework.PodInfo{}}
}

// Assume gives a pending pod room on a node. It fails if the pod already has some.
func (c *Cache) Assume(pod *framework.PodInfo, node string) (Change, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if held := c.pods[pod.Pod.UID]; held != nil {
		return Change{}, fmt.Errorf("pod %s is already on node %s", pod.Key, held.Node)
	}
	assumed := *pod
	assumed.Node, assumed.AssumedAt = node, c.generation+1
	return c.replace(nil, &assumed), nil
}

// UpdateAssumed refreshes a pod that is still only assumed, and ignores any other.
func (c *Cache) UpdateAssumed(pod *framework.PodInfo) Change {
	c.mu.Lock()
	defer c.mu.Unlock()
	held := c.pods[pod.Pod.UID]
	if held == nil || !held.Assumed() {
		return Change{}
	}
	assumed := *pod
	assumed.Node, assumed.AssumedAt = held.Node, held.AssumedAt
	return c.replace(held, &assumed)
}

// Forget undoes Assume. It ignores a confirmed pod: a bind can take effect and still return an error.
func (c *Cache) Forget(uid types.UID) Change {
	c.mu.Lock()
	defer c.mu.Unlock()
	held := c.pods[uid]
	if held == nil || !held.Assumed() {
		return Change{}
	}
	return c.replace(held, nil)
}

// Confirm records a pod that the API shows as bound, on whatever node it was assumed.
func (c *Cache) Confirm(pod *framework.PodInfo) Change {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.replace(c.pods[pod.Pod.UID], pod)
}

// RemovePod frees the room of a pod that is gone, bound or assumed.
func (c *Cache) RemovePod(uid types.UID) Change {
	c.mu.Lock()
	defer c.mu.Unlock()
	held := c.pods[uid]
	if held == nil {
		return Change{}
	}
	if held.Pod.Spec.NodeName == "" && c.defects.Has(defect.ForgetSkipped) {
		return c.unmarkAssumed(held)
	}
	return c.replace(held, nil)
}

// SetNode adds or updates a node.
func (c *Cache) SetNode(node *v1.Node) {
	c.mu.Lock()
	defer c.mu.Unlock()
	info := *c.node(node.Name)
	info.Node, info.Allocatable = node, resources.FromAPI(node.Status.Allocatable)
	c.store(&info)
	c.generation++
}

// RemoveNode removes a node. Its pods stay until each is deleted, and count again if the name returns.
func (c *Cache) RemoveNode(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	info := *c.node(name)
	info.Node, info.Allocatable = nil, nil
	c.store(&info)
	c.generation++
}

// Snapshot returns the present state, which later operations do not change.
func (c *Cache) Snapshot() *framework.Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.snapshot != nil && c.snapshot.Generation == c.generation {
		return c.snapshot
	}
	s := &framework.Snapshot{Generation: c.generation, Nodes: make([]*framework.NodeInfo, 0, len(c.nodes))}
	for _, node := range c.nodes {
		if node.Node != nil {
			s.Nodes = append(s.Nodes, node)
		} else {
			s.Missing = append(s.Missing, node)
		}
	}
	byName := func(a, b *framework.NodeInfo) int { return cmp.Compare(a.Name, b.Name) }
	slices.SortFunc(s.Nodes, byName)
	slices.SortFunc(s.Missing, byName)
	c.snapshot = s
	return s
}

func (c *Cache) replace(old, pod *framework.PodInfo) Change {
	if old != nil {
		delete(c.pods, old.Pod.UID)
		c.store(c.node(old.Node).Without(old))
	}
	if pod != nil {
		c.pods[pod.Pod.UID] = pod
		c.store(c.node(pod.Node).With(pod))
	}
	c.generation++
	return Change{Old: old, New: pod}
}

func (c *Cache) node(name string) *framework.NodeInfo {
	if node := c.nodes[name]; node != nil {
		return node
	}
	return &framework.NodeInfo{Name: name}
}

func (c *Cache) store(node *framework.NodeInfo) {
	if node.Node == nil && len(node.Pods) == 0 {
		delete(c.nodes, node.Name)
	} else {
		c.nodes[node.Name] = node
	}
}
