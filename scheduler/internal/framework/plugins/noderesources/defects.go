package noderesources

import "github.com/schedshake/schedshake/scheduler/internal/resources"

// addInInt64 is request-overflow: each term is clamped to an int64, and their sum is not.
func addInInt64(a, b resources.Amount) resources.Amount {
	x, _ := a.Int64()
	y, _ := b.Int64()
	return resources.Milli(x + y)
}
