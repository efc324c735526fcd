// Package hooks is what makes the reference scheduler testable: plain functions that it calls, all nil
// in production, and the records that it passes to them.
//
// Only Point and Turn may block. The others can be called under the scheduler's locks, and must not
// change what they are given.
package hooks

import (
	"context"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Hooks holds the functions. Any of them may be nil.
type Hooks struct {
	// Point is called at each named point, with the key of the object in hand. No sync.Mutex is held.
	Point func(ctx context.Context, point Point, key string)
	// Turn is called whenever a goroutine starts or wakes, before it looks at shared state. Goroutines
	// that are alive together have different small numbers, which depend only on the order of events.
	// A test that lets one number run at a time therefore gets the same execution every time.
	Turn func(actor int)
	// Attempt is called at the end of each scheduling cycle, before any victim is deleted.
	Attempt func(Attempt)
	// Permitted is called when a pod that was held at Permit is released, or is not.
	Permitted func(pod types.UID, allowed bool)
	// Requeued is called when failure handling has put a pod back in the queue.
	Requeued func(FailedAttempt)
	// Popped is called for a pod that was taken from the queue before others that were ready.
	Popped func(pod *v1.Pod, passed []*v1.Pod)
	// Access is called for each operation on a queued PodInfo.
	Access func(Access)
	// Reload is called for each queue configuration, accepted or refused.
	Reload func(Reload)
	// Panic, if set, receives a panic in any of the scheduler's goroutines, on the stack that panicked.
	// The scheduler stops, and the process lives.
	Panic func(message string)
}

// Point names a place where the order of goroutines matters.
type Point string

// The points. A pod's key is namespace/name; any other key is a name.
const (
	Pop            Point = "pop"             // a pod has left the queue, and no snapshot is taken yet
	Assume         Point = "assume"          // a node is chosen, and the cache does not know yet
	Evict          Point = "evict"           // victims are chosen, and none is deleted yet
	Bind           Point = "bind"            // Permit has passed, and the API is not called yet
	Forget         Point = "forget"          // binding has failed, and the pod still holds its room
	Failure        Point = "failure"         // failure handling starts
	Requeue        Point = "requeue"         // failure handling has read the pod, and not requeued it
	StatusWrite    Point = "status-write"    // a failure's status is about to be written
	PodAdd         Point = "pod-add"         // an event handler starts
	PodUpdate      Point = "pod-update"      // likewise
	PodDelete      Point = "pod-delete"      // likewise
	NodeAdd        Point = "node-add"        // likewise
	NodeUpdate     Point = "node-update"     // likewise
	NodeDelete     Point = "node-delete"     // likewise
	NamespaceEvent Point = "namespace-event" // likewise
	Announce       Point = "announce"        // a pod's room has changed, and waiting pods are not told yet
	ConfigReload   Point = "config-reload"   // a queue configuration is about to be read
	QueueCharge    Point = "queue-charge"    // a queue's usage has changed, and its parent's has not
	QueueDetach    Point = "queue-detach"    // a queue is leaving its parent, with one of two locks held
)

// Points lists every point.
func Points() []Point {
	return []Point{
		Pop, Assume, Evict, Bind, Forget, Failure, Requeue, StatusWrite, PodAdd, PodUpdate, PodDelete,
		NodeAdd, NodeUpdate, NodeDelete, NamespaceEvent, Announce, ConfigReload, QueueCharge, QueueDetach,
	}
}

// Verdict is one plugin's refusal. The zero Verdict is a pass.
type Verdict struct {
	Plugin string
	Reason string
	// Unresolvable means that evicting pods cannot help.
	Unresolvable bool
}

// NodeVerdict is what the plugins said of one node. It has Scores if it is one of several that fit.
type NodeVerdict struct {
	Node string
	Verdict
	Scores []Score
	Total  int64
}

// Score is the points that one plugin gave a node.
type Score struct {
	Plugin string
	Points int64
}

// FailedAttempt is the end of the handling of a failed attempt.
type FailedAttempt struct {
	Pod types.UID
	// Start is when the pod was popped, and Failed when the handling began.
	Start, Failed time.Time
	// Error is what broke the attempt, if anything did, and Plugin whose it was.
	Error, Plugin string
}

// Node is a node as an attempt saw it.
type Node struct {
	Node *v1.Node
	// Bound and Assumed hold room there, and Nominees are the pods for which the attempt left some.
	Bound, Assumed, Nominees []*v1.Pod
}

// Attempt is one scheduling cycle.
type Attempt struct {
	// Start is when the pod was popped.
	Start time.Time
	// Pod is the object that the cycle worked from.
	Pod *v1.Pod
	// PreFilter is PreFilter's own verdict. When it refuses, no node is filtered.
	PreFilter Verdict
	// Nodes has the nodes that a filter refused, and Passed those that none did.
	Nodes, Passed []NodeVerdict
	// Claimed is the node to which the pod was nominated before this attempt, if any.
	Claimed string
	// Chosen is the node that was picked for binding, if any.
	Chosen string
	// Nominated is the node that preemption picked, if any. It has no Victims when pods that are
	// already terminating will free enough.
	Nominated string
	Victims   []*v1.Pod
	// Saw holds the nodes, if one was nominated.
	Saw []Node
	// Reclaimed counts the victims that are chosen for their queue's borrowing, not for their priority.
	Reclaimed int
}

// Operation is a kind of access to a PodInfo.
type Operation string

// The operations.
const (
	Create Operation = "new" // Owner holds a new PodInfo
	Read   Operation = "read"
	Set    Operation = "set"
	Share  Operation = "share" // Owner and To both hold it now
	Move   Operation = "move"  // To holds it now, and Owner does not
	Drop   Operation = "drop"
)

// Access is one line of the PodInfo ownership log.
type Access struct {
	// ID identifies the PodInfo within one scheduler.
	ID        int
	Pod       types.UID
	Operation Operation
	Owner, To string
}

// Reload is the outcome of one queue configuration.
type Reload struct {
	// Text is the configuration. It is empty when the ConfigMap was deleted.
	Text string
	// Err says why the configuration was refused. It is nil when it was accepted.
	Err error
	// Queues is the tree in force afterwards, without usage.
	Queues []Queue
}

// Queue is one queue of the tree in force.
type Queue struct {
	Name, Parent string
	// Effective is the ceiling that is enforced. A resource that it leaves out is unlimited, so a
	// queue with no ceiling has an empty list, never a nil one.
	Effective v1.ResourceList
	// Used is what the pods of the queue and of its descendants request.
	Used v1.ResourceList
}
