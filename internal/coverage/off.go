//go:build !schedshake_locks

package coverage

// Blocks returns nothing without lock control.
func Blocks() Profile { return nil }

// Take returns nothing without lock control.
func Take() []uint32 { return nil }
