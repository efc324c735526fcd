package framework

import (
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
)

// WaitState is how far a Wait has come.
type WaitState int

// The states. Only Waiting ever changes.
const (
	Waiting WaitState = iota
	Allowed
	TimedOut
	Cancelled
)

// Wait is one pod held at Permit by one plugin.
type Wait struct {
	Deadline time.Time

	room    *WaitingRoom
	pod     types.UID
	plugin  string
	decided chan struct{}
	state   WaitState // guarded by room.mu
}

// WaitingRoom holds the pods that wait at Permit, and times them out.
type WaitingRoom struct {
	defects defect.Set
	changed actor.Signal

	mu    sync.Mutex
	waits []*Wait
}

// NewWaitingRoom returns an empty room. Nothing times out until Run.
func NewWaitingRoom(defects defect.Set) *WaitingRoom {
	return &WaitingRoom{defects: defects, changed: actor.NewSignal()}
}

// Hold starts a wait.
func (r *WaitingRoom) Hold(pod types.UID, plugin string, deadline time.Time) *Wait {
	wait := &Wait{Deadline: deadline, room: r, pod: pod, plugin: plugin, decided: make(chan struct{})}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waits = append(r.waits, wait)
	r.changed.Notify()
	return wait
}

// AllowAll releases all of the waits, or none if one has already ended. A timeout therefore cannot cut
// through the middle of a gang.
func (r *WaitingRoom) AllowAll(waits []*Wait) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.ContainsFunc(waits, func(w *Wait) bool { return w.state != Waiting }) {
		return false
	}
	r.decide(Allowed, func(w *Wait) bool { return slices.Contains(waits, w) })
	return true
}

// Cancel ends a pod's waits, if it has any.
func (r *WaitingRoom) Cancel(pod types.UID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.decide(Cancelled, func(w *Wait) bool { return w.pod == pod })
}

// Run times waits out until ctx ends.
func (r *WaitingRoom) Run(ctx context.Context) {
	for next := (time.Time{}); r.changed.Wait(ctx, next); {
		next = r.expire(time.Now())
	}
}

func (r *WaitingRoom) expire(now time.Time) (next time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.decide(TimedOut, func(w *Wait) bool { return !w.Deadline.After(now) })
	for _, w := range r.waits {
		next = actor.Earlier(next, w.Deadline)
	}
	return next
}

func (r *WaitingRoom) decide(state WaitState, chosen func(*Wait) bool) {
	r.waits = slices.DeleteFunc(r.waits, func(w *Wait) bool {
		if !chosen(w) {
			return false
		}
		w.state = state
		close(w.decided)
		return true
	})
}

// State returns how far the wait has come.
func (w *Wait) State() WaitState {
	w.room.mu.Lock()
	defer w.room.mu.Unlock()
	return w.state
}

// Await blocks until the wait ends, and returns success if the pod may bind.
func (w *Wait) Await(ctx context.Context) Status {
	stopped := ctx.Done()
	if w.room.defects.Has(defect.BinderOutlivesStop) {
		stopped = neverStopped(ctx)
	}
	select {
	case <-w.decided:
	case <-stopped:
	}
	actor.Yield(ctx)
	if ctx.Err() != nil {
		return AsStatus(ctx.Err())
	}
	switch w.State() {
	case Allowed:
		return Status{}
	case TimedOut:
		return Status{Code: Unschedulable, Plugin: w.plugin, Reason: "timed out at Permit"}
	}
	return Status{Code: Error, Plugin: w.plugin, Reason: "changed while waiting at Permit"}
}
