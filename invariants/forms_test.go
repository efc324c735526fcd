package invariants_test

import (
	"errors"
	"fmt"
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/judge/judgetest"
	"github.com/schedshake/schedshake/invariants"
)

type Quota struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Max               resource.Quantity `json:"max"`
}

func (q *Quota) DeepCopyObject() runtime.Object { panic("not needed") }

func quota(limit string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Quota", "metadata": map[string]any{"name": "q"}, "max": limit}}
}

func withinQuota(s invariants.State) error {
	q := invariants.Get[*Quota](s, "", "q")
	if q == nil {
		return invariants.ErrSkip
	}
	if used := s.Requested(v1.ResourceCPU, func(*v1.Pod) bool { return true }); used.Cmp(q.Max) > 0 {
		return fmt.Errorf("%v is used", used)
	}
	return nil
}

func verdicts(rule invariants.Rule, s *judgetest.Script) judge.Tally {
	_, tallies := judge.Judge(&s.History, []judge.Rule{{Name: rule.Name, Check: func(c *judge.Case) { rule.Check((*invariants.Case)(c)) }}})
	return tallies[0]
}

func TestAtBindAllowsEveryStaleView(t *testing.T) {
	rule := invariants.AtBind("quota", func(_ *v1.Pod, s invariants.State) error { return withinQuota(s) })
	lower := func(s *judgetest.Script) { s.Write(history.ByStep, "q", quota("0")) }
	for name, test := range map[string]struct {
		before func(*judgetest.Script)
		want   judge.Tally
	}{
		"within it":                   {func(*judgetest.Script) {}, judge.Tally{Holds: 1}},
		"lowered, and maybe unseen":   {lower, judge.Tally{Holds: 1}},
		"lowered, and seen":           {func(s *judgetest.Script) { lower(s); s.Settle() }, judge.Tally{Violated: 1}},
		"deleted, and seen":           {func(s *judgetest.Script) { s.Remove("q"); s.Settle() }, judge.Tally{}},
		"another's pod, unseen":       {func(s *judgetest.Script) { s.Create(judgetest.Pod("c", "2", judgetest.On("n"))) }, judge.Tally{Holds: 1}},
		"its own bind, even unseen":   {func(s *judgetest.Script) { s.Bind("a", "n") }, judge.Tally{Holds: 1, Violated: 1}},
		"its own bind, deleted since": {func(s *judgetest.Script) { s.Bind("a", "n"); s.Remove("a") }, judge.Tally{Holds: 2}},
		"each kind from its own time": {func(s *judgetest.Script) {
			s.Bind("a", "n")
			lower(s)
			s.Remove("a")
		}, judge.Tally{Holds: 2}},
	} {
		s := judgetest.NewScript()
		s.Create(quota("3"), judgetest.Node("n", "8"), judgetest.Pod("a", "2"), judgetest.Pod("b", "2"))
		s.Settle()
		test.before(s)
		s.Bind("b", "n")
		if got := verdicts(rule, s); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestAtRestJudgesTheEndAlone(t *testing.T) {
	for limit, want := range map[string]judge.Tally{"2": {Holds: 1}, "1": {Violated: 1}} {
		s := judgetest.NewScript()
		s.Create(quota("0"), judgetest.Pod("a", "2", judgetest.On("n")))
		s.Settle()
		if got := verdicts(invariants.AtRest("quota", withinQuota), s); got != (judge.Tally{Undecided: 1}) {
			t.Errorf("before the end: got %+v", got)
		}
		s.Write(history.ByStep, "q", quota(limit))
		s.FinalSettle()
		if got := verdicts(invariants.AtRest("quota", withinQuota), s); got != want {
			t.Errorf("with a limit of %s: got %+v", limit, got)
		}
	}
}

func TestTooManyViewsLeaveABindUndecided(t *testing.T) {
	s := judgetest.NewScript()
	s.Create(judgetest.Pod("a", "2"))
	for range 2500 {
		s.Write(history.ByStep, "n", judgetest.Node("n", "1"))
	}
	s.Bind("a", "n")
	rule := invariants.AtBind("never", func(_ *v1.Pod, s invariants.State) error {
		invariants.List[*v1.Node](s)
		return errors.New("wrong")
	})
	if got := verdicts(rule, s); got != (judge.Tally{Undecided: 1}) {
		t.Errorf("got %+v", got)
	}
}
