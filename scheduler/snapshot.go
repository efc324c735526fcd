package scheduler

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/hooks"
)

// Snapshot is the scheduler's state, in a repeatable order. Its parts are read one after another, so they
// agree with each other only when the scheduler is at rest. Its objects are shared: do not change them.
type Snapshot struct {
	Pending []PendingPod
	// InFlight are the pods that were popped, and are neither bound nor requeued.
	InFlight    []*v1.Pod
	Nodes       []Node
	Nominations []Nomination
	// Queues is the tree in force. It is nil while a reload or a charge is under way.
	Queues []hooks.Queue
	// Gauges has the pending-pods gauge of each Place.
	Gauges map[Place]int
}

// Place is where a pending pod waits.
type Place string

// The places.
const (
	Gated         Place = "gated"
	Active        Place = "active"
	Backoff       Place = "backoff"
	Unschedulable Place = "unschedulable"
)

// PendingPod is a pod in the scheduling queue.
type PendingPod struct {
	Pod   *v1.Pod
	Place Place
	// Rejectors are the plugins that gate the pod, or whose hints can wake it, sorted.
	Rejectors []string
}

// Node is the cache's entry for one node name.
type Node struct {
	Name string
	// Node is nil when only pods keep the entry alive.
	Node *v1.Node
	Pods []PlacedPod
	// Requested is the running total of Pods, with their number under "pods".
	Requested v1.ResourceList
}

// PlacedPod is a pod that holds room on a node.
type PlacedPod struct {
	Pod     *v1.Pod
	Assumed bool
}

// Nomination is a pending pod's claim on a node.
type Nomination struct {
	Pod  *v1.Pod
	Node string
}

// Snapshot returns the present state. It never waits for a goroutine that is held at a point.
func (s *Scheduler) Snapshot() Snapshot {
	dump, cached := s.queue.Dump(), s.cache.Snapshot()
	snapshot := Snapshot{InFlight: dump.InFlight, Queues: s.quota.Dump(), Gauges: map[Place]int{}}
	for _, p := range dump.Pods {
		snapshot.Pending = append(snapshot.Pending, PendingPod{Pod: p.Pod, Place: Place(p.Place), Rejectors: p.Rejectors})
	}
	for _, n := range dump.Nominations {
		snapshot.Nominations = append(snapshot.Nominations, Nomination(n))
	}
	for place, value := range dump.Gauges {
		snapshot.Gauges[Place(place)] = value
	}
	for _, info := range slices.Concat(cached.Nodes, cached.Missing) {
		node := Node{Name: info.Name, Node: info.Node, Requested: info.Requested.API()}
		for _, pod := range info.Pods {
			node.Pods = append(node.Pods, PlacedPod{Pod: pod.Pod, Assumed: pod.Assumed()})
		}
		snapshot.Nodes = append(snapshot.Nodes, node)
	}
	return snapshot
}
