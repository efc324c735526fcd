package judge_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func TestNoMissedPreemption(t *testing.T) {
	waits := func(objects ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Promises.Preempts = true
			s.Create(objects...)
			s.FinalSettle()
			s.Reject("p", "Fit", "n0")
			s.EndRetry()
		}
	}
	never := func(p *v1.Pod) { p.Spec.PreemptionPolicy = ptr.To(v1.PreemptNever) }
	victim := func(p *v1.Pod) {
		p.Status.Conditions = []v1.PodCondition{{Type: v1.DisruptionTarget, Status: v1.ConditionTrue}}
	}
	behind := func(edits ...func(*v1.Node)) func(*Script) {
		return waits(Node("n0", "1", edits...), Node("n1", "1"), Pod("q", "1", On("n0"), Terminating, victim), Pod("r", "1", On("n1")), Pod("p", "1", Priority(1), Nominated("n0")))
	}
	Try(t, "no-missed-preemption", []Trial{
		{"a victim is there", "nothing is evicted", waits(Node("n0", "1"), Pod("q", "1", On("n0")), Pod("p", "1", Priority(1)))},
		{"it is an equal", "", waits(Node("n0", "1"), Pod("q", "1", On("n0"), Priority(1)), Pod("p", "1", Priority(1)))},
		{"it would not be enough", "", waits(Node("n0", "1"), Pod("q", "1", On("n0")), Pod("p", "2", Priority(1)))},
		{"one that may never preempt, beside one that cannot", "", waits(Node("n0", "1"), Pod("q", "1", On("n0")), Pod("r", "1", Priority(1), never), Pod("p", "1"))},
		{"its victim terminates", "", behind()},
		{"a pod that is no victim terminates", "nothing is evicted",
			waits(Node("n0", "2"), Pod("q", "1", On("n0"), Terminating), Pod("r", "1", On("n0")), Pod("p", "2", Priority(1), Nominated("n0")))},
		{"on a node that is tainted since", "it waits on a node that cannot take it", behind(Tainted)},
	})
}

func TestBestVictims(t *testing.T) {
	started := func(second int64) func(*v1.Pod) {
		return func(p *v1.Pod) { p.Status.StartTime = ptr.To(metav1.Unix(second, 0)) }
	}
	evicts := func(request, node string, victims ...string) func(*Script) {
		return func(s *Script) {
			s.Promises.RanksVictims = true
			s.Create(Node("n0", "2"), Pod("old", "1", On("n0"), started(1)), Pod("young", "1", On("n0"), started(2)),
				Node("n1", "2"), Pod("big", "2", On("n1"), Priority(1)), Pod("p", request, Priority(9)))
			saw := s.Settle().Nodes
			s.Preempt("p", node, victims...)
			s.Attempts[0].Saw, s.Attempts[0].Rejections = saw, []history.Rejection{{Node: "n0", Plugin: "Fit"}, {Node: "n1", Plugin: "Fit"}}
			s.Settle()
		}
	}
	Try(t, "best-victims", []Trial{
		{"the younger", "", evicts("1", "n0", "young")},
		{"the older", "a victim that should be spared", evicts("1", "n0", "old")},
		{"two of low priority", "", evicts("2", "n0", "young", "old")},
		{"only one of them", "too few victims", evicts("2", "n0", "young")},
		{"one of higher priority", "another node is better by the highest priority", evicts("2", "n1", "big")},
		{"a node that is too small", "a node that it cannot fit", evicts("3", "n1", "big")},
		{"beside a node that has come to need no victim", "", func(s *Script) {
			evicts("1", "n1", "big")(s)
			s.Attempts[0].Saw[0].Pods = s.Attempts[0].Saw[0].Pods[:1]
		}},
	})
	turns := func(reason string, unresolvable bool) func(*Script) {
		return func(s *Script) {
			s.Promises.RanksVictims = true
			s.Create(Node("n0", "1"), Node("n1", "1"), Pod("r", "1", On("n1")), Pod("p", "1", Priority(9), Nominated("n0")),
				Pod("q", "1", On("n0"), Priority(1), Terminating, func(p *v1.Pod) {
					p.Status.Conditions = []v1.PodCondition{{Type: v1.DisruptionTarget, Status: v1.ConditionTrue, Reason: reason}}
				}))
			saw := s.Settle().Nodes
			s.Preempt("p", "n1", "r")
			s.Attempts[0].Saw, s.Attempts[0].Rejections = saw, []history.Rejection{{Node: "n0", Plugin: "Fit", Unresolvable: unresolvable}, {Node: "n1", Plugin: "Fit"}}
		}
	}
	Try(t, "best-victims", []Trial{
		{"its victim is leaving", "it preempts twice", turns(v1.PodReasonPreemptionByScheduler, false)},
		{"the pod leaves for another reason", "", turns("EvictionByEvictionAPI", false)},
		{"the node is ruled out", "", turns(v1.PodReasonPreemptionByScheduler, true)},
	})
}

func TestASchedulerKnowsItsOwnEvictions(t *testing.T) {
	again := func(preemptor string) func(*Script) {
		return func(s *Script) {
			s.Promises.Preempts = true
			s.Create(Node("n0", "1"), Node("n1", "1"), Pod("q", "1", On("n0")), Pod("r", "1", On("n1")), Pod("p", "1", Priority(9)), Pod("other", "1", Priority(8)))
			s.Settle()
			s.Preempt("p", "n0", "q")
			s.Preempt(preemptor, "n1", "r")
		}
	}
	Try(t, "justified-eviction", []Trial{
		{"it preempts twice", "not needed, after its own evictions", again("p")},
		{"another pod preempts", "", again("other")},
	})
}
