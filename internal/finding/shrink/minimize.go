package shrink

import "slices"

// minimize returns a sublist that still passes the test, from which no single item
// can go. It knows nothing of scenarios. The list itself must pass.
//
// It drops chunks that halve in size, from the end, since the tail of a failing run
// is the likeliest to be idle.
func minimize[T any](items []T, passes func([]T) bool) []T {
	for size := max(1, len(items)/2); len(items) > 0; {
		dropped := false
		for end := len(items); end > 0; {
			start := max(0, end-size)
			if rest := slices.Concat(items[:start], items[end:]); passes(rest) {
				items, dropped = rest, true
			}
			end = start
		}
		if size == 1 && !dropped {
			break
		}
		size = max(1, min(size, len(items))/2)
	}
	return items
}
