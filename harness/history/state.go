package history

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// State is a snapshot of a scheduler's insides.
type State struct {
	// Queued has an entry for each place in which a pod is held.
	Queued      []QueuedPod
	Nodes       []CachedNode
	Nominations []Nomination
	Queues      []Queue
	Gauges      []Gauge
}

// Place is where the scheduling queue holds a pod.
type Place string

// The places.
const (
	Active        Place = "active"
	Backoff       Place = "backoff"
	Unschedulable Place = "unschedulable"
	// Gated holds pods that a plugin keeps from being tried.
	Gated Place = "gated"
	// InFlight holds pods that were popped and are not yet done with.
	InFlight Place = "in flight"
	// Grouped holds pods that wait for the rest of their group.
	Grouped Place = "grouped"
)

// QueuedPod is one entry of the scheduling queue.
type QueuedPod struct {
	// Pod is the version that the queue holds.
	Pod   *v1.Pod
	Place Place
	// Plugins lists those that rejected or gate the pod, sorted.
	Plugins []string
}

// CachedNode is the scheduler's view of one node.
type CachedNode struct {
	Name string
	// Node is nil for an entry that only lives on because pods name it.
	Node *v1.Node
	Pods []CachedPod
	// Requested is the scheduler's running total for Pods, or nil if it keeps
	// none. It does not count the pods themselves.
	Requested v1.ResourceList
}

// CachedPod is a pod that the scheduler counts against a node.
type CachedPod struct {
	Pod     *v1.Pod
	Assumed bool
}

// Nomination is room that the scheduler keeps for a pod.
type Nomination struct {
	Pod  types.UID
	Node string
}

// Gauge is a metric that counts the pods in some places of the queue.
type Gauge struct {
	Name   string
	Counts []Place
	Value  int
}
