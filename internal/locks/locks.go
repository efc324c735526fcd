// Package locks is the in-process side of lock control.
//
// In a binary built with the overlay of package overlay, every operation on a
// sync.Mutex or sync.RWMutex inside a synctest bubble is a named point, waits
// on a mutex let virtual time go on, and the runtime's random choices follow a
// seed. In any other binary [Enabled] is false and the functions do nothing.
//
// A worker process uses it like this:
//
//	locks.Prepare()
//	for each scenario {
//		stop := locks.Control(seed, wants, hook)
//		// Run one bubble. Its main goroutine may call locks.Waits.
//		stop()
//		locks.Between()
//	}
package locks

// A Wait is a goroutine that is blocked on a Mutex or RWMutex.
type Wait struct {
	// Goroutine is the number that stack dumps show.
	Goroutine uint64
	// Op is "Lock" or "RLock".
	Op string
	// Function is the function that called Op, such as "queue.(*Queue).Add".
	Function string
	// Point is the name of the operation with its callers, as a hook sees it.
	Point string
	// Holders are the goroutines that it waits for. The list is empty when the
	// lock was taken outside the bubble.
	Holders []Holder
}

// A Holder is a goroutine that took a lock which has not been released since.
type Holder struct {
	Goroutine uint64
	// Op is "Lock", "RLock", "TryLock" or "TryRLock".
	Op string
	// Function is the function that called Op.
	Function string
	// Point is the name of the operation with its callers.
	Point string
	// Exited reports that the goroutine ended without releasing the lock.
	Exited bool
	// Pending reports that it is a writer which still waits for readers to
	// leave. New readers queue behind such a writer.
	Pending bool
}
