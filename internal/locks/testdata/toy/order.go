package main

import (
	"fmt"
	"iter"
	"maps"
	"math/rand"
	randv2 "math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

var early = letters()

func letters() map[string]bool {
	m := map[string]bool{}
	for letter := 'a'; letter <= 'z'; letter++ {
		m[string(letter)] = true
	}
	return m
}

func init() {
	programs["choices"] = func() { scenario(seed, nil, printChoices) }
	programs["choices-later"] = func() {
		scenario(seed+1, nil, func() { choices() })
		scenario(seed, nil, printChoices)
	}
	programs["choices-stock"] = func() {
		scenario(seed, nil, func() {})
		bubble(printChoices)
	}
	programs["calm"] = func() { scenario(seed, nil, func() { crowd(func(int) {}) }) }
	programs["disturbed"] = disturbed
	programs["spin"] = spin
	programs["progress"] = func() { scenario(seed, nil, progress) }
	programs["tempfiles"] = func() { scenario(seed, nil, tempFiles) }
}

func printChoices() {
	for _, line := range choices() {
		fmt.Println(line)
	}
}

func choices() []string {
	a, b := make(chan int), make(chan int)
	close(a)
	close(b)
	var selected string
	for range 64 {
		select {
		case <-a:
			selected += "a"
		case <-b:
			selected += "b"
		}
	}

	var stackOrder []int
	onStack := map[int]bool{}
	for i := range 40 {
		onStack[i] = true
	}
	for i := range onStack {
		stackOrder = append(stackOrder, i)
	}

	fired := make(chan int, 20)
	for i := range cap(fired) {
		time.AfterFunc(time.Second, func() { fired <- i })
	}
	var timerOrder []int
	for range cap(fired) {
		timerOrder = append(timerOrder, <-fired)
	}

	return []string{
		fmt.Sprint("select ", selected),
		fmt.Sprint("map ", slices.Collect(maps.Keys(letters()))),
		fmt.Sprint("early-map ", slices.Collect(maps.Keys(early))),
		fmt.Sprint("stack-map ", stackOrder),
		fmt.Sprint("rand ", rand.Int63(), rand.Int63()),
		fmt.Sprint("rand/v2 ", randv2.Int64(), randv2.Int64()),
		fmt.Sprint("timers ", timerOrder),
	}
}

// crowd prints the order in which more goroutines than fit in a run queue get a lock.
func crowd(work func(worker int)) {
	var mu sync.Mutex
	var order []int
	var all sync.WaitGroup
	for worker := range 300 {
		all.Go(func() {
			next, stop := iter.Pull(func(yield func(int) bool) {
				for work(worker); yield(worker); {
				}
			})
			defer stop()
			for range 3 {
				value, _ := next()
				mu.Lock()
				order = append(order, value)
				time.Sleep(time.Duration(rand.Intn(2)) * time.Millisecond)
				mu.Unlock()
				runtime.Gosched()
				time.Sleep(time.Duration(rand.Intn(3)) * time.Second)
			}
		})
	}
	all.Wait()
	fmt.Println(order)
}

// disturbed is "calm" among preemptions, collections, slow system calls and an outsider.
func disturbed() {
	debug.SetGCPercent(10)
	var outsiderRuns atomic.Int64
	go func() {
		for {
			time.Sleep(100 * time.Microsecond)
			outsiderRuns.Add(1)
		}
	}()
	scenario(seed, nil, func() {
		crowd(func(worker int) {
			switch worker % 100 {
			case 10:
				for before := outsiderRuns.Load(); outsiderRuns.Load() == before; {
				}
			case 20:
				for range 200 {
					runtime.KeepAlive(make([]*int, 1<<14))
				}
			case 30:
				_, _ = syscall.Select(0, nil, nil, nil, &syscall.Timeval{Usec: 20000})
			}
		})
	})
}

func spin() {
	go func() {
		time.Sleep(50 * time.Millisecond)
		fmt.Println("watchdog ran")
		os.Exit(0)
	}()
	scenario(seed, nil, func() {
		for {
		}
	})
}

// progress has waits that end under Go's own scheduler, and so must end here.
func progress() {
	var flag atomic.Bool
	go flag.Store(true)
	for !flag.Load() {
	}
	fmt.Println("busy wait ended")

	var mu sync.Mutex
	var done atomic.Bool
	together(func() {
		for !done.Load() {
			mu.Lock()
			time.Sleep(time.Second)
			mu.Unlock()
		}
	}, func() {
		time.Sleep(time.Millisecond)
		mu.Lock()
		done.Store(true)
		mu.Unlock()
	})
	fmt.Println("starved waiter served:", done.Load())

	var pipe [2]int
	if err := syscall.Pipe(pipe[:]); err != nil {
		panic(err)
	}
	go syscall.Write(pipe[1], []byte{1})
	for n := 0; n < 1; n, _ = syscall.Read(pipe[0], make([]byte, 1)) {
	}
	fmt.Println("system call ended")
}

func tempFiles() {
	for range 2 {
		file, err := os.CreateTemp(".", "")
		if err != nil {
			panic(err)
		}
		defer os.Remove(file.Name())
		fmt.Println(file.Name())
	}
}
