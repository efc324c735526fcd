// Package history holds what one run of a scenario recorded. Rules judge a
// History and nothing else. Objects in it are shared: never change them.
package history

import (
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/scenario"
)

// History is the record of one run. Each list is in the order of its events,
// and each time is virtual and counts from the start of the run.
type History struct {
	Promises Promises

	// Steps holds the moment at which each step began, and Pauses each sleep at a point.
	Steps  []Moment
	Pauses []Pause
	// Writes holds every change of the API's state. Revision n is the state
	// after the first n writes.
	Writes []Write
	// Calls holds the scheduler's API calls, but for lists and watches.
	Calls []Call
	// Relists holds each list that followed a broken watch.
	Relists []Relist
	// Starts holds the start of each scheduler process; a restart adds one.
	Starts []Moment
	// Settles holds each point at which the scheduler was left to catch up.
	// In a run that reached its end, the last one is Final.
	Settles []Settle
	// Retry is the state after the forced retry that follows the final settle.
	// It is nil if the target cannot retry or the run ended early.
	Retry *Settle
	// Examination comes last. It is nil if the target is no Examiner, or was not at rest.
	Examination *Examination
	// Trials takes its place for a binary.
	Trials []Trial
	// Faults holds the time of each step that fails calls, or lags or breaks a watch, and of each settle within a lag.
	Faults []time.Duration
	// NoFlush says that the periodic retry of unschedulable pods was turned off.
	NoFlush bool

	Pops         []Pop
	Attempts     []Attempt
	Clearings    []Clearing
	Requeues     []Requeue
	PodInfoOps   []PodInfoOp
	QueueConfigs []QueueConfig

	// Crash is the text of a panic or exit, with its stack.
	Crash string
	// Stall says why the run could not go on.
	Stall *Stall
	// Races holds the race detector's reports; RaceDetector says that it ran.
	Races        []string
	RaceDetector bool
	// Stopped says that the scheduler was shut down, and Leaks holds the stack
	// of each goroutine that outlived that.
	Stopped bool
	Leaks   []string
	// Delivered counts the objects that lists and watches handed out, and
	// Mutations holds those that were changed afterwards.
	Delivered int
	Mutations []Mutation
	// Altered holds what client-go's mutation detector reported in a binary.
	Altered []Alteration
}

// Moment places an event in time and among the writes.
type Moment struct {
	At       time.Duration
	Revision int
}

// Pause is one sleep of a goroutine at a point.
type Pause struct {
	At, For    time.Duration
	Point, Key string
}

// Actor says who made a write.
type Actor uint8

// The actors.
const (
	ByStep       Actor = iota // a step, or the starting state
	ByController              // the simulated kubelet or a controller
	ByScheduler
)

// Write is one change of one object.
type Write struct {
	At time.Duration
	By Actor
	// Resource is the plural name, such as "pods".
	Resource string
	// Old is nil for a creation, and New for a removal.
	Old, New scenario.Object
}

// Call is one API call by the scheduler. Its Revision is the last before its
// effect, which is Writes[Revision : Revision+Writes].
type Call struct {
	Moment
	Writes int
	// Process indexes History.Starts.
	Process int
	// Verb and Resource read like "create" and "pods/binding".
	Verb, Resource  string
	Namespace, Name string
	// Failed says that the scheduler got an error, whether or not the call
	// took effect.
	Failed bool
}

// Relist is a list that replaced an informer's contents. The informer never saw
// the writes to the resource from revision Missed up to this moment.
type Relist struct {
	Moment
	Resource string
	Missed   int
}

// Settle is a point at which faults had stopped and the scheduler had time to
// catch up.
type Settle struct {
	Moment
	Process int
	// Step indexes the scenario's steps. It is their number for the final settle.
	Step int
	// Drained says that every write had been delivered, and that no call or
	// pause was under way.
	Drained bool
	// Final marks the settle that ends the scenario. It outlasts every backoff.
	Final bool
	// State is nil if the target is no Inspector.
	State *State
}

// Attempt is one scheduling cycle of one pod.
type Attempt struct {
	Start, End time.Duration
	// Pod is the version that the scheduler worked with.
	Pod *v1.Pod
	// Node is the node on which the pod was assumed, if any.
	Node string
	// Rejections holds the verdicts against the pod.
	Rejections []Rejection
	// Nominated is the node that preemption chose in this attempt, if any.
	Nominated string
	// Victims lists the pods that preemption chose, if the target can tell.
	Victims []types.UID
	// Saw holds the nodes and pods that an attempt which nominated a node went by, and Nominees the pods
	// for which it kept room, by node. A pod is marked as assumed only if that kept it from being a victim.
	Saw      []CachedNode
	Nominees map[string][]*v1.Pod
	// Residents lists the pods on the node that an OwnPreemptor nominated, if they are few. FitsWithout says whether
	// the filters pass there without some of them, by the set in the bits of its index.
	Residents   []types.UID
	FitsWithout []bool
	// Error is why the search for victims broke off, if it did, and Plugin whose error that was.
	Error, Plugin string
	// Passed holds the nodes that the filters let through, with their scores if they got any, and
	// Unasked those that no filter was asked about. Both are empty if the target cannot tell.
	Passed  []Verdict
	Unasked []string
	// Preferred is the node to which the attempt took the pod to be nominated, if any.
	Preferred string
	// Reused says that the node came from the result of an earlier attempt. Passed then holds what
	// an attempt of its own would have found.
	Reused bool
}

// Pop is the taking of a pod from the queue, while others were ready too.
type Pop struct {
	At     time.Duration
	Pod    *v1.Pod
	Passed []*v1.Pod
}

// Clearing is the end of a cycle that may have evicted, but is no pending pod's own attempt: that of a
// bound pod whose resize is deferred, or that of a pod group, with one Clearing for each member.
type Clearing struct {
	At  time.Duration
	Pod *v1.Pod
	// Node is where room is made for the pod, or "" if none is or the cycle broke off.
	Node string
}

// Requeue is the end of the handling of a pod's failed attempt.
type Requeue struct {
	At  time.Duration
	Pod types.UID
	// Start is when the attempt began, and Failed when the handling did.
	Start, Failed time.Duration
	// Timed says that the pod is tried again after its backoff, with no event needed.
	Timed bool
	// Error is what broke the attempt, if anything did, and Plugin whose error that was, if known.
	Error, Plugin string
}

// Rejection is one plugin's verdict against a pod.
type Rejection struct {
	// Node is empty for a verdict on all nodes, such as PreFilter's.
	Node   string
	Plugin string
	// Unresolvable says that no eviction can help.
	Unresolvable bool
}

// Stall describes goroutines that wait for ever or spin.
type Stall struct {
	Spinning bool
	// Functions names where the goroutines are stuck.
	Functions []string
	// Detail shows who waits for whom, or the stacks.
	Detail string
}

// Mutation is an object that changed after an informer was given it.
type Mutation struct {
	Before, After scenario.Object
}

// Alteration is a change to a cached object that only the scheduler's own process saw.
type Alteration struct {
	// Field may be empty.
	Kind, Field, Detail string
}
