package judge_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func TestAStatusHasACause(t *testing.T) {
	refused := func(p *v1.Pod) {
		p.Status.Conditions = []v1.PodCondition{{Type: v1.PodScheduled, Status: v1.ConditionFalse}}
	}
	writes := func(edit func(*v1.Pod), tried string) func(*Script) {
		return func(s *Script) {
			s.Promises.Errors = true
			s.Create(Node("n0", "1"), Pod("p", "1", Nominated("n0")), Pod("equal", "1"), Pod("higher", "1", Priority(1)))
			s.Reject(tried, "Fit", "n0")
			s.Call("patch", "pods/status", "p", Edited(s, "p", edit))
		}
	}
	stays := func(objects ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Promises.Preempts = true
			s.Create(append(objects, Node("n0", "1"), Pod("p", "2", Nominated("n0")))...)
			s.Call("patch", "pods/status", "p", Edited(s, "p", refused))
			s.FinalSettle()
			s.Reject("p", "Fit", "n0")
			s.EndRetry()
		}
	}
	Try(t, "truthful-status", []Trial{
		{"marked after its attempt", "", writes(refused, "p")},
		{"marked after another's", "a pod that was never tried is marked", writes(refused, "higher")},
		{"a nominee gives up", "", writes(Nominated(""), "p")},
		{"it is outranked", "", writes(Nominated(""), "higher")},
		{"it is unseated by an equal", "a nomination is taken away", writes(Nominated(""), "equal")},
		{"it waits for nothing", "a hopeless nomination stays", stays()},
		{"it waits for a pod to go", "", stays(Pod("q", "1", On("n0"), Terminating))},
	})
}
