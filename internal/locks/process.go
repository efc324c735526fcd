//go:build schedshake_locks

package locks

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// garbageBytes is the least growth of the heap that is worth a collection,
	// which can cost more than a scenario does.
	garbageBytes = 64 << 20
	// headroomBytes is how far one scenario may grow the heap before the
	// collector runs in it after all.
	headroomBytes = 512 << 20
)

var (
	userLimitBytes int64  // GOMEMLIMIT
	collectAtBytes uint64 // zero until Prepare
)

// Prepare sets up a worker process, once, before its first scenario: one thread
// runs Go code, and garbage is collected in [Between]. A collection in a
// scenario would empty pools and run finalizers at a moment that no seed decides.
func Prepare() {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)
	if collectAtBytes == 0 {
		userLimitBytes = debug.SetMemoryLimit(-1)
	}
	loadProgram()
	collect()
}

// Between collects garbage if there is enough. Call it after each scenario,
// outside the bubble, on one goroutine at a time.
func Between() {
	if collectAtBytes != 0 && heapBytes() >= collectAtBytes {
		collect()
	}
}

func collect() {
	runtime.GC()
	live := heapBytes()
	collectAtBytes = live + max(live, garbageBytes)
	debug.SetMemoryLimit(min(userLimitBytes, int64(collectAtBytes+headroomBytes)))
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
