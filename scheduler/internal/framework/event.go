package framework

import (
	"maps"

	v1 "k8s.io/api/core/v1"
)

// EventKind is a kind of change to the cluster. Kinds are bits, so that a hint can test several.
type EventKind uint

// The kinds. Assuming a pod is not among them: only a bind that the API confirms can attract others.
const (
	NodeAdded EventKind = 1 << iota
	NodeUpdated
	NodeDeleted
	PodPlaced         // a pod was seen bound
	PodChanged        // a bound or assumed pod changed in a way that matters
	PodRemoved        // a bound or assumed pod gave up its room
	PendingPodChanged // a pending pod appeared, or changed in a way that matters
	NominationDropped // a nominated pod no longer claims what it did
	NamespaceChanged
	QueuesChanged

	// RoomFreed is every change after which a node may hold less than it did.
	RoomFreed = PodChanged | PodRemoved | NominationDropped
)

// Event is a change that may let a refused pod in.
type Event struct {
	Kind EventKind
	// Pod and Node are the newest state known, even of something deleted. OldPod and OldNode are set
	// for changes.
	OldPod, Pod   *PodInfo
	OldNode, Node *v1.Node

	// Since is set when an assumption is undone, to the cache generation that made it. A pod that was
	// refused on an older snapshot never saw the assumption, and gains nothing.
	Since uint64
	// GaveUp is set when a gang gave up, with Bound members left. Those of its members that would have to
	// wait are not woken by the room that it frees, or they would take turns holding that room for ever.
	GaveUp string
	Bound  int
}

// Is reports whether the event is of any of the kinds.
func (e *Event) Is(kinds EventKind) bool { return e.Kind&kinds != 0 }

// AnyPod reports whether the event's pod passes test, before or after the change.
func (e *Event) AnyPod(test func(*PodInfo) bool) bool {
	return e.Pod != nil && test(e.Pod) || e.OldPod != nil && test(e.OldPod)
}

// OpensNode reports whether the event adds a node that passes test, or makes one pass that did not.
func (e *Event) OpensNode(test func(*v1.Node) bool) bool {
	return e.Is(NodeAdded|NodeUpdated) && test(e.Node) && (e.OldNode == nil || !test(e.OldNode))
}

// MovesDomains reports whether the event may change which nodes make up a topology domain.
func (e *Event) MovesDomains() bool {
	return e.Is(NodeAdded|NodeDeleted) || e.Is(NodeUpdated) && !maps.Equal(e.OldNode.Labels, e.Node.Labels)
}
