package search

import (
	"math/rand/v2"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// A failure is a failed call, or a placement that was taken back. The code that cleans up
// after one seldom runs, and runs beside the next try of the same pod. Its few points would
// drown among the rest, so they get targeted pauses of their own.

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

// noteRecoveries finds the parent's hits that are work on an object in the step of its failure.
// A hit with no key is taken to be about the same object as the one before.
func (s *Search) noteRecoveries(h *history.History) {
	failures, within := failuresOf(h), false
	for i, hit := range s.hits {
		if hit.Key != "" {
			within = failures[failure{hit.Step, hit.Key}] && !strings.HasPrefix(hit.Point, "deliver ")
		}
		if within && hit.Step < len(s.parentMade.Steps) {
			s.recovering = append(s.recovering, i)
		}
	}
}

// chooseRecovery gives each point of one step's recovery the same chance.
func (s *Search) chooseRecovery(random *rand.Rand) insertion {
	step := s.hits[s.recovering[random.IntN(len(s.recovering))]].Step
	var points []string
	last := map[string]int{}
	for _, i := range s.recovering {
		if hit := s.hits[i]; hit.Step == step {
			if _, seen := last[hit.Point]; !seen {
				points = append(points, hit.Point)
			}
			last[hit.Point] = i
		}
	}
	// The step may begin with the attempt itself, and the clean-up comes last.
	return s.pauseAt(last[points[max(random.IntN(len(points)), random.IntN(len(points)))]], random)
}

// overtake returns a pause's own step and a wait: for a pod that is woken at once, or for one
// that has a backoff to sit out.
func (s *Search) overtake(pause insertion, random *rand.Rand) (during, replacing []scenario.Step) {
	wait := []time.Duration{2 * time.Millisecond, 3500 * time.Millisecond}[random.IntN(2)]
	return s.followedBy(pause, []scenario.Step{{Wait: &metav1.Duration{Duration: wait}}})
}
