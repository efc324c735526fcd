package actor

import (
	"context"
	"time"
)

// Signal wakes one goroutine, which then looks for work. Notifications coalesce.
type Signal chan struct{}

// NewSignal returns a Signal that is not raised.
func NewSignal() Signal { return make(Signal, 1) }

// Notify raises the signal. It never blocks.
func (s Signal) Notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Wait blocks until the signal is raised, the deadline passes or ctx ends, and reports whether ctx is
// still live. A zero deadline never passes, and a nil Signal is never raised.
func (s Signal) Wait(ctx context.Context, deadline time.Time) bool {
	var expired <-chan time.Time
	if !deadline.IsZero() {
		timer := time.NewTimer(time.Until(deadline))
		defer timer.Stop()
		expired = timer.C
	}
	select {
	case <-s:
	case <-expired:
	case <-ctx.Done():
	}
	Yield(ctx)
	// The caller is about to see everything that was announced so far.
	select {
	case <-s:
	default:
	}
	return ctx.Err() == nil
}

// Sleep waits for d and reports whether ctx is still live.
func Sleep(ctx context.Context, d time.Duration) bool {
	return Signal(nil).Wait(ctx, time.Now().Add(d))
}

// Earlier returns the earlier of two deadlines, where zero means none.
func Earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Mutex is a first-come, first-served lock that may be held across a point. A goroutine that waits for
// a sync.Mutex would stop a test's virtual clock; one that waits for a channel does not.
type Mutex chan struct{}

// NewMutex returns an unlocked Mutex.
func NewMutex() Mutex { return make(Mutex, 1) }

// Lock takes the lock.
func (m Mutex) Lock(ctx context.Context) {
	if !m.TryLock() {
		m <- struct{}{}
		Yield(ctx)
	}
}

// TryLock takes the lock if it is free.
func (m Mutex) TryLock() bool {
	select {
	case m <- struct{}{}:
		return true
	default:
		return false
	}
}

// Unlock frees the lock.
func (m Mutex) Unlock() { <-m }
