package judge_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func TestJustifiedEviction(t *testing.T) {
	// evicts lets p, of priority 5, preempt on n0 once the scheduler has seen the objects.
	evicts := func(victims []string, objects ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Create(objects...)
			s.Settle()
			s.Create(Pod("p", "1", Priority(5)))
			s.Preempt("p", "n0", victims...)
		}
	}
	budget := func(selector *metav1.LabelSelector, allowed int32) *policyv1.PodDisruptionBudget {
		return &policyv1.PodDisruptionBudget{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "b"},
			Spec:       policyv1.PodDisruptionBudgetSpec{Selector: selector}, Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: allowed},
		}
	}
	twoNodes := func(b *policyv1.PodDisruptionBudget, other ...func(*v1.Pod)) func(*Script) {
		return evicts([]string{"q"}, Node("n0", "1"), Node("n1", "1"), b, Pod("q", "1", On("n0")), Pod("r", "1", append(other, On("n1"))...))
	}
	q := []string{"q"}
	awaiting := func(write func(*Script)) func(*Script) {
		return func(s *Script) { s.Promises.AwaitsTerminating = true; write(s) }
	}
	leaving := func(node, cpu string) *v1.Pod { return Pod("r", cpu, On(node), Terminating) }
	const impatient = "not needed, once terminating pods had left"
	Try(t, "justified-eviction", []Trial{
		{"needed", "", evicts(q, Node("n0", "1"), Pod("q", "1", On("n0")))},
		{"equal priority", "priority", evicts(q, Node("n0", "1"), Pod("q", "1", On("n0"), Priority(5)))},
		{"room to spare", "not needed", evicts(q, Node("n0", "2"), Pod("q", "1", On("n0")))},
		{"room on another node", "not needed", evicts(q, Node("n0", "1"), Node("n1", "1"), Pod("q", "1", On("n0")))},
		{"one too many", "not needed", evicts([]string{"q", "r"}, Node("n0", "2"), Pod("q", "1", On("n0")), Pod("r", "1", On("n0")))},
		{"two where one larger would do", "", evicts([]string{"q", "r"}, Node("n0", "2"), Pod("q", "500m", On("n0")), Pod("r", "500m", On("n0")), Pod("s", "1", On("n0")))},
		{"room that a nominee has", "", evicts(q, Node("n0", "2"), Pod("q", "1", On("n0")), Pod("r", "1", Nominated("n0"), Priority(5)))},
		{"room that is being freed", impatient, awaiting(evicts(q, Node("n0", "2"), Pod("q", "1", On("n0")), leaving("n0", "1")))},
		{"room that is being freed elsewhere", impatient, awaiting(evicts(q, Node("n0", "1"), Node("n1", "1"), Pod("q", "1", On("n0")), leaving("n1", "1")))},
		{"too little is being freed", "", awaiting(evicts(q, Node("n0", "1500m"), Pod("q", "1", On("n0")), leaving("n0", "500m")))},
		{"no promise to wait", "", evicts(q, Node("n0", "2"), Pod("q", "1", On("n0")), leaving("n0", "1"))},
		{"a termination that it may not have seen", "", awaiting(func(s *Script) {
			evicts(nil, Node("n0", "2"), Pod("q", "1", On("n0")), Pod("r", "1", On("n0")))(s)
			Change(s, "r", Terminating)
			s.Preempt("p", "n0", "q")
		})},
		{"a budget that could be spared", "disruption budget", twoNodes(budget(Selecting("a"), 0), App("b"))},
		{"a budget that allows it", "", twoNodes(budget(Selecting("a"), 1), App("b"))},
		{"a budget that covers both", "", twoNodes(budget(Selecting("a"), 0))},
		{"a budget spared only by outranking", "", twoNodes(budget(Selecting("a"), 0), App("b"), Priority(9))},
		{"room that it may not have seen", "", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1", On("n0")))
			s.Settle()
			s.Create(Node("n1", "1"), Pod("p", "1", Priority(5)))
			s.Preempt("p", "n0", "q")
		}},
		{"no preemptor", "no preemptor", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1", On("n0")))
			s.Call("delete", "pods", "q", nil)
		}},
		{"a restart in the middle of the attempt", Undecided, func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1", On("n0")))
			s.Call("delete", "pods", "q", nil)
			s.Starts = append(s.Starts, s.Moment())
		}},
		{"no preemptor, and a restart later", "no preemptor", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1", On("n0")))
			s.Call("delete", "pods", "q", nil)
			s.Settle()
			s.Starts = append(s.Starts, s.Moment())
		}},
		{"a deletion that is retried after a settle", "", evictsAfterASettle(true)},
		{"the same, where the target names no victims", "", func(s *Script) { evictsAfterASettle(true)(s); s.Attempts[0].Victims = nil }},
		{"a deletion after a settle, with nothing to retry", "no preemptor", evictsAfterASettle(false)},
		{"a new pod of the same name", "a new pod under the victim's name", func(s *Script) {
			evicts(nil, Node("n0", "1"), Pod("q", "1", On("n0")))(s)
			s.Remove("q")
			s.Create(Pod("q", "1"))
			s.Call("delete", "pods", "q", nil)
		}},
		{"a filter that we do not model", Undecided, func(s *Script) {
			s.Promises.OtherFilters = true
			evicts(q, Node("n0", "2"), Pod("q", "1", On("n0")))(s)
		}},
	})
}

func TestNoUnresolvablePreemption(t *testing.T) {
	attempt := func(nominated string, rejection history.Rejection) func(*Script) {
		return func(s *Script) {
			s.Create(Pod("p", "1"))
			s.Attempt("p", history.Attempt{Nominated: nominated, Rejections: []history.Rejection{rejection}})
		}
	}
	Try(t, "no-unresolvable-preemption", []Trial{
		{"after PreFilter", "after an unresolvable PreFilter", attempt("n0", history.Rejection{Unresolvable: true})},
		{"after Filter", "after an unresolvable Filter", attempt("n0", history.Rejection{Node: "n0", Unresolvable: true})},
		{"on another node", "", attempt("n0", history.Rejection{Node: "n1", Unresolvable: true})},
		{"resolvable", "", attempt("n0", history.Rejection{})},
		{"no nomination", "", attempt("", history.Rejection{Unresolvable: true})},
	})
}

// evictsAfterASettle has p choose q and make a call about it, and delete it only after a quiet settle.
func evictsAfterASettle(callFails bool) func(*Script) {
	return func(s *Script) {
		s.Create(Node("n0", "1"), Pod("q", "1", On("n0")), Pod("p", "1", Priority(5)))
		s.Attempt("p", history.Attempt{Nominated: "n0", Victims: []types.UID{s.Pod("q").UID}, Rejections: []history.Rejection{{Node: "n0", Plugin: "Fit"}}})
		s.Calls = append(s.Calls, history.Call{Moment: s.Moment(), Verb: "patch", Resource: "pods/status", Namespace: "default", Name: "q", Failed: callFails})
		s.Settle()
		s.Call("delete", "pods", "q", nil)
	}
}
