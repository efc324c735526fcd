package judge_test

import (
	"slices"
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func member(p *v1.Pod) { p.Spec.WorkloadRef = &v1.WorkloadReference{Name: "w", PodGroup: "all"} }

func TestNativeGangs(t *testing.T) {
	binds := func(workload string, assumed ...string) func(*Script) {
		return func(s *Script) {
			s.Promises.NativeGangs = true
			// Untyped, since a user's `go mod tidy` follows the imports of our tests.
			group := &unstructured.Unstructured{Object: map[string]any{
				"apiVersion": "scheduling.k8s.io/v1alpha1", "kind": "Workload", "metadata": map[string]any{"namespace": "default", "name": workload},
				"spec": map[string]any{"podGroups": []any{map[string]any{"name": "all", "policy": map[string]any{"gang": map[string]any{"minCount": int64(2)}}}}},
			}}
			s.Create(Node("n0", "1"), Pod("p", "0", member), Pod("q", "0", member), group)
			for _, name := range assumed {
				s.Attempt(name, history.Attempt{Node: "n0"})
			}
			s.Bind("p", "n0")
		}
	}
	Try(t, "gang-atomicity", []Trial{
		{"alone", "a pod group below its minimum", binds("w")},
		{"with another that is assumed", "", binds("w", "q")},
		{"no group", "a pod group that does not exist", binds("other", "q")},
	})
}

func TestSuspects(t *testing.T) {
	s := NewScript()
	step := func(do func()) {
		s.Steps = append(s.Steps, history.Moment{At: s.Moment().At, Revision: len(s.Writes)})
		do()
	}
	step(func() { s.Create(Node("n0", "1"), Pod("q", "1", On("n0"))) })
	step(func() { s.Create(Pod("p", "1")); s.Reject("p", "Fit", "n0") })
	step(func() { s.Create(Pod("woken", "1")); s.Reject("woken", "Fit", "n0") })
	step(func() { s.Remove("q"); s.Reject("woken", "Mine", "n0") })
	step(func() {})
	if sure, unsure := judge.Suspects(&s.History); !slices.Equal(sure, []int{4}) || !slices.Equal(unsure, []int{4}) {
		t.Errorf("got %v and %v", sure, unsure)
	}
}
