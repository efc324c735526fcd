//go:build schedshake_locks

package locks

import (
	"runtime"
	"slices"
	"strings"
)

// This file runs inside the target's lock operations, the first time that each
// stack is seen. It must take no lock, use no pool (so no fmt) and write nothing
// shared, or the race detector would notice.

// nameFrames is how many frames, from the caller of the operation, can shape a
// name. The overlay's cache key covers more than this.
const nameFrames = 10

// bystanders are packages whose locks guard nothing that a scheduler decides.
var bystanders = []string{
	"github.com/go-logr",
	"github.com/prometheus",
	"github.com/schedshake/schedshake/harness",
	"github.com/schedshake/schedshake/internal",
	"github.com/schedshake/schedshake/targets",
	"k8s.io/client-go/testing",
	"k8s.io/component-base/metrics",
	"k8s.io/klog",
}

// libraries are packages that many parts of a scheduler call, so that a name
// has to look past them to tell those parts apart.
var libraries = []string{"k8s.io/apimachinery", "k8s.io/client-go"}

type site struct {
	point, function string
	steerable       bool
}

// callStack returns the frames above the lock operation in progress.
func callStack() []runtime.Frame {
	var pcs [nameFrames + 12]uintptr // with room for those of lock control itself
	frames := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs[:])])
	var stack []runtime.Frame
	above := false
	for more := true; more && len(stack) < nameFrames; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if isOperation(frame.Function) && len(stack) == 0 {
			above = true
		} else if above {
			stack = append(stack, frame)
		}
	}
	return stack
}

func isOperation(symbol string) bool {
	return strings.HasPrefix(symbol, "sync.(*Mutex).") || strings.HasPrefix(symbol, "sync.(*RWMutex).") ||
		strings.HasPrefix(symbol, "sync.(*rlocker).")
}

// describe names the operation op, made by the first frame of stack.
func (p *program) describe(op string, stack []runtime.Frame, callers bool) site {
	// Taking the lock back after a wake-up is a window in the waiter's own code.
	// The unlock before the wait is not: the goroutine is about to block anyway.
	if len(stack) > 1 && stack[0].Function == "sync.(*Cond).Wait" && (op == "Lock" || op == "RLock") {
		op, stack = "Cond.Wait", stack[1:]
	}
	if len(stack) == 0 {
		return site{point: op}
	}
	self := p.function(stack[0])
	result := site{point: op + " in " + self.String(), function: self.String(), steerable: self.isTarget()}
	if !callers {
		return result
	}
	named := false
	for _, frame := range stack[1:] {
		caller := p.function(frame)
		if caller == self || !caller.isTarget() {
			continue
		}
		outside := caller.pkg != self.pkg && !within(caller.pkg, libraries)
		if !named || outside {
			result.point += " < " + caller.String()
			named = true
		}
		if outside {
			break
		}
	}
	return result
}

func (f function) isTarget() bool { return !f.standard && !within(f.pkg, bystanders) }

// within reports whether pkg is one of roots or below one.
func within(pkg string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(pkg, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}
