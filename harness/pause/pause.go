// Package pause lets a scheduler or plugin name the places where a scenario may
// hold it up:
//
//	free := p.freeSlots(node)
//	pause.At(ctx, "slots: before claiming", pod.Namespace+"/"+pod.Name)
//	p.claim(node, free)
//
// Outside the harness At does nothing, and this package imports only the
// standard library, so the call can stay in production code.
package pause

import "context"

// hookKey has no type name, so that the harness can spell the same key without an import.
type hookKey = struct{ SchedshakePause struct{} }

// At marks a point. The key says which object the caller is working on, and may
// be empty. Without lock control, call it while holding no contended mutex.
func At(ctx context.Context, point, key string) {
	if hook, ok := ctx.Value(hookKey{}).(func(point, key string)); ok {
		hook(point, key)
	}
}
