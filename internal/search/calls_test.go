package search

import (
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

func TestAFailureMeetsAWriteThatTheParentMade(t *testing.T) {
	const ms = time.Millisecond
	call := func(at time.Duration, verb, resource string, writes int) history.Call {
		return history.Call{Moment: history.Moment{At: at}, Verb: verb, Resource: resource, Writes: writes}
	}
	s := Search{
		Suite:      &Suite{Generate: generate.Config{Steps: generate.AnyLength}},
		parentMade: scenario.Scenario{Steps: []scenario.Step{{}, {}, {Settle: &struct{}{}}, {}}},
	}
	s.noteCalls(&history.History{
		Steps: []history.Moment{{At: ms}, {At: 2 * ms}, {At: 3 * ms}, {At: time.Minute}},
		Calls: []history.Call{
			call(0, "create", "leases", 1),
			call(ms, "get", "pods", 0),
			call(ms, "create", "events", 1),
			call(2*ms, "update", "persistentvolumeclaims", 1),
			call(time.Second, "create", "pods/binding", 1),
			call(time.Hour, "delete", "pods", 1),
		},
	})
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		var plan Plan
		if !s.failCall(&plan, random) {
			t.Fatal("no call was failed")
		}
		steps := plan.vary(s.parentMade).Steps
		fail := steps[1].Fail
		if len(steps) < 3 || fail == nil || fail.Call != "update persistentvolumeclaims" {
			t.Fatalf("the failure is %+v, in %d steps", plan.Fail, len(steps))
		}
		if fail.After && fail.Code != http.StatusInternalServerError {
			t.Fatalf("a write that took effect is answered with %d", fail.Code)
		}
	}
}
