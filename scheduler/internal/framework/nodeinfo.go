package framework

import (
	"iter"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// NodeInfo is a node and the pods that hold room on it. It is never changed once built: the cache and
// preemption both derive new ones, so a snapshot needs no copying.
type NodeInfo struct {
	Name string
	// Node is nil when pods name a node that does not exist.
	Node        *v1.Node
	Allocatable resources.List
	Pods        []*PodInfo
	Requested   resources.List
}

// With returns n with one more pod.
func (n *NodeInfo) With(pod *PodInfo) *NodeInfo {
	next := *n
	next.Pods = append(slices.Clip(n.Pods), pod)
	next.Requested = n.Requested.Add(pod.Requests)
	return &next
}

// Without returns n less one of its pods.
func (n *NodeInfo) Without(pod *PodInfo) *NodeInfo {
	next := *n
	next.Pods = slices.DeleteFunc(slices.Clone(n.Pods), func(p *PodInfo) bool { return p == pod })
	next.Requested = n.Requested.Sub(pod.Requests)
	return &next
}

// Snapshot is the cache at one moment.
type Snapshot struct {
	Generation uint64
	// Nodes are the nodes that exist, in name order.
	Nodes []*NodeInfo
	// Missing are the nodes that only pods name, in name order.
	Missing []*NodeInfo
}

// Pods yields every bound or assumed pod, including those on missing nodes.
func (s *Snapshot) Pods() iter.Seq[*PodInfo] {
	return func(yield func(*PodInfo) bool) {
		for _, nodes := range [...][]*NodeInfo{s.Nodes, s.Missing} {
			for _, node := range nodes {
				for _, pod := range node.Pods {
					if !yield(pod) {
						return
					}
				}
			}
		}
	}
}
