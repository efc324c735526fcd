package run

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/schedshake/schedshake/internal/judge/stacks"
)

// A plugin lives as long as its process, so it need not stop what it starts. Here its process outlives it.

// lifelong is Env.Lifelong.
func (p *Session) lifelong(start func()) {
	done := make(chan struct{})
	go func() {
		defer p.guard()
		var header [64]byte
		var id int
		_, _ = fmt.Sscanf(string(header[:runtime.Stack(header[:], false)]), "goroutine %d", &id) // The runtime writes it.
		p.founders = append(p.founders, id)
		start()
		close(done)
	}()
	<-done
}

// withoutLifelong drops the goroutines that descend from a founder, or from one that is made once in each
// scheduler's life. A leak grows with the work.
func (p *Session) withoutLifelong(left []stacks.Goroutine) []stacks.Goroutine {
	if len(p.founders) == 0 {
		return left
	}
	alike := map[string]int{}
	for _, g := range left {
		alike[fmt.Sprint(g.Functions)]++
	}
	lasting := slices.Clone(p.founders)
	for before := -1; len(left) != before; {
		before = len(left)
		left = slices.DeleteFunc(left, func(g stacks.Goroutine) bool {
			lasts := slices.Contains(lasting, g.Parent) || alike[fmt.Sprint(g.Functions)] <= p.lives
			if lasts {
				lasting = append(lasting, g.ID)
			}
			return lasts
		})
	}
	return left
}

// outsideNeverStop would keep virtual time from passing while wait.Forever sleeps.
var outsideNeverStop = wait.NeverStop

// The goroutines that read it start later, or have ended.
//
//go:norace
func setNeverStop(channel <-chan struct{}) { wait.NeverStop = channel }

// holdFinalizers keeps every finalizer and cleanup of the process from running. They run outside any bubble, where
// it is fatal to touch what was made in one, and at moments that no seed decides.
var holdFinalizers = sync.OnceFunc(func() {
	held := make(chan struct{})
	hold := func(*[64]byte) {
		held <- struct{}{}
		select {}
	}
	await := func() bool {
		runtime.GC()
		select {
		case <-held:
			return true
		case <-time.After(time.Second):
			return false
		}
	}
	runtime.SetFinalizer(new([64]byte), hold)
	await()
	// The runtime has a goroutine for cleanups for every four processors.
	for range max(runtime.GOMAXPROCS(0)/4, 1) {
		if runtime.AddCleanup(new([64]byte), hold, nil); !await() {
			break
		}
	}
})
