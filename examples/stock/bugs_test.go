package stock_test

import (
	"slices"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/targets/kube"
)

// A known entry applies only while its repro fails, so those that say that they need no lock control must not.
func TestRealBugsAreKnownWithoutLockControl(t *testing.T) {
	suite := search.NewSuite(kube.Scheduler())
	hello, errSuite := suite.Configure(search.Setup{})
	list, errList := hello.Known()
	if errSuite != nil || errList != nil {
		t.Fatal(errSuite, errList)
	}
	in := finding.Investigator{Runner: search.InProcess{Suite: suite}, Info: hello.Info, Known: &finding.Known{List: list}}
	repros := slices.DeleteFunc(corpus.Bugs(hello.Info.Name), func(e corpus.Entry) bool {
		return e.Scenario.TargetVersion != hello.Info.Version || in.Build.Lacks(e.Scenario, in.Info) != ""
	})
	if len(repros) == 0 {
		t.Fatal("there are no repros")
	}
	for _, repro := range repros {
		// The choice between equal nodes is random without lock control.
		const tries = 40
		shown := false
		for try := 0; try < tries && !shown; try++ {
			replay, err := in.Replay(t.Context(), repro.Scenario, 1)
			if err != nil {
				t.Fatalf("%s: %v", repro.Name, err)
			}
			shown = slices.ContainsFunc(replay.Repros, func(r finding.Repro) bool { return r.Excuse != nil && r.Excuse.Name == list.BugOf(repro.Name) })
		}
		if !shown {
			t.Errorf("%s does not show its bug", repro.Name)
		}
	}
}
