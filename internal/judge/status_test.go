package judge_test

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func TestTruthfulStatus(t *testing.T) {
	scheduled := func(status v1.ConditionStatus) func(*v1.Pod) {
		return func(p *v1.Pod) { p.Status.Conditions = []v1.PodCondition{{Type: v1.PodScheduled, Status: status}} }
	}
	writes := func(node string, edits ...func(*v1.Pod)) func(*Script) {
		return func(s *Script) {
			s.Create(Pod("p", "1", On(node)))
			for _, edit := range edits {
				s.Call("patch", "pods/status", "p", Edited(s, "p", edit))
			}
		}
	}
	// The scheduler refuses p and fails to write that down. Some time later, it is at rest.
	const within = 100 * time.Millisecond
	unwritten := func(promise, later time.Duration, then func(*Script)) func(*Script) {
		return func(s *Script) {
			s.Promises.StatusWithin = promise
			s.Create(Pod("p", "1"), Pod("q", "1", On("n0")))
			s.Reject("p", "Fit")
			s.Clock += within
			s.Calls = append(s.Calls, history.Call{Moment: s.Moment(), Resource: "pods/status", Namespace: "default", Name: "p", Failed: true})
			s.Call("patch", "pods/status", "q", Edited(s, "q", scheduled(v1.ConditionTrue)))
			then(s)
			s.Clock += later
			s.Settle()
		}
	}
	nothing := func(*Script) {}
	Try(t, "truthful-status", []Trial{
		{"a write that is given up", "a refused pod is not marked", unwritten(within, within, nothing)},
		{"a write that is repeated", "", unwritten(within, within, func(s *Script) {
			s.Call("patch", "pods/status", "p", Edited(s, "p", scheduled(v1.ConditionFalse)))
		})},
		{"still marked as gated", "a refused pod is not marked", unwritten(within, within, func(s *Script) {
			Change(s, "p", func(p *v1.Pod) {
				scheduled(v1.ConditionFalse)(p)
				p.Status.Conditions[0].Reason = v1.PodReasonSchedulingGated
			})
		})},
		{"a write that is not due yet", Undecided, unwritten(within, within/2, nothing)},
		{"a write that a pause held up", Undecided, unwritten(within, within, func(s *Script) { s.Pauses = []history.Pause{{At: s.Clock, For: within / 2}} })},
		{"no promise to write", "", unwritten(0, within, nothing)},
		{"pending and unscheduled", "", writes("", scheduled(v1.ConditionFalse))},
		{"bound and unscheduled", "a bound pod is marked unscheduled", writes("n0", scheduled(v1.ConditionFalse))},
		{"put right again", "", writes("n0", scheduled(v1.ConditionFalse), scheduled(v1.ConditionTrue))},
		{"the kubelet's field", "it wrote the phase", writes("n0", func(p *v1.Pod) { p.Status.Phase = v1.PodRunning })},
	})
}
