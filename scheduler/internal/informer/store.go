package informer

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"k8s.io/client-go/tools/cache"

	"github.com/schedshake/schedshake/scheduler/internal/actor"
)

type changeKind int

const (
	added changeKind = iota
	updated
	deleted
	vanished // missing from a relist, so its last state is unknown
	listed   // marks the end of a list
)

type change[T Object] struct {
	kind        changeKind
	old, object T
}

// store is the reflector's cache.ReflectorStore, and the lister. The reflector has checked the type of
// every object that it passes in.
type store[T Object] struct {
	changed actor.Signal

	mu      sync.RWMutex
	objects map[cache.ObjectName]T
	changes []change[T]
}

func newStore[T Object]() *store[T] {
	return &store[T]{changed: actor.NewSignal(), objects: map[cache.ObjectName]T{}}
}

// Get returns the informer's own object, which the caller must not change.
func (s *store[T]) Get(namespace, name string) (T, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	object, ok := s.objects[cache.NewObjectName(namespace, name)]
	return object, ok
}

// List returns the informer's own objects in key order.
func (s *store[T]) List() []T {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.SortedFunc(maps.Values(s.objects), byKey)
}

func byKey[T Object](a, b T) int {
	return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
}

func (s *store[T]) Add(object any) error { return s.Update(object) }

func (s *store[T]) Update(object any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.put(object.(T))
	return nil
}

func (s *store[T]) Delete(object any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(object.(T), deleted)
	return nil
}

func (s *store[T]) Replace(list []any, _ string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	missing := maps.Clone(s.objects)
	objects := make([]T, len(list))
	for n, item := range list {
		objects[n] = item.(T)
		delete(missing, cache.MetaObjectToName(objects[n]))
	}
	slices.SortFunc(objects, byKey)
	for _, object := range objects {
		s.put(object)
	}
	for _, object := range slices.SortedFunc(maps.Values(missing), byKey) {
		s.remove(object, vanished)
	}
	s.announce(change[T]{kind: listed})
	return nil
}

func (s *store[T]) Resync() error { return nil }

func (s *store[T]) put(object T) {
	key := cache.MetaObjectToName(object)
	old, known := s.objects[key]
	s.objects[key] = object
	if known {
		s.announce(change[T]{kind: updated, old: old, object: object})
	} else {
		s.announce(change[T]{kind: added, object: object})
	}
}

func (s *store[T]) remove(object T, kind changeKind) {
	delete(s.objects, cache.MetaObjectToName(object))
	s.announce(change[T]{kind: kind, object: object})
}

func (s *store[T]) announce(c change[T]) {
	s.changes = append(s.changes, c)
	s.changed.Notify()
}

func (s *store[T]) takeChanges() []change[T] {
	s.mu.Lock()
	defer s.mu.Unlock()
	changes := s.changes
	s.changes = nil
	return changes
}
