package invariants_test

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

func TestTruthfulStatus(t *testing.T) {
	scheduled := func(status v1.ConditionStatus) func(*v1.Pod) {
		return func(p *v1.Pod) { p.Status.Conditions = []v1.PodCondition{{Type: v1.PodScheduled, Status: status}} }
	}
	writes := func(node string, edits ...func(*v1.Pod)) func(*script) {
		return func(s *script) {
			s.create(pod("p", "1", on(node)))
			for _, edit := range edits {
				s.call("patch", "pods/status", "p", edited(s, "p", edit))
			}
		}
	}
	// The scheduler refuses p and fails to write that down. Some time later, it is at rest.
	const within = 100 * time.Millisecond
	unwritten := func(promise, later time.Duration, then func(*script)) func(*script) {
		return func(s *script) {
			s.Promises.StatusWithin = promise
			s.create(pod("p", "1"), pod("q", "1", on("n0")))
			s.reject("p", "Fit")
			s.clock += within
			s.Calls = append(s.Calls, history.Call{Moment: s.moment(), Resource: "pods/status", Namespace: "default", Name: "p", Failed: true})
			s.call("patch", "pods/status", "q", edited(s, "q", scheduled(v1.ConditionTrue)))
			then(s)
			s.clock += later
			s.settle()
		}
	}
	nothing := func(*script) {}
	try(t, "truthful-status", []trial{
		{"a write that is given up", "a refused pod is not marked", unwritten(within, within, nothing)},
		{"a write that is repeated", "", unwritten(within, within, func(s *script) {
			s.call("patch", "pods/status", "p", edited(s, "p", scheduled(v1.ConditionFalse)))
		})},
		{"still marked as gated", "a refused pod is not marked", unwritten(within, within, func(s *script) {
			change(s, "p", func(p *v1.Pod) {
				scheduled(v1.ConditionFalse)(p)
				p.Status.Conditions[0].Reason = v1.PodReasonSchedulingGated
			})
		})},
		{"a write that is not due yet", undecided, unwritten(within, within/2, nothing)},
		{"a write that a pause held up", undecided, unwritten(within, within, func(s *script) { s.Pauses = []history.Pause{{At: s.clock, For: within / 2}} })},
		{"no promise to write", "", unwritten(0, within, nothing)},
		{"pending and unscheduled", "", writes("", scheduled(v1.ConditionFalse))},
		{"bound and unscheduled", "a bound pod is marked unscheduled", writes("n0", scheduled(v1.ConditionFalse))},
		{"put right again", "", writes("n0", scheduled(v1.ConditionFalse), scheduled(v1.ConditionTrue))},
		{"the kubelet's field", "it wrote the phase", writes("n0", func(p *v1.Pod) { p.Status.Phase = v1.PodRunning })},
	})
}
