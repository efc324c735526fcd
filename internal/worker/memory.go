package worker

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/schedshake/schedshake/internal/locks"
)

const (
	// Crashed and leaked goroutines stay for the life of the process.
	maxGoroutines = 2000
	// The race detector leaks memory with every bubble, outside the Go heap.
	maxResident, familyAllowance = 600 << 20, 100 << 20
	// A run holds several copies of each object of its starting state, and a fresh process would too.
	residentPerObject = 200 << 10
)

// tuneMemory suits the runtime to a small live heap and many short-lived goroutines.
func tuneMemory() {
	// An endless recursion should die before it takes a gigabyte.
	debug.SetMaxStack(64 << 20)
	// A test binary samples allocations for a profile, which a worker never writes.
	runtime.MemProfileRate = 0
	ready := make(chan struct{})
	go holdStack(ballastFrames, ready)
	<-ready
	if locks.Prepare(); !locks.Enabled {
		// The default would collect every few scenarios.
		debug.SetGCPercent(400)
	}
}

// Go starts a goroutine with the average stack that it saw at the last collection. That is
// too small for a scheduler's, and growing them takes a tenth of a scenario's time. One
// parked goroutine with a deep stack lifts the average.
const ballastFrames, ballastFrameBytes = 8, 64 << 10

//go:noinline
func holdStack(frames int, ready chan<- struct{}) byte {
	var frame [ballastFrameBytes]byte
	if frames == 1 {
		close(ready)
		select {}
	}
	frame[frames] = holdStack(frames-1, ready)
	return frame[frame[frames]]
}

// needsReplacing reports whether a fresh process should take over, given the objects that it must hold.
func needsReplacing(objects int, inFamily bool) bool {
	excess := resident() - maxResident - objects*residentPerObject
	if inFamily {
		return excess > familyAllowance
	}
	return excess > 0 || runtime.NumGoroutine() > maxGoroutines
}

// resident returns the bytes of this process that are in memory. On Linux getrusage will not do:
// a child starts with its parent's peak.
func resident() int {
	var size, pages int
	if data, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(data), &size, &pages) // The kernel writes numbers.
		return pages * os.Getpagesize()
	}
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	if runtime.GOOS == "darwin" {
		return int(usage.Maxrss)
	}
	return int(usage.Maxrss) << 10
}
