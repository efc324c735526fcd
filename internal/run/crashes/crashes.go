// Package crashes turns the panics and exits of a scheduler that is built on Kubernetes'
// libraries into findings. Their hooks are the process's, so it serves one scheduler at a time.
package crashes

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/harness/target"
)

// running is the recorder of the scheduler that is alive, if one is.
var running atomic.Pointer[target.Recorder]

var hook = sync.OnceFunc(func() {
	// kube-scheduler exits in silence when its cache is corrupt.
	klog.OsExit = func(code int) {
		report(fmt.Sprint("exit ", code))
		os.Exit(code)
	}
	utilruntime.PanicHandlers = append(utilruntime.PanicHandlers, func(_ context.Context, cause any) { report(fmt.Sprint("panic: ", cause)) })
})

// Prepare is called before a scenario, and forgets the last one's scheduler.
func Prepare() {
	hook()
	running.Store(nil)
}

// Blame sends crashes to the recorder from now on.
func Blame(recorder target.Recorder) { running.Store(&recorder) }

// Guard is deferred on goroutines where the scheduler catches no panic itself.
func Guard() {
	if cause := recover(); cause != nil {
		report(fmt.Sprint("panic: ", cause))
		panic(cause)
	}
}

func report(cause string) {
	if recorder := running.Load(); recorder != nil {
		(*recorder).Crash(cause)
	}
}
