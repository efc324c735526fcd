package search

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

// A failure that is drawn blind mostly waits for a call that never comes. So one scenario of a
// family fails a call that the first has really made.

// failedCall is a failure that goes before a step.
type failedCall struct {
	Before int
	Fail   scenario.Fail
}

// stepAt returns the index of the step that was the last to begin by a time, or -1.
func stepAt(h *history.History, at time.Duration) int {
	next, _ := slices.BinarySearchFunc(h.Steps, at+1, func(step history.Moment, at time.Duration) int { return cmp.Compare(step.At, at) })
	return next - 1
}

// noteCalls groups the parent's writes by their kind. A settle disarms a failure, so those that come within one are left out.
func (s *Search) noteCalls(h *history.History) {
	steps := s.parentMade.Steps
	for _, call := range h.Calls {
		step := stepAt(h, call.At)
		if call.Writes == 0 || call.Resource == "events" || step < 0 || steps[step].Settle != nil || call.At > h.Steps[step].At+lengthOf(steps[step:step+1]) {
			continue
		}
		made := failedCall{step, scenario.Fail{Call: call.Verb + " " + call.Resource}}
		if kind := slices.IndexFunc(s.calls, func(same []failedCall) bool { return same[0].Fail == made.Fail }); kind >= 0 {
			s.calls[kind] = append(s.calls[kind], made)
		} else {
			s.calls = append(s.calls, []failedCall{made})
		}
	}
}

// failCall gives the plan a failure, and reports whether it found one. The fewer calls of a kind there
// were, the likelier it is. The scenario ends a few steps later, before more can heal it.
func (s *Search) failCall(r *Plan, random *rand.Rand) bool {
	if len(s.calls) == 0 || s.Generate.Steps != generate.AnyLength {
		return false
	}
	same := s.calls[random.IntN(len(s.calls))]
	if other := s.calls[random.IntN(len(s.calls))]; len(other) < len(same) {
		same = other
	}
	chosen := same[random.IntN(len(same))]
	// Clients try again by themselves after a server's error, and not after the others.
	codes := []int{http.StatusForbidden, http.StatusForbidden, http.StatusConflict, http.StatusInternalServerError}
	chosen.Fail.Code, chosen.Fail.After = codes[random.IntN(len(codes))], random.IntN(4) == 0
	if chosen.Fail.After {
		// A write that has taken effect is not refused, but its reply can be lost.
		chosen.Fail.Code = http.StatusInternalServerError
	}
	r.Fail, r.Cut = &chosen, min(chosen.Before+2+random.IntN(1+random.IntN(12)), len(s.parentMade.Steps)+1)
	return true
}
