// Package framework defines the extension points of a scheduling attempt, and runs plugins through them.
//
// In order: PreEnqueue, then on the scheduling goroutine PreFilter, Filter, PostFilter or Score,
// Reserve and Permit, then on a goroutine for each pod Bind.
package framework

import (
	"context"
	"time"

	v1 "k8s.io/api/core/v1"
)

// Code classifies a plugin's answer.
type Code int

// The codes.
const (
	Success Code = iota
	// Unschedulable means that the pod does not fit now, and evicting others might help.
	Unschedulable
	// UnschedulableAndUnresolvable means that no eviction can help.
	UnschedulableAndUnresolvable
	// Error means that the attempt broke. The pod is retried after a backoff, with no event needed.
	Error
)

// Status is a plugin's answer. The zero Status is success.
type Status struct {
	Code   Code
	Reason string
	// Plugin is filled in by the framework.
	Plugin string
}

// OK reports whether s is success.
func (s Status) OK() bool { return s.Code == Success }

// Refuse returns an Unschedulable status.
func Refuse(reason string) Status { return Status{Code: Unschedulable, Reason: reason} }

// RefuseUnresolvable returns an UnschedulableAndUnresolvable status.
func RefuseUnresolvable(reason string) Status {
	return Status{Code: UnschedulableAndUnresolvable, Reason: reason}
}

// AsStatus returns success for nil, and an Error status otherwise.
func AsStatus(err error) Status {
	if err == nil {
		return Status{}
	}
	return Status{Code: Error, Reason: err.Error()}
}

// Plugin is anything that implements one or more of the interfaces below.
type Plugin interface{ Name() string }

// PreEnqueuePlugin keeps a pod out of the active queue until an update lets it in.
type PreEnqueuePlugin interface {
	Plugin
	PreEnqueue(*PodInfo) Status
}

// HintPlugin says whether an event could change the plugin's refusal of a pod. A wrong yes costs one
// attempt; a wrong no leaves the pod waiting for the periodic flush. A refusal by a plugin with no hint
// is retried after every event.
type HintPlugin interface {
	Plugin
	Hint(*PodInfo, *Event) bool
}

// PreFilterPlugin judges the pod as a whole, and prepares for Filter.
type PreFilterPlugin interface {
	Plugin
	PreFilter(context.Context, *Cycle) Status
}

// FilterPlugin judges one node. The node may hold other pods than it does in the cycle's snapshot,
// because nominations add some and preemption removes some.
type FilterPlugin interface {
	Plugin
	Filter(*Cycle, *NodeInfo) Status
}

// Nomination is a plan to make room for a pod.
type Nomination struct {
	// Node is empty when there is no plan.
	Node    string
	Victims []*PodInfo
	// Rejectors are the plugins whose hints could lead to a plan, or to a better one.
	Rejectors []string
}

// PostFilterPlugin runs when no node fits. verdicts has a status for each node name.
type PostFilterPlugin interface {
	Plugin
	PostFilter(ctx context.Context, cycle *Cycle, verdicts map[string]Status) Nomination
}

// ScorePlugin ranks the nodes that fit; higher is better. The framework scales each plugin's scores to
// the same range.
type ScorePlugin interface {
	Plugin
	Score(*Cycle, *NodeInfo) float64
}

// ReservePlugin learns that a pod was assumed, and that the assumption was undone.
type ReservePlugin interface {
	Plugin
	Reserve(cycle *Cycle, node string) Status
	Unreserve(*Cycle)
}

// PermitPlugin may hold an assumed pod back from binding, by returning a Wait.
type PermitPlugin interface {
	Plugin
	Permit(*Cycle) *Wait
}

// BindPlugin binds the pod.
type BindPlugin interface {
	Plugin
	Bind(ctx context.Context, pod *v1.Pod, node string) Status
}

// Cycle is the state of one attempt to schedule one pod.
type Cycle struct {
	Pod      *PodInfo
	Start    time.Time
	Snapshot *Snapshot
	// Nominated is the node that the pod claimed before this attempt, if any.
	Nominated string
	// Nominees are the other nominated pods that this pod must leave room for, by node.
	Nominees map[string][]*PodInfo
	// NoPreemption is set by a PreFilter plugin for a pod whose victims might die for nothing.
	NoPreemption bool

	// Unabridged asks plugins to skip nothing.
	Unabridged bool

	notes []any
}

// Remember keeps a plugin's working state for the rest of the cycle. Its type is the key.
func Remember[T any](cycle *Cycle, note *T) { cycle.notes = append(cycle.notes, note) }

// Recall returns what Remember kept, or nil.
func Recall[T any](cycle *Cycle) *T {
	for _, note := range cycle.notes {
		if typed, ok := note.(*T); ok {
			return typed
		}
	}
	return nil
}
