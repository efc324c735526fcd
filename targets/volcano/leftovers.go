package volcano

import (
	"context"
	"reflect"

	v1 "k8s.io/api/core/v1"
	"volcano.sh/volcano/pkg/scheduler/cache"
)

// stopLeftovers arranges to end, with the context, the goroutines that Volcano leaves to
// the exit of its process: those of four work queues, and the sender of events. Each
// scenario would otherwise leave about thirty behind.
func stopLeftovers(ctx context.Context, c *cache.SchedulerCache) error {
	type workQueue interface{ ShutDown() }
	queues := []workQueue{c.DeletedJobs}
	for _, name := range []string{"errTasks", "nodeQueue", "hyperNodesQueue"} {
		queue, ok := private[workQueue](c, name)
		if !ok {
			return errOtherRelease
		}
		queues = append(queues, queue)
	}
	events := c.Recorder
	broadcaster, ok := events.(interface{ Shutdown() })
	if !ok {
		return errOtherRelease
	}
	context.AfterFunc(ctx, func() {
		for _, queue := range queues {
			queue.ShutDown()
		}
		// Nothing that can be reached stops the sender, so traffic ends it at its next request.
		events.Event(&v1.ObjectReference{Kind: "Pod", Namespace: "default", Name: "volcano"}, v1.EventTypeNormal, "Stopped", "")
		broadcaster.Shutdown()
	})
	return nil
}

// private reads an unexported field of the cache.
func private[T any](c *cache.SchedulerCache, name string) (value T, ok bool) {
	field := reflect.ValueOf(c).Elem().FieldByName(name)
	if field.IsValid() {
		value, ok = reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(T)
	}
	return value, ok
}
