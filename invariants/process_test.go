package invariants_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness/history"
)

const stack = "goroutine 7 [select (durable)]:\nexample.com/sched/queue.(*Queue).Pop.func1(0xc0)\n\t/src/queue.go:9 +0x1\n"

func TestProcessRules(t *testing.T) {
	fine := trial{"fine", "", func(s *script) { s.RaceDetector, s.Delivered = true, 1 }}
	try(t, "no-crash", []trial{fine, {"panic", "panic in queue.(*Queue).Pop", func(s *script) { s.Crash = "panic: pod p0 is nil\n\n" + stack }}})
	try(t, "no-goroutine-leak", []trial{fine, {"leak", "queue.(*Queue).Pop", func(s *script) { s.Leaks = []string{stack} }}})
	try(t, "no-deadlock", []trial{fine,
		{"cycle", "blocked in a and b", func(s *script) { s.Stall = &history.Stall{Functions: []string{"b", "a", "b"}} }},
		{"spin", "spinning in a", func(s *script) { s.Stall = &history.Stall{Spinning: true, Functions: []string{"a"}} }},
		{"spin for a group", "spinning in a, for a pod group", func(s *script) {
			s.create(pod("p", "1", member))
			s.reject("p", "Fit")
			s.Stall = &history.Stall{Spinning: true, Functions: []string{"a"}}
		}},
	})
	try(t, "no-data-race", []trial{fine, {"race", "m.read and m.write", func(s *script) {
		s.Races = []string{"WARNING: DATA RACE\nWrite at 0x1 by goroutine 2:\n  example.com/m.write()\n      /m.go:1 +0x1\n\nPrevious read at 0x1 by goroutine 3:\n  example.com/m.read()\n      /m.go:2 +0x1\n"}
	}}})
	try(t, "no-informer-mutation", []trial{fine, {"label", "Pod metadata.labels", func(s *script) {
		s.Delivered, s.Mutations = 1, []history.Mutation{{Before: pod("p", "1"), After: pod("p", "1", app("b"))}}
	}}})
}

func TestRulesThatCannotLookGiveNoVerdict(t *testing.T) {
	s := newScript()
	s.create(node("n0", "1"), pod("p", "1"))
	s.finalSettle()
	s.Settles[0].State = nil
	for _, rule := range []string{"no-data-race", "no-lost-pod", "no-lost-wakeup", "no-false-unschedulable", "cache-matches-api"} {
		if _, tally := s.judge(rule); tally.Holds+tally.Violated > 0 {
			t.Errorf("%s gave verdicts %+v without the means to check", rule, tally)
		}
	}
}
