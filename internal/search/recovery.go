package search

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// A failure is a failed call, or a placement that was taken back. The code that cleans up
// after one seldom runs, and runs beside the next try of the same pod. Its few points would
// drown among the rest, so each counts as a spot of its own.

type failure struct {
	step int
	key  string
}

func failuresOf(h *history.History) map[failure]bool {
	failures := map[failure]bool{}
	add := func(at time.Duration, namespace, name string) {
		failures[failure{stepAt(h, at), namespace + "/" + name}] = true
	}
	for _, call := range h.Calls {
		if call.Failed {
			add(call.At, call.Namespace, call.Name)
		}
	}
	last, attempts := map[types.UID]history.Attempt{}, h.Attempts
	for _, requeue := range h.Requeues {
		for ; len(attempts) > 0 && attempts[0].End <= requeue.At; attempts = attempts[1:] {
			if attempts[0].Node != "" {
				last[attempts[0].Pod.UID] = attempts[0]
			}
		}
		if placed, ok := last[requeue.Pod]; ok {
			add(requeue.At, placed.Pod.Namespace, placed.Pod.Name)
			delete(last, requeue.Pod)
		}
	}
	return failures
}
