// Command faulty fails in the way that its argument names.
package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"
)

type box[T any] struct{ items map[string]T }

//go:noinline
func (b *box[T]) put(item T) { b.items["key"] = item }

//go:noinline
func (b *box[T]) size() int { return len(b.items) }

func ping(n int) int { return pong(n) + 1 }
func pong(n int) int { return ping(n) + 1 }

func main() {
	fmt.Println("some output first")
	switch os.Args[1] {
	case "repanic":
		defer func() { panic(recover()) }()
		fallthrough
	case "panic":
		new(box[int]).put(1)
	case "recursion":
		debug.SetMaxStack(1 << 20)
		ping(0)
	case "unlock":
		new(sync.Mutex).Unlock()
	case "race":
		b := &box[int]{items: map[string]int{}}
		var group sync.WaitGroup
		group.Go(func() { b.put(1) })
		time.Sleep(10 * time.Millisecond)
		b.size()
		group.Wait()
	}
}
