package quota

import (
	"context"

	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// account is the usage of one queue and its descendants. It exists for any name that a pod or a
// configuration has used, so a queue that is removed and added again still knows its pods.
//
// Locks are taken child first, and a parent's before the child's is released. A change on its way up
// therefore cannot be overtaken by a reload that moves the child.
type account struct {
	name string

	mu     actor.Mutex
	parent *account // written only by a reload
	used   resources.List
}

func (a *account) charge(ctx context.Context, delta resources.List) {
	a.mu.Lock(ctx)
	a.addUpwards(ctx, delta)
}

// addUpwards adds delta to a and its ancestors. It is called with a locked, and unlocks it.
func (a *account) addUpwards(ctx context.Context, delta resources.List) {
	for a != nil {
		a.used = a.used.Add(delta)
		parent := a.parent
		if parent != nil {
			actor.At(ctx, hooks.QueueCharge, a.name)
			parent.mu.Lock(ctx)
		}
		a.mu.Unlock()
		a = parent
	}
}

func (a *account) lockWithParent(ctx context.Context) {
	a.mu.Lock(ctx)
	actor.At(ctx, hooks.QueueDetach, a.name)
	a.parent.mu.Lock(ctx)
}

// detach takes a's usage away from its ancestors. It is called with a and its parent locked.
func (a *account) detach(ctx context.Context) {
	parent, refund := a.parent, resources.List(nil).Sub(a.used)
	a.parent = nil
	a.mu.Unlock()
	parent.addUpwards(ctx, refund)
}

func (a *account) attach(ctx context.Context, parent *account) {
	a.mu.Lock(ctx)
	parent.mu.Lock(ctx)
	used := a.used
	a.parent = parent
	a.mu.Unlock()
	parent.addUpwards(ctx, used)
}

func (a *account) usage(ctx context.Context) resources.List {
	a.mu.Lock(ctx)
	defer a.mu.Unlock()
	return a.used
}
