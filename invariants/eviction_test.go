package invariants_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

func TestJustifiedEviction(t *testing.T) {
	// evicts lets p, of priority 5, preempt on n0 once the scheduler has seen the objects.
	evicts := func(victims []string, objects ...scenario.Object) func(*script) {
		return func(s *script) {
			s.create(objects...)
			s.settle()
			s.create(pod("p", "1", priority(5)))
			s.preempt("p", "n0", victims...)
		}
	}
	budget := func(selector *metav1.LabelSelector, allowed int32) *policyv1.PodDisruptionBudget {
		return &policyv1.PodDisruptionBudget{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "b"},
			Spec:       policyv1.PodDisruptionBudgetSpec{Selector: selector}, Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: allowed},
		}
	}
	twoNodes := func(b *policyv1.PodDisruptionBudget, other ...func(*v1.Pod)) func(*script) {
		return evicts([]string{"q"}, node("n0", "1"), node("n1", "1"), b, pod("q", "1", on("n0")), pod("r", "1", append(other, on("n1"))...))
	}
	q := []string{"q"}
	awaiting := func(write func(*script)) func(*script) {
		return func(s *script) { s.Promises.AwaitsTerminating = true; write(s) }
	}
	leaving := func(node, cpu string) *v1.Pod { return pod("r", cpu, on(node), terminating) }
	const impatient = "not needed, once terminating pods had left"
	try(t, "justified-eviction", []trial{
		{"needed", "", evicts(q, node("n0", "1"), pod("q", "1", on("n0")))},
		{"equal priority", "priority", evicts(q, node("n0", "1"), pod("q", "1", on("n0"), priority(5)))},
		{"room to spare", "not needed", evicts(q, node("n0", "2"), pod("q", "1", on("n0")))},
		{"room on another node", "not needed", evicts(q, node("n0", "1"), node("n1", "1"), pod("q", "1", on("n0")))},
		{"one too many", "not needed", evicts([]string{"q", "r"}, node("n0", "2"), pod("q", "1", on("n0")), pod("r", "1", on("n0")))},
		{"two where one larger would do", "", evicts([]string{"q", "r"}, node("n0", "2"), pod("q", "500m", on("n0")), pod("r", "500m", on("n0")), pod("s", "1", on("n0")))},
		{"room that a nominee has", "", evicts(q, node("n0", "2"), pod("q", "1", on("n0")), pod("r", "1", nominated("n0"), priority(5)))},
		{"room that is being freed", impatient, awaiting(evicts(q, node("n0", "2"), pod("q", "1", on("n0")), leaving("n0", "1")))},
		{"room that is being freed elsewhere", impatient, awaiting(evicts(q, node("n0", "1"), node("n1", "1"), pod("q", "1", on("n0")), leaving("n1", "1")))},
		{"too little is being freed", "", awaiting(evicts(q, node("n0", "1500m"), pod("q", "1", on("n0")), leaving("n0", "500m")))},
		{"no promise to wait", "", evicts(q, node("n0", "2"), pod("q", "1", on("n0")), leaving("n0", "1"))},
		{"a termination that it may not have seen", "", awaiting(func(s *script) {
			evicts(nil, node("n0", "2"), pod("q", "1", on("n0")), pod("r", "1", on("n0")))(s)
			change(s, "r", terminating)
			s.preempt("p", "n0", "q")
		})},
		{"a budget that could be spared", "disruption budget", twoNodes(budget(selecting("a"), 0), app("b"))},
		{"a budget that allows it", "", twoNodes(budget(selecting("a"), 1), app("b"))},
		{"a budget that covers both", "", twoNodes(budget(selecting("a"), 0))},
		{"a budget spared only by outranking", "", twoNodes(budget(selecting("a"), 0), app("b"), priority(9))},
		{"room that it may not have seen", "", func(s *script) {
			s.create(node("n0", "1"), pod("q", "1", on("n0")))
			s.settle()
			s.create(node("n1", "1"), pod("p", "1", priority(5)))
			s.preempt("p", "n0", "q")
		}},
		{"no preemptor", "no preemptor", func(s *script) {
			s.create(node("n0", "1"), pod("q", "1", on("n0")))
			s.call("delete", "pods", "q", nil)
		}},
		{"a deletion that is retried after a settle", "", evictsAfterASettle(true)},
		{"the same, where the target names no victims", "", func(s *script) { evictsAfterASettle(true)(s); s.Attempts[0].Victims = nil }},
		{"a deletion after a settle, with nothing to retry", "no preemptor", evictsAfterASettle(false)},
		{"a namesake", "a new pod under the victim's name", func(s *script) {
			evicts(nil, node("n0", "1"), pod("q", "1", on("n0")))(s)
			s.remove("q")
			s.create(pod("q", "1"))
			s.call("delete", "pods", "q", nil)
		}},
		{"a filter that we do not model", undecided, func(s *script) {
			s.Promises.OtherFilters = true
			evicts(q, node("n0", "2"), pod("q", "1", on("n0")))(s)
		}},
	})
}

func TestNoUnresolvablePreemption(t *testing.T) {
	attempt := func(nominated string, rejection history.Rejection) func(*script) {
		return func(s *script) {
			s.create(pod("p", "1"))
			s.attempt("p", history.Attempt{Nominated: nominated, Rejections: []history.Rejection{rejection}})
		}
	}
	try(t, "no-unresolvable-preemption", []trial{
		{"after PreFilter", "after an unresolvable PreFilter", attempt("n0", history.Rejection{Unresolvable: true})},
		{"after Filter", "after an unresolvable Filter", attempt("n0", history.Rejection{Node: "n0", Unresolvable: true})},
		{"on another node", "", attempt("n0", history.Rejection{Node: "n1", Unresolvable: true})},
		{"resolvable", "", attempt("n0", history.Rejection{})},
		{"no nomination", "", attempt("", history.Rejection{Unresolvable: true})},
	})
}

// evictsAfterASettle has p choose q and make a call about it, and delete it only after a quiet settle.
func evictsAfterASettle(callFails bool) func(*script) {
	return func(s *script) {
		s.create(node("n0", "1"), pod("q", "1", on("n0")), pod("p", "1", priority(5)))
		s.attempt("p", history.Attempt{Nominated: "n0", Victims: []types.UID{s.pod("q").UID}, Rejections: []history.Rejection{{Node: "n0", Plugin: "Fit"}}})
		s.Calls = append(s.Calls, history.Call{Moment: s.moment(), Verb: "patch", Resource: "pods/status", Namespace: "default", Name: "q", Failed: callFails})
		s.settle()
		s.call("delete", "pods", "q", nil)
	}
}
