package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/schedshake/schedshake/toy/store"
	"k8s.io/klog/v2"
)

func init() {
	programs["names"] = func() {
		var inner sync.Mutex
		scenario(seed, func(point string, _ uintptr) {
			inner.Lock() // would recurse, were the hook re-entered
			inner.Unlock()
			hook(point, 0)
		}, names)
		for _, point := range points[:hits] {
			fmt.Println(point)
		}
	}
	programs["names-in-store"] = func() {
		wants = func(operation string) bool { return strings.Contains(operation, " in store.") }
		programs["names"]()
	}
	programs["gap"] = func() { scenario(seed, hook, gap) }
	programs["allocations"] = func() { scenario(seed, hook, func() { together(allocations) }) }
}

func names() {
	new(store.Store[int]).Set(1) // the main goroutine has no points
	together(operations)
}

var touch func()

func operations() {
	var s store.Store[string]
	s.Set(s.Get())

	var mu sync.Mutex
	touch = store.Toucher(&mu)
	touch()
	deferInLoop(&mu)
	try(new(sync.RWMutex))
	await(sync.NewCond(&mu))

	klog.Info()
	_, cancel := context.WithCancel(context.Background())
	cancel()
	new(sync.Once).Do(func() {})
}

func deferInLoop(mu *sync.Mutex) {
	for range 1 {
		mu.TryLock()
		defer mu.Unlock()
	}
}

func try(rw *sync.RWMutex) {
	rw.TryRLock()
	rw.TryLock()
	rw.RLocker().Unlock()
}

func await(cond *sync.Cond) {
	cond.L.Lock()
	time.AfterFunc(time.Second, cond.Signal)
	cond.Wait()
	cond.L.Unlock()
}

func gap() {
	var taken store.Store[bool]
	winners := make(chan bool, 2)
	claim := func() {
		if !taken.Get() {
			taken.Set(true)
			winners <- true
		}
	}
	together(claim, claim)
	fmt.Println("winners:", len(winners))
}

func allocations() {
	var s store.Store[int]
	var each float64
	for range 2 { // The first round names the points.
		each = testing.AllocsPerRun(100, func() { s.Set(s.Get()) })
	}
	fmt.Println("allocations:", each)
}
