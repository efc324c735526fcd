package run

import (
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/locks"
)

// outcome says how a bubble ended.
type outcome struct {
	// abandoned means that it did not: it stalled, or is inconclusive.
	abandoned    bool
	stall        *history.Stall
	inconclusive string
	unfit        error
}

var prepareProcess = sync.OnceFunc(func() {
	if !testing.Testing() {
		testing.Init()
	}
	// The default handler limits its rate by the real clock, and in a bubble would
	// sleep for virtual decades.
	utilruntime.ErrorHandlers = nil
})

// inBubble plays the scenario in a synctest bubble, and watches it in real time.
func (p *Session) inBubble() outcome {
	prepareProcess()
	defer locks.Between()
	defer setNeverStop(outsideNeverStop)
	hook := p.Pauses.atLock
	if p.Pauses.hits == nil && len(p.Pauses.armed) == 0 {
		hook = nil
	}
	wants := p.Pauses.wantsLock
	if strings.HasPrefix(p.Scenario.Finding, "no-deadlock: ") {
		// Its report names the callers of each lock that is held.
		wants = nil
	}
	defer locks.Control(uint64(p.Scenario.Seed)+1, wants, hook)()
	done := make(chan struct{})
	go func() {
		defer close(done)
		// A bubble that ends with goroutines in it panics. We have named those.
		defer func() { _ = recover() }()
		// A T of its own, on a goroutine of its own, since a race ends both.
		synctest.Test(new(testing.T), func(*testing.T) {
			defer func() {
				if cause := recover(); cause != nil {
					p.Err = fmt.Errorf("the harness or a custom step panicked: %v\n%s", cause, debug.Stack())
				}
			}()
			p.main()
		})
	}()
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	dog := watchdog{play: p, clock: -1}
	for {
		select {
		case <-done:
			return outcome{}
		case <-ticker.C:
			if verdict := dog.look(); verdict.abandoned {
				return verdict
			}
		}
	}
}
