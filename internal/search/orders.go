package search

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// The same code runs for most events, whatever state they find a pod in. So an order is a feature too: a
// pod's state, the kind of event that met it there, and what came of that.

// orders follows the pending pods through a run.
type orders struct {
	// states holds, for each, the plugins that refused it last, or that it is placed and not yet bound.
	states map[types.UID][]string
	// event is the kind of the last write that was not the scheduler's.
	event string
	seen  map[Feature]bool
}

const placed = "placed"

// mostFollowed keeps a large starting state from costing the square of its pending pods.
const mostFollowed = 32

func ordersOf(h *history.History, steps []scenario.Step) (list Features) {
	o := orders{states: map[types.UID][]string{}, seen: map[Feature]bool{}}
	attempts, calls := h.Attempts, h.Calls
	catchUp := func(until time.Duration) {
		for ; len(attempts) > 0 && attempts[0].End <= until; attempts = attempts[1:] {
			o.attempt(attempts[0])
		}
		for ; len(calls) > 0 && calls[0].At <= until; calls = calls[1:] {
			if call := calls[0]; call.Failed {
				o.event = fmt.Sprint("failed ", call.Verb, call.Resource, call.Writes > 0)
				o.note(o.event)
			}
		}
	}
	for _, write := range h.Writes {
		if step := stepAt(h, write.At); step >= 0 && step < len(steps) {
			catchUp(write.At - 1)
			if write.By == history.ByScheduler {
				catchUp(write.At)
			}
			o.write(write, steps[step])
		}
	}
	catchUp(1<<63 - 1)
	for _, f := range slices.Sorted(maps.Keys(o.seen)) {
		list.add(f)
	}
	return list
}

func (o *orders) note(words ...string) { o.seen[featureOf(words...)] = true }

func (o *orders) attempt(a history.Attempt) {
	var next []string
	for _, rejection := range a.Rejections {
		if !slices.Contains(next, rejection.Plugin) {
			next = append(next, rejection.Plugin)
		}
	}
	outcome := "refused"
	switch {
	case a.Node != "":
		outcome, next = placed, []string{placed}
	case a.Nominated != "":
		outcome = "nominated"
		for _, plugin := range next {
			o.note(outcome, plugin, fmt.Sprint(min(len(a.Saw), 3)))
		}
		next = append(next, outcome)
	}
	for _, state := range o.states[a.Pod.UID] {
		o.note(state, o.event, outcome)
	}
	if len(o.states) < mostFollowed || o.states[a.Pod.UID] != nil {
		o.states[a.Pod.UID] = next
	}
}

func (o *orders) write(w history.Write, step scenario.Step) {
	object := cmp.Or(w.New, w.Old)
	kind := fmt.Sprint(w.Resource, w.By, w.Old == nil, w.New == nil, object.GetDeletionTimestamp() != nil)
	pod, isPod := object.(*v1.Pod)
	if isPod {
		kind += fmt.Sprint(pod.Spec.NodeName != "", pod.Status.NominatedNodeName != "")
	}
	if w.By == history.ByStep {
		kind += detailOf(step)
	}
	if w.By == history.ByScheduler {
		o.note("wrote", kind, o.event)
	} else {
		o.event = kind
		for uid, states := range o.states {
			for _, state := range states {
				// Most events are nothing to a refused pod. Those that wake it show in its next attempt.
				if own := uid == object.GetUID(); own || state == placed || state == "nominated" {
					o.note(state, kind, fmt.Sprint(own))
				}
			}
		}
	}
	if isPod && (w.New == nil || pod.Spec.NodeName != "") {
		delete(o.states, pod.UID)
	}
}

// detailOf tells apart the steps that update an object.
func detailOf(step scenario.Step) string {
	if u := step.Update; u != nil {
		return fmt.Sprint(u.Labels != nil, u.Annotations != nil, u.Tolerations != nil, u.NodeSelector != nil, u.Taints != nil, u.Unschedulable != nil, u.Allocatable != nil)
	}
	return fmt.Sprint(step.Resize != nil, step.Finish != nil, step.Ungate != nil, step.Bind != nil, step.Recreate != nil)
}

// stepAt returns the index of the step that was the last to begin by a time, or -1.
func stepAt(h *history.History, at time.Duration) int {
	next, _ := slices.BinarySearchFunc(h.Steps, at+1, func(step history.Moment, at time.Duration) int { return cmp.Compare(step.At, at) })
	return next - 1
}
