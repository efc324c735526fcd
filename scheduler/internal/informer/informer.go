// Package informer mirrors one kind of object and tells a handler of each change.
//
// It is client-go's Reflector in front of a typed store. As with a shared informer, the store runs
// ahead of the handler, a missed delete arrives as a tombstone, and an object that was replaced during
// a gap arrives as an update. Unlike one, it reconnects without jitter, replays a relist in key order
// and signals sync without polling, which is what lets a run repeat exactly.
package informer

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler/internal/actor"
)

// Reconnects back off between these bounds, so that a struggling API server is not hammered.
const (
	reconnectMin = 100 * time.Millisecond
	reconnectMax = 800 * time.Millisecond
)

// Object is a pointer to an API object.
type Object interface {
	metav1.Object
	runtime.Object
}

// Client is the part of a typed client that an informer needs.
type Client[List runtime.Object] interface {
	List(context.Context, metav1.ListOptions) (List, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
}

// Handler receives changes, one at a time and in order. A nil function is skipped.
type Handler[T Object] struct {
	Add    func(ctx context.Context, object T)
	Update func(ctx context.Context, old, object T)
	// Delete is given a T or a cache.DeletedFinalStateUnknown. See [LastState].
	Delete func(ctx context.Context, object any)
}

// LastState returns the object that a Delete call is about.
func LastState[T Object](object any) T {
	if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
		object = tombstone.Obj
	}
	return object.(T)
}

// Informer mirrors the objects of one kind.
type Informer[T Object] struct {
	*store[T]
	reflector *cache.Reflector
	synced    chan struct{}
}

// New returns an informer for the objects that match fieldSelector. It does nothing until Start.
func New[T Object, List runtime.Object](kind string, clientset kubernetes.Interface, client Client[List], fieldSelector string) *Informer[T] {
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.FieldSelector = fieldSelector
			return client.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			actor.Yield(ctx)
			options.FieldSelector = fieldSelector
			w, err := client.Watch(ctx, options)
			if err != nil {
				// The reflector retries some errors itself, with jitter. An opaque one comes back to us.
				return nil, errors.New(err.Error())
			}
			return w, nil
		},
	}
	i := &Informer[T]{store: newStore[T](), synced: make(chan struct{})}
	var example T
	i.reflector = cache.NewReflectorWithOptions(cache.ToListWatcherWithWatchListSemantics(source, clientset),
		example, i.store, cache.ReflectorOptions{Name: kind, TypeDescription: kind})
	return i
}

// Start runs the informer until ctx ends. The channels that it returns close when it has stopped.
func (i *Informer[T]) Start(ctx context.Context, group *actor.Group, handler Handler[T]) []<-chan struct{} {
	return []<-chan struct{}{
		group.Go(ctx, i.reflect),
		group.Go(ctx, func(ctx context.Context) { i.dispatch(ctx, handler) }),
	}
}

// Synced is closed once the handler has seen the whole of the first list.
func (i *Informer[T]) Synced() <-chan struct{} { return i.synced }

func (i *Informer[T]) reflect(ctx context.Context) {
	delay := reconnectMin
	for {
		if err := i.reflector.ListAndWatchWithContext(ctx); err != nil {
			klog.FromContext(ctx).Error(err, "Lost the watch", "kind", i.reflector.Name())
			delay = min(2*delay, reconnectMax)
		} else {
			delay = reconnectMin
		}
		if ctx.Err() != nil || !actor.Sleep(ctx, delay) {
			return
		}
	}
}

func (i *Informer[T]) dispatch(ctx context.Context, handler Handler[T]) {
	synced := false
	for i.changed.Wait(ctx, time.Time{}) {
		for _, c := range i.takeChanges() {
			switch {
			case ctx.Err() != nil:
				return
			case c.kind == added && handler.Add != nil:
				handler.Add(ctx, c.object)
			case c.kind == updated && handler.Update != nil:
				handler.Update(ctx, c.old, c.object)
			case c.kind == deleted && handler.Delete != nil:
				handler.Delete(ctx, c.object)
			case c.kind == vanished && handler.Delete != nil:
				handler.Delete(ctx, cache.DeletedFinalStateUnknown{Key: cache.MetaObjectToName(c.object).String(), Obj: c.object})
			case c.kind == listed && !synced:
				synced = true
				close(i.synced)
			}
		}
	}
}
