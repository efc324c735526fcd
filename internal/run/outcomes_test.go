package run_test

import (
	"slices"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/reference"
)

func TestARunSaysWhereEachPodEndedUp(t *testing.T) {
	s, err := corpus.Load("testdata/outcomes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	result, err := (&run.Runner{Target: reference.Scheduler()}).Run(s)
	want := []string{
		"pod default/first was evicted from node large for pod default/urgent",
		"pod default/huge is pending: no node fits: too small in cpu (2)",
		"pod default/urgent was bound to node large, to which it was nominated",
		"pod default/last was bound to node small, the only one that fitted",
	}
	if err != nil || !slices.Equal(result.Outcomes, want) {
		t.Errorf("got %q, with error %v", result.Outcomes, err)
	}
}
