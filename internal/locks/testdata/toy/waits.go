package main

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/schedshake/schedshake/internal/locks"
)

func init() {
	programs["inversion"] = func() { scenario(seed, hook, inversion) }
	programs["readers"] = func() { scenario(seed, hook, readers) }
	programs["abandoned"] = func() { scenario(seed, hook, abandoned) }
	programs["once"] = func() { scenario(seed, hook, once) }
	programs["outsider"] = outsider
}

// roles names goroutines by the number that a stack dump gives them.
var roles sync.Map

func role(name string) {
	dump := make([]byte, 64)
	roles.Store(strings.Fields(string(dump[:runtime.Stack(dump, false)]))[1], name)
}

func printWaits() {
	name := func(goroutine uint64) any {
		name, _ := roles.Load(fmt.Sprint(goroutine))
		return name
	}
	waits := locks.Waits()
	fmt.Println("waits:", len(waits))
	for _, wait := range waits {
		for _, holder := range wait.Holders {
			fmt.Printf("%s (%s in %s) waits for %s (%s in %s) exited=%t pending=%t\n",
				name(wait.Goroutine), wait.Op, wait.Function,
				name(holder.Goroutine), holder.Op, holder.Function, holder.Exited, holder.Pending)
		}
	}
}

func outer(first, second *sync.Mutex) {
	first.Lock()
	defer first.Unlock()
	inner(second)
}

func inner(mu *sync.Mutex) {
	mu.Lock()
	mu.Unlock()
}

func inversion() {
	var a, b sync.Mutex
	together(
		func() { role("ab"); outer(&a, &b) },
		func() { role("ba"); time.Sleep(time.Millisecond); outer(&b, &a) },
	)
	printWaits()
}

func readers() {
	var rw sync.RWMutex
	together(
		func() { role("reader"); rw.RLock(); time.Sleep(time.Second); rw.RLock() },
		func() { role("writer"); time.Sleep(time.Millisecond); rw.Lock() },
	)
	printWaits()
}

func abandoned() {
	var mu sync.Mutex
	together(func() { role("leaver"); mu.Lock() })
	together(func() { role("waiter"); inner(&mu) })
	printWaits()
}

func once() {
	var once sync.Once
	slow := func() { once.Do(func() { time.Sleep(time.Second) }) }
	together(slow, slow)
	printWaits()
}

func outsider() {
	var mu sync.Mutex
	mu.Lock()
	time.AfterFunc(50*time.Millisecond, mu.Unlock)
	scenario(seed, hook, func() {
		start := time.Now()
		waiter := func() { inner(&mu); fmt.Println("waited", time.Since(start)) }
		together(waiter, waiter)
	})
}
