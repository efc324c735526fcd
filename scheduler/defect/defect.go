// Package defect names the bugs that can be planted in the reference scheduler.
//
// Each is of a kind that real schedulers have shipped. It is one guard in the real code, with the faulty
// body in that package's defects.go, and it only omits or reorders real work.
package defect

import (
	"fmt"
	"slices"
	"strings"
)

// Name identifies a defect.
type Name string

// The defects. [All] describes them.
const (
	NominatorSharesPodInfo     Name = "nominator-shares-podinfo"
	UpdateAfterHandoff         Name = "update-after-handoff"
	PreemptAfterPreFilter      Name = "preempt-after-prefilter"
	ConditionInPlace           Name = "condition-in-place"
	HalfBuiltQueueTree         Name = "half-built-queue-tree"
	UnlockedQuotaRead          Name = "unlocked-quota-read"
	TombstoneAssertion         Name = "tombstone-assertion"
	QueueLockInversion         Name = "queue-lock-inversion"
	BinderOutlivesStop         Name = "binder-outlives-stop"
	RequestOverflow            Name = "request-overflow"
	LeafOnlyQuota              Name = "leaf-only-quota"
	GangCountsRejected         Name = "gang-counts-rejected"
	EvictIgnoresIdleRoom       Name = "evict-ignores-idle-room"
	InFlightByName             Name = "inflight-by-name"
	StaleRequeue               Name = "stale-requeue"
	BadQueueStallsAll          Name = "bad-queue-stalls-all"
	ForgetSkipped              Name = "forget-skipped"
	LateUnschedulablePatch     Name = "late-unschedulable-patch"
	GaugeSkipsDelete           Name = "gauge-skips-delete"
	FirstRefusalEndsPreemption Name = "first-refusal-ends-preemption"
	SparesLeastImportant       Name = "spares-least-important"
	LastScoreWins              Name = "last-score-wins"
	RequeueKeepsItsPlace       Name = "requeue-keeps-its-place"
	BackoffNeverGrows          Name = "backoff-never-grows"
	NomineeCountsAsPlaced      Name = "nominee-counts-as-placed"
	TaintScoreCached           Name = "taint-score-cached"
	SpreadIgnoresWhatIf        Name = "spread-ignores-what-if"
	SkipForgetsNeighbours      Name = "skip-forgets-neighbours"
	KeylessNodeIsADomain       Name = "keyless-node-is-a-domain"
)

// Defect describes one planted bug.
type Defect struct {
	Name Name
	// Mistake says what the faulty code does.
	Mistake string
}

// All lists every defect.
func All() []Defect {
	return []Defect{
		{NominatorSharesPodInfo, "The nominator holds the queue's own PodInfo, and an update rewrites it in place."},
		{UpdateAfterHandoff, "An update reads a PodInfo after handing it to the active queue."},
		{PreemptAfterPreFilter, "PreFilter's unresolvable verdict is not recorded for the nodes, so preemption goes ahead."},
		{ConditionInPlace, "A pod condition is written into the informer's object."},
		{HalfBuiltQueueTree, "A capability above the parent's ends the tree walk, and later queues get no effective capability."},
		{UnlockedQuotaRead, "Queue ordering reads usage without its lock. Shows only under -race."},
		{TombstoneAssertion, "The pod delete handler does not expect a tombstone."},
		{QueueLockInversion, "Removing a queue locks parent then child; charging one locks child then parent."},
		{BinderOutlivesStop, "A pod that waits for its gang ignores shutdown."},
		{RequestOverflow, "The fit test adds requests in an int64 that can wrap."},
		{LeafOnlyQuota, "Admission checks the pod's queue and none of its ancestors."},
		{GangCountsRejected, "A member whose wait timed out still counts towards its gang's minimum."},
		{EvictIgnoresIdleRoom, "Victims have to cover the whole request, even when the node has idle room."},
		{InFlightByName, "Failure handling finishes the UID of a recreated pod, and the old UID stays in flight."},
		{StaleRequeue, "An update that arrives between failure handling's read and its requeue is lost."},
		{BadQueueStallsAll, "A refused queue edit stops scheduling in every queue."},
		{ForgetSkipped, "A pod that is deleted while it binds keeps its room on the node."},
		{LateUnschedulablePatch, "A failure's status patch has no precondition, so it can land after a bind."},
		{GaugeSkipsDelete, "Deleting an unschedulable pod leaves the gauge as it was."},
		{FirstRefusalEndsPreemption, "Preemption gives up at the first node on which no eviction is enough."},
		{SparesLeastImportant, "Possible victims are given back from the least important up."},
		{LastScoreWins, "A node's total is the score of the last plugin, and not the sum."},
		{RequeueKeepsItsPlace, "A pod that has failed is still ordered by the time of its arrival."},
		{BackoffNeverGrows, "Errors in a row are not counted, so the backoff stays at its first length."},
		{NomineeCountsAsPlaced, "Assuming a nominated pod fails, as if it were on a node already. The retry gets past that."},
		{TaintScoreCached, "The taint score keeps the first version that it saw of each node."},
		{SpreadIgnoresWhatIf, "The spread filter counts the pods of the snapshot, whatever preemption has taken off the node."},
		{SkipForgetsNeighbours, "The affinity filter is skipped for a pod with no terms, though the terms of others may repel it."},
		{KeylessNodeIsADomain, "A node that lacks the topology key counts as an empty domain."},
	}
}

// Set is the defects that are on in one scheduler. The zero Set has none.
type Set []Name

// Has reports whether the defect is on.
func (s Set) Has(name Name) bool { return slices.Contains(s, name) }

// Parse turns names into a Set. "none" adds nothing. The error for an unknown name lists the valid ones.
func Parse(names ...string) (Set, error) {
	var valid []string
	for _, d := range All() {
		valid = append(valid, string(d.Name))
	}
	var set Set
	for _, name := range names {
		switch {
		case name == "none":
		case slices.Contains(valid, name):
			set = append(set, Name(name))
		default:
			return nil, fmt.Errorf("unknown defect %q; the valid names are none, %s", name, strings.Join(valid, ", "))
		}
	}
	return set, nil
}
