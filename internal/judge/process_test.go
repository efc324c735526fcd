package judge_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness/history"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

const stack = "goroutine 7 [select (durable)]:\nexample.com/sched/queue.(*Queue).Pop.func1(0xc0)\n\t/src/queue.go:9 +0x1\n"

func TestProcessRules(t *testing.T) {
	fine := Trial{"fine", "", func(s *Script) { s.RaceDetector, s.Delivered = true, 1 }}
	Try(t, "no-crash", []Trial{fine, {"panic", "panic in queue.(*Queue).Pop", func(s *Script) { s.Crash = "panic: pod p0 is nil\n\n" + stack }}})
	Try(t, "no-goroutine-leak", []Trial{fine, {"leak", "queue.(*Queue).Pop", func(s *Script) { s.Leaks = []string{stack} }}})
	Try(t, "no-deadlock", []Trial{fine,
		{"cycle", "blocked in a and b", func(s *Script) { s.Stall = &history.Stall{Functions: []string{"b", "a", "b"}} }},
		{"spin", "spinning in a", func(s *Script) { s.Stall = &history.Stall{Spinning: true, Functions: []string{"a"}} }},
	})
	Try(t, "no-data-race", []Trial{fine, {"race", "m.read and m.write", func(s *Script) {
		s.Races = []string{"WARNING: DATA RACE\nWrite at 0x1 by goroutine 2:\n  example.com/m.write()\n      /m.go:1 +0x1\n\nPrevious read at 0x1 by goroutine 3:\n  example.com/m.read()\n      /m.go:2 +0x1\n"}
	}}})
	Try(t, "no-informer-mutation", []Trial{fine, {"label", "Pod metadata.labels", func(s *Script) {
		s.Delivered, s.Mutations = 1, []history.Mutation{{Before: Pod("p", "1"), After: Pod("p", "1", App("b"))}}
	}}})
}

func TestRulesThatCannotLookGiveNoVerdict(t *testing.T) {
	s := NewScript()
	s.Create(Node("n0", "1"), Pod("p", "1"))
	s.FinalSettle()
	s.Settles[0].State = nil
	for _, rule := range []string{"no-data-race", "no-lost-pod", "no-lost-wakeup", "no-false-unschedulable", "cache-matches-api"} {
		if _, tally := s.Judge(rule); tally.Holds+tally.Violated > 0 {
			t.Errorf("%s gave verdicts %+v without the means to check", rule, tally)
		}
	}
}
