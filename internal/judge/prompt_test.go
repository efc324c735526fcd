package judge_test

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func TestAPromptSchedulerHasNoExcuse(t *testing.T) {
	missesTaint := func(prompt, lagged bool) func(*Script) {
		return func(s *Script) {
			s.Promises.Prompt = prompt
			s.Create(Node("n0", "1"))
			if lagged {
				s.Faults = append(s.Faults, s.Clock)
			}
			Change(s, "n0", Tainted)
			s.Create(Pod("p", "1"))
			s.Bind("p", "n0")
		}
	}
	Try(t, "legal-placement", []Trial{
		{"a write that was delivered", "taint", missesTaint(true, false)},
		{"one that was held up", "", missesTaint(true, true)},
		{"no such promise", "", missesTaint(false, false)},
	})
	ready := func(busy bool) func(*Script) {
		return func(s *Script) {
			s.Promises.Prompt = true
			s.Create(Pod("p", "1"), Pod("q", "1"))
			if s.Clock += time.Minute; busy {
				s.Requeues = append(s.Requeues, history.Requeue{At: s.Clock, Pod: s.Pod("q").UID})
			}
			s.FinalSettle().Queued[0].Place = history.Active
		}
	}
	Try(t, "no-lost-pod", []Trial{
		{"it idles", "a ready pod is not taken", ready(false)},
		{"it is busy with another", "", ready(true)},
	})
}

func TestANomineeIsNoPeer(t *testing.T) {
	beside := func(edit func(*v1.Pod)) func(*Script) {
		return bindsAfter(Node("n0", "2"), Pod("q", "1", App("b"), edit), Pod("p", "1", Near("b")))
	}
	Try(t, "legal-placement", []Trial{{"nominated", "pod affinity", beside(Nominated("n0"))}, {"bound", "", beside(On("n0"))}})
}
