// Package klog stands in for a logger, whose locks are not points.
package klog

import "sync"

var mu sync.Mutex

func Info() {
	mu.Lock()
	defer mu.Unlock()
}
