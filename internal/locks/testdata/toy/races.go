package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/schedshake/schedshake/toy/store"
)

func init() {
	programs["race-timer"] = func() {
		timerEdge() // the first timer initialises package time, which orders goroutines
		scenario(seed, hook, func() { race(timerEdge, timerEdge) })
	}
	programs["race-pool"] = func() {
		var pool sync.Pool
		scenario(seed, hook, func() { race(func() { pool.Put(new(int)) }, func() { pool.Get() }) })
	}
	programs["race-hook"] = func() {
		own := func() { inner(new(sync.Mutex)) }
		scenario(seed, hook, func() { race(own, own) })
	}
	programs["synchronised"] = func() {
		for i := range uint64(20) {
			scenario(seed+i, hook, synchronised)
		}
	}
}

func timerEdge() { <-time.After(time.Millisecond) }

// race makes two unordered writes, with after and before between them.
func race(after, before func()) {
	shared := new(int)
	together(
		func() { *shared = 1; after() },
		func() { time.Sleep(time.Minute); before(); *shared = 2 },
	)
}

func synchronised() {
	var (
		counter store.Store[int]
		pool    = sync.Pool{New: func() any { return new(int) }}
		cond    = sync.NewCond(new(sync.Mutex))
		arrived int
		all     sync.WaitGroup
	)
	const workers = 4
	for range workers {
		all.Go(func() {
			value := new(int)
			fired := make(chan bool)
			*value++
			timer := time.AfterFunc(time.Second, func() { *value++; fired <- true })
			<-fired
			*value++
			timer.Reset(time.Second)
			<-fired

			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			*value++
			context.AfterFunc(ctx, func() { *value++; fired <- ctx.Err() != nil })
			<-fired

			ticker := time.NewTicker(time.Second)
			defer ticker.Stop()
			for range 3 {
				_ = fmt.Sprint(<-ticker.C)
				pooled := pool.Get().(*int)
				*pooled++
				pool.Put(pooled)
				counter.Set(counter.Get() + 1)
			}

			// One timer fires on its receiver's goroutine, the other on the root.
			handed := make(chan *time.Timer, 1)
			unheaped := time.NewTimer(0)
			handed <- time.NewTimer(time.Second)
			go func() { <-unheaped.C; <-(<-handed).C; *value++; fired <- true }()
			<-fired

			cond.L.Lock()
			defer cond.L.Unlock()
			for arrived++; arrived < workers; {
				cond.Wait()
			}
			cond.Broadcast()
		})
	}
	all.Wait()
}
