package kube

import (
	"context"
	"runtime"
	"strings"
)

// idleRecorderContext stops the spare metrics recorder that each framework starts and then
// replaces. Nothing can reach that one, and it would poll its empty buffers a thousand times
// each virtual second. All that it takes from its context is Done, which NewFramework
// calls for no other purpose.
type idleRecorderContext struct {
	context.Context
	closed chan struct{}
}

func withIdleRecorder(ctx context.Context) context.Context {
	closed := make(chan struct{})
	close(closed)
	return idleRecorderContext{ctx, closed}
}

func (c idleRecorderContext) Done() <-chan struct{} {
	var callers [1]uintptr
	runtime.Callers(2, callers[:])
	if caller, _ := runtime.CallersFrames(callers[:]).Next(); strings.HasSuffix(caller.Function, "/framework/runtime.NewFramework") {
		return c.closed
	}
	return c.Context.Done()
}
