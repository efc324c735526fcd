package quota

import (
	"context"

	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// keepHalfBuilt is half-built-queue-tree: it takes a capability above the parent's for a mere warning,
// though the walk that found it never reached the remaining queues.
func keepHalfBuilt(t *Tree) (*Tree, error) { return t, nil }

// stallWhileInvalid is bad-queue-stalls-all: it distrusts the whole tree until a good edit comes.
func (m *Manager) stallWhileInvalid(err error) { m.stalled = err != nil }

// lockParentFirst is queue-lock-inversion.
func (a *account) lockParentFirst(ctx context.Context) {
	a.parent.mu.Lock(ctx)
	actor.At(ctx, hooks.QueueDetach, a.name)
	a.mu.Lock(ctx)
}

// usageUnlocked is unlocked-quota-read: ordering is only a heuristic, so the lock looks unnecessary.
func (a *account) usageUnlocked() resources.List { return a.used }
