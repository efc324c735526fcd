// Command toy runs one small program under lock control and prints what it saw.
//
//	toy PROGRAM SEED [POINT]
//
// Each goroutine that reaches POINT sleeps there for a second.
package main

import (
	"fmt"
	"os"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/schedshake/schedshake/internal/locks"
)

var (
	programs = map[string]func(){}
	seed     uint64
	pauseAt  string
	wants    func(operation string) bool
	points   [1000]string
	hits     int
)

func main() {
	testing.Init()
	seed, _ = strconv.ParseUint(os.Args[2], 10, 64)
	if len(os.Args) > 3 {
		pauseAt = os.Args[3]
	}
	locks.Prepare()
	programs[os.Args[1]]()
}

//go:norace
func hook(point string, _ uintptr) {
	if hits < len(points) {
		points[hits] = point
		hits++
	}
	if point == pauseAt || pauseAt == "everywhere" {
		time.Sleep(time.Second)
	}
}

func scenario(seed uint64, hook func(string, uintptr), body func()) {
	stop := locks.Control(seed, wants, hook)
	bubble(body)
	stop()
	locks.Between()
}

func bubble(body func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if problem := recover(); problem != nil {
				fmt.Println("panic:", problem)
			}
		}()
		synctest.Test(new(testing.T), func(*testing.T) { body() })
	}()
	<-done
}

// together runs each body on its own goroutine, and waits without ordering them.
func together(bodies ...func()) {
	for _, body := range bodies {
		go body()
	}
	time.Sleep(time.Hour)
	synctest.Wait()
}
