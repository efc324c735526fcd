package volcano_test

import (
	"os"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/worker"
)

// The repros run in a child, since some end or stall their process.
func TestEachReproShowsItsBug(t *testing.T) {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := &worker.Client{Command: worker.Command{Path: path, Args: []string{"-test.run=^FuzzVolcano$"}}}
	defer child.Close()
	hello, errHello := child.Hello(t.Context())
	list, errList := hello.Known()
	repros := corpus.Bugs(hello.Info.Name)
	if errHello != nil || errList != nil || len(repros) == 0 {
		t.Fatalf("no repros: %v, %v", errHello, errList)
	}
	in := finding.Investigator{Runner: child, Info: hello.Info, Known: &finding.Known{List: list}}
	for _, repro := range repros {
		if in.Build.Lacks(repro.Scenario, in.Info) != "" {
			continue
		}
		bug := list.BugOf(repro.Name)
		// Without lock control, Volcano breaks ties by the order of its maps.
		const tries = 40
		shown := false
		for try := 0; try < tries && !shown; try++ {
			replay, err := in.Replay(t.Context(), repro.Scenario, 1)
			if err != nil {
				t.Fatalf("%s: %v", repro.Name, err)
			}
			for _, found := range replay.Repros {
				shown = shown || found.Excuse != nil && found.Excuse.Name == bug
			}
		}
		if !shown {
			t.Errorf("%s does not show its bug", repro.Name)
		}
	}
}
