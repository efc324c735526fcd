package search

import (
	"slices"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
)

func TestOnlyTheWorkAfterAFailureIsRecovery(t *testing.T) {
	attempt := func(name, node string) history.Attempt {
		return history.Attempt{Pod: &v1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: name, UID: types.UID(name)}}, Node: node}
	}
	const second, third = time.Millisecond, 2 * time.Millisecond
	h := &history.History{
		Steps:    []history.Moment{{}, {At: second}, {At: third}},
		Attempts: []history.Attempt{attempt("placed", "n0"), attempt("refused", "")},
		Requeues: []history.Requeue{{At: second, Pod: "placed"}, {At: second, Pod: "refused"}},
		Calls: []history.Call{
			{Moment: history.Moment{At: third}, Namespace: "ns", Name: "failed", Failed: true},
			{Moment: history.Moment{At: third}, Namespace: "ns", Name: "served"},
		},
	}
	s := Search{parentMade: scenario.Scenario{Steps: make([]scenario.Step, len(h.Steps))}, hits: []run.Hit{
		0: {Point: "pop", Key: "ns/placed", Step: 0},
		1: {Point: "failure", Key: "ns/placed", Step: 1},
		2: {Point: "Lock in requeue", Step: 1},
		3: {Point: "deliver pods", Key: "ns/placed", Step: 1},
		4: {Point: "failure", Key: "ns/refused", Step: 1},
		5: {Point: "after bind", Key: "ns/failed", Step: 2},
		6: {Point: "after bind", Key: "ns/served", Step: 2},
	}}
	if s.noteRecoveries(h); !slices.Equal(s.recovering, []int{1, 2, 5}) {
		t.Errorf("the hits of recovery are %v", s.recovering)
	}
}
