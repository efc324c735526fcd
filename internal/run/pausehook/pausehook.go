// Package pausehook is the harness's side of package pause.
package pausehook

import "context"

// key is the same type as the key in package pause.
type key = struct{ SchedshakePause struct{} }

// NewContext returns a context under which pause.At calls hook.
func NewContext(ctx context.Context, hook func(point, key string)) context.Context {
	return context.WithValue(ctx, key{}, hook)
}
