//go:build schedshake_locks

package locks

import (
	"runtime"
	"sync"
)

// Enabled reports whether this binary was built with lock control.
const Enabled = true

// Control makes bubbles that start before stop is called follow seed, and calls
// hook, unless it is nil, before each lock and after each unlock that is a point.
// Call it outside any bubble, for one scenario at a time.
//
// hook runs on the goroutine that makes the operation, never on the one that
// runs the bubble's function, and never inside itself. It may call time.Sleep.
// Nothing orders two calls for the race detector: state that they share belongs
// in //go:norace functions, since a lock or an atomic would hide the target's races.
//
// wants, unless it is nil, saves time. It is asked about the start of a point's name,
// such as "Lock in queue.(*Queue).Add". If it says no, hook is not called, and [Waits]
// names no callers for that operation. It must take no lock.
func Control(seed uint64, wants func(operation string) bool, hook func(point string, mutex uintptr)) (stop func()) {
	program := loadProgram()
	runtime.ShakeStart(seed, func(op runtime.ShakeOp, callers bool) (point, function string, steerable bool) {
		site := program.describe(opNames[op], callStack(), callers)
		return site.point, site.function, site.steerable
	}, wants, hook)
	return sync.OnceFunc(runtime.ShakeStop)
}

// Goroutine returns the number that stack dumps show for the caller.
func Goroutine() uint64 { return runtime.ShakeGoroutine() }

var opNames = [...]string{
	runtime.ShakeLock:     "Lock",
	runtime.ShakeRLock:    "RLock",
	runtime.ShakeTryLock:  "TryLock",
	runtime.ShakeTryRLock: "TryRLock",
	runtime.ShakeUnlock:   "Unlock",
	runtime.ShakeRUnlock:  "RUnlock",
}

var loadProgram = sync.OnceValue(func() *program { return newProgram(runtime.ShakeFunctions()) })

// Waits returns the goroutines of the current scenario that are blocked on a
// mutex, in the order in which they asked for it. Call it when the bubble is at
// rest. A wait is no deadlock while its holder is only asleep.
func Waits() []Wait {
	claims := runtime.ShakeClaims()
	var waits []Wait
	for _, waiter := range claims {
		if waiter.Held {
			continue
		}
		wait := Wait{Goroutine: waiter.Goroutine, Op: opNames[waiter.Op], Function: waiter.Function, Point: waiter.Point}
		for _, other := range claims {
			if blocks(other, waiter) {
				wait.Holders = append(wait.Holders, Holder{
					Goroutine: other.Goroutine, Op: opNames[other.Op], Function: other.Function, Point: other.Point,
					Exited: other.Exited, Pending: other.Draining,
				})
			}
		}
		waits = append(waits, wait)
	}
	return waits
}

func blocks(other, waiter runtime.ShakeClaim) bool {
	if other.Mutex != waiter.Mutex {
		return false
	}
	if waiter.Op == runtime.ShakeRLock {
		return other.Draining || other.Held && (other.Op == runtime.ShakeLock || other.Op == runtime.ShakeTryLock)
	}
	return other.Held
}
