// Package actor starts the scheduler's goroutines and gives them ways to wait.
//
// Everything here keeps one discipline: wake, take a turn, and only then look at shared state. Which
// case of a select fired never decides anything, so a test that orders the turns orders the scheduler.
package actor

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/schedshake/schedshake/scheduler/hooks"
)

// Group numbers the goroutines of one scheduler.
type Group struct {
	hooks   *hooks.Hooks
	crashed func(error)

	mu    sync.Mutex
	alive []bool
}

// NewGroup returns a Group that calls crashed after the Panic hook has taken a panic.
func NewGroup(h *hooks.Hooks, crashed func(error)) *Group {
	return &Group{hooks: h, crashed: crashed}
}

type actor struct {
	number int
	hooks  *hooks.Hooks
}

type contextKey struct{}

// Go runs body on a new goroutine, under the lowest number that is free. The channel that it returns
// is closed when body has ended.
func (g *Group) Go(ctx context.Context, body func(context.Context)) <-chan struct{} {
	self := &actor{number: g.claim(), hooks: g.hooks}
	ctx = context.WithValue(ctx, contextKey{}, self)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer g.release(self.number)
		if g.hooks.Panic != nil {
			defer g.reportPanic()
		}
		Yield(ctx)
		body(ctx)
	}()
	return done
}

func (g *Group) reportPanic() {
	if value := recover(); value != nil {
		// Deferred, because the hook may end the goroutine.
		defer g.crashed(fmt.Errorf("panic: %v", value))
		g.hooks.Panic(fmt.Sprint(value))
	}
}

func (g *Group) claim() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	number := slices.Index(g.alive, false)
	if number < 0 {
		number = len(g.alive)
		g.alive = append(g.alive, false)
	}
	g.alive[number] = true
	return number
}

func (g *Group) release(number int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.alive[number] = false
}

// Yield waits for the calling goroutine's turn. It must follow every wake-up.
func Yield(ctx context.Context) {
	if self, ok := ctx.Value(contextKey{}).(*actor); ok && self.hooks.Turn != nil {
		self.hooks.Turn(self.number)
	}
}

// At marks a named point. The caller must hold no sync.Mutex.
func At(ctx context.Context, point hooks.Point, key string) {
	if self, ok := ctx.Value(contextKey{}).(*actor); ok && self.hooks.Point != nil {
		self.hooks.Point(ctx, point, key)
	}
}
