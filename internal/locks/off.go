//go:build !schedshake_locks

package locks

// Enabled reports whether this binary was built with lock control.
const Enabled = false

// Prepare does nothing without lock control.
func Prepare() {}

// Between does nothing without lock control.
func Between() {}

// Control does nothing without lock control: hook is never called.
func Control(seed uint64, wants func(operation string) bool, hook func(point string, mutex uintptr)) (stop func()) {
	return func() {}
}

// Goroutine returns 0 without lock control.
func Goroutine() uint64 { return 0 }

// Waits returns nil without lock control, where a wait on a mutex stops
// virtual time and only a real-time watchdog sees it.
func Waits() []Wait { return nil }
