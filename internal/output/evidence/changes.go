package evidence

import (
	"cmp"
	"encoding/json"
	"sort"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// Verb says what a Change does.
type Verb string

// The verbs. Delete starts a graceful deletion, and Remove ends the object at once.
// Reject is the scheduler marking a pod unschedulable.
const (
	Create Verb = "create"
	Patch  Verb = "patch"
	Bind   Verb = "bind"
	Reject Verb = "reject"
	Delete Verb = "delete"
	Remove Verb = "remove"
)

// Change is a write, in terms that another API server can be given. With those of the
// simulated kubelet and controllers among them, that server needs neither.
type Change struct {
	// Step is the step that was under way, or -1 before the first.
	Step   int           `json:"step"`
	By     history.Actor `json:"by"`
	Verb   Verb          `json:"verb"`
	Object scenario.Ref  `json:"object"`
	// Created is set for Create, Node for Bind, and Patch, a JSON merge patch, for Patch.
	Created *scenario.Manifest `json:"created,omitempty"`
	Node    string             `json:"node,omitempty"`
	Patch   json.RawMessage    `json:"patch,omitempty"`
}

// stepAt returns the last step that began with at most this many writes made.
func stepAt(h *history.History, revision int) int {
	return sort.Search(len(h.Steps), func(step int) bool { return h.Steps[step].Revision > revision }) - 1
}

// changes returns the writes between the starting state and a revision.
func changes(h *history.History, revision int) (all []Change) {
	if len(h.Starts) == 0 {
		return nil
	}
	for i := h.Starts[0].Revision; i < revision; i++ {
		write := h.Writes[i]
		m := scenario.Manifest{Object: cmp.Or(write.New, write.Old)}
		change := Change{Step: stepAt(h, i), By: write.By, Verb: Patch, Object: m.Ref(), Node: boundTo(write)}
		change.Object.APIVersion = m.Kind().GroupVersion().String()
		switch pod, _ := write.New.(*v1.Pod); {
		case write.Old == nil:
			change.Verb, change.Created = Create, &m
		case write.New == nil:
			change.Verb = Remove
		case startsDeletion(write) && ptr.Deref(write.New.GetDeletionGracePeriodSeconds(), 0) == 0:
			change.Verb = Remove
		case startsDeletion(write):
			change.Verb = Delete
		case change.Node != "":
			change.Verb = Bind
		case write.By == history.ByScheduler && pod != nil && unscheduled(pod):
			change.Verb = Reject
		default:
			change.Patch = difference(write)
		}
		all = append(all, change)
	}
	return all
}

// difference returns an update as a merge patch, less what every server keeps for itself.
func difference(write history.Write) json.RawMessage {
	next := write.New.DeepCopyObject().(scenario.Object)
	next.SetResourceVersion(write.Old.GetResourceVersion())
	next.SetGeneration(write.Old.GetGeneration())
	next.SetDeletionTimestamp(write.Old.GetDeletionTimestamp())
	next.SetDeletionGracePeriodSeconds(write.Old.GetDeletionGracePeriodSeconds())
	// API objects always encode, and the patch fails only on what is not JSON.
	before, _ := json.Marshal(write.Old)
	after, _ := json.Marshal(next)
	patch, _ := jsonpatch.CreateMergePatch(before, after)
	return patch
}
