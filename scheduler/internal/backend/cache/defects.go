package cache

import "github.com/schedshake/schedshake/scheduler/internal/framework"

// unmarkAssumed is forget-skipped: it leaves the room of a pod that was never seen bound for the binding
// goroutine to free, but clears the mark without which Forget does nothing.
func (c *Cache) unmarkAssumed(held *framework.PodInfo) Change {
	unmarked := *held
	unmarked.AssumedAt = 0
	return c.replace(held, &unmarked)
}
