// Package store gives the toy a second package, with shapes that inlining changes.
package store

import "sync"

type Store[T any] struct {
	mu    sync.RWMutex
	value T
}

func (s *Store[T]) Get() T { return s.get() }

func (s *Store[T]) get() T {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.value
}

func (s *Store[T]) Set(value T) {
	s.mu.Lock()
	s.value = value
	s.mu.Unlock()
}

// Toucher is inlined, which gives its closure a symbol in the caller's package.
func Toucher(mu *sync.Mutex) func() {
	return func() {
		mu.Lock()
		mu.Unlock()
	}
}
