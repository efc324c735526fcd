// Package scenario defines what the harness generates, shrinks and replays: some
// Kubernetes objects to start from, and a list of steps.
//
// Any subset of a scenario's steps is a scenario too. A step whose object is
// missing, or that the API refuses, does nothing. Package corpus reads and writes
// the files.
package scenario

import (
	"encoding/json"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Scenario is one test case. Scenarios share their objects and steps' contents,
// so copy those before changing them.
type Scenario struct {
	// Target and TargetVersion name the scheduler that a finding was seen on.
	Target        string          `json:"target,omitempty"`
	TargetVersion string          `json:"targetVersion,omitempty"`
	Defects       []string        `json:"defects,omitempty"`
	FeatureGates  map[string]bool `json:"featureGates,omitempty"`
	// NeedsRace and NeedsLocks say that the finding shows only under the race
	// detector, or under lock control.
	NeedsRace  bool `json:"needsRace,omitempty"`
	NeedsLocks bool `json:"needsLocks,omitempty"`
	// Finding is the signature of the finding that the scenario reproduces.
	Finding string `json:"finding,omitempty"`
	// Seed decides select order, map order and randomness under lock control.
	Seed uint32 `json:"seed,omitempty"`

	// From names files of manifests whose objects come before those of Start. A repro that has not
	// been shrunk refers to the user's cluster so, and holds nothing of it.
	From []string `json:"from,omitempty"`
	// Start is loaded as it stands, status included, before the scheduler starts.
	Start []Manifest `json:"start,omitempty"`
	Steps []Step     `json:"steps,omitempty"`
}

// Size counts starting objects and steps, pauses among them.
func (s Scenario) Size() int { return len(s.Start) + len(s.Steps) }

// Step is one event. Exactly one field is set.
type Step struct {
	Create *Manifest `json:"create,omitempty"`
	// Recreate removes the object of that name at once and creates this one.
	Recreate *Manifest `json:"recreate,omitempty"`
	Update   *Update   `json:"update,omitempty"`
	Delete   *Delete   `json:"delete,omitempty"`

	// Finish moves a bound pod to the phase Succeeded.
	Finish *PodRef `json:"finish,omitempty"`
	// Terminate deletes a bound pod, and its kubelet never ends the deletion.
	Terminate *PodRef `json:"terminate,omitempty"`
	Resize    *Resize `json:"resize,omitempty"`
	// Ungate removes a pod's first scheduling gate.
	Ungate *PodRef `json:"ungate,omitempty"`
	// Nominate and Bind act as a component other than the scheduler would.
	Nominate *Placement `json:"nominate,omitempty"`
	Bind     *Placement `json:"bind,omitempty"`

	Wait *metav1.Duration `json:"wait,omitempty"`
	// Settle ends faults and lets the scheduler catch up.
	Settle *struct{} `json:"settle,omitempty"`

	Fail *Fail `json:"fail,omitempty"`
	// Lag holds back a resource's watch events.
	Lag *Outage `json:"lag,omitempty"`
	// Break ends a resource's watches so that their informers must relist.
	Break   *Outage   `json:"break,omitempty"`
	Restart *struct{} `json:"restart,omitempty"`
	Pause   *Pause    `json:"pause,omitempty"`

	Custom *Custom `json:"custom,omitempty"`
}

// Subject returns the object that the step acts on, with "default" left out as
// a namespace, and false if it acts on none.
func (s Step) Subject() (Ref, bool) {
	var ref Ref
	pod := func(p PodRef) Ref { return Ref{Kind: "Pod", Namespace: p.Namespace, Name: p.Name} }
	switch {
	case s.Create != nil:
		ref = s.Create.Ref()
	case s.Recreate != nil:
		ref = s.Recreate.Ref()
	case s.Update != nil:
		ref = s.Update.Ref
	case s.Delete != nil:
		ref = s.Delete.Ref
	case s.Finish != nil:
		ref = pod(*s.Finish)
	case s.Terminate != nil:
		ref = pod(*s.Terminate)
	case s.Resize != nil:
		ref = pod(s.Resize.PodRef)
	case s.Ungate != nil:
		ref = pod(*s.Ungate)
	case s.Nominate != nil:
		ref = pod(s.Nominate.PodRef)
	case s.Bind != nil:
		ref = pod(s.Bind.PodRef)
	default:
		return Ref{}, false
	}
	if ref.Namespace == "default" {
		ref.Namespace = ""
	}
	return ref, true
}

// Ref names an object. APIVersion is needed only where two groups share a kind.
type Ref struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// PodRef names a pod. The namespace defaults to "default".
type PodRef struct {
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// Update changes some fields of an object and keeps the rest.
type Update struct {
	Ref `json:",inline"`
	// Labels and Annotations set their keys. A null value removes the key.
	Labels      map[string]*string `json:"labels,omitempty"`
	Annotations map[string]*string `json:"annotations,omitempty"`
	// Tolerations and NodeSelector add to a pod's.
	Tolerations  []v1.Toleration   `json:"tolerations,omitempty"`
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Taints and Unschedulable replace a node's. Allocatable sets its keys.
	Taints        *[]v1.Taint     `json:"taints,omitempty"`
	Unschedulable *bool           `json:"unschedulable,omitempty"`
	Allocatable   v1.ResourceList `json:"allocatable,omitempty"`
	// Data sets keys of a ConfigMap.
	Data map[string]string `json:"data,omitempty"`
	// Patch is a JSON merge patch, for any other field of any kind.
	Patch json.RawMessage `json:"patch,omitempty"`
}

// Delete deletes an object. A bound pod terminates first, unless Force is set.
type Delete struct {
	Ref   `json:",inline"`
	Force bool `json:"force,omitempty"`
}

// Resize sets requests of a pod's first container.
type Resize struct {
	PodRef   `json:",inline"`
	Requests v1.ResourceList `json:"requests"`
}

// Placement pairs a pod with a node. An empty node clears a nomination.
type Placement struct {
	PodRef `json:",inline"`
	Node   string `json:"node,omitempty"`
}

// Fail makes the scheduler's next matching calls fail, until the next settle.
type Fail struct {
	// Call is a verb and a resource, such as "create pods/binding".
	Call string `json:"call"`
	// After lets the call take effect first, as when a reply is lost.
	After bool `json:"after,omitempty"`
	// Code is the HTTP status, 500 by default.
	Code int `json:"code,omitempty"`
	// Skip lets this many calls pass first.
	Skip int `json:"skip,omitempty"`
	// Count is how many calls fail, 1 by default.
	Count int `json:"count,omitempty"`
}

// Outage is trouble with the watches of a resource, such as "pods".
type Outage struct {
	Resource string          `json:"resource"`
	For      metav1.Duration `json:"for,omitzero"`
}

// Pause makes a goroutine of the scheduler sleep when it next reaches a point.
// It stays armed until it fires or a settle has run its course.
type Pause struct {
	At string `json:"at"`
	// Key, if set, limits the pause to one object, such as "default/p0".
	Key string `json:"key,omitempty"`
	// Skip lets this many hits pass first.
	Skip int             `json:"skip,omitempty"`
	For  metav1.Duration `json:"for"`
	// Count is how many hits sleep, 1 by default.
	Count int `json:"count,omitempty"`
}

// Custom runs a step that the fuzz test defines.
type Custom struct {
	Name   string `json:"name"`
	Choice int    `json:"choice,omitempty"`
}
