package volcano_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
)

func builtinList(t *testing.T) known.List {
	t.Helper()
	info, err := newRunner().Info(target.Settings{})
	if err != nil || info.Version != "v1.15.1" {
		t.Fatalf("the release is %q (%v)", info.Version, err)
	}
	list, err := known.Parse("known.yaml", []byte(info.Known))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestEachKnownBugHasItsReproAndItsRow(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "bugs.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, rows, _ := strings.Cut(string(page), "Volcano")
	list := builtinList(t)
	for _, entry := range list {
		name, _, _ := strings.Cut(entry.Reason, ":")
		repro, err := corpus.Load(filepath.Join("..", "..", "corpus", "volcano", name+".yaml"))
		if match := list.Match(repro.Finding); err != nil || match == nil || match.Reason != entry.Reason {
			t.Errorf("%s: its repro's finding %q matches %+v (%v)", name, repro.Finding, match, err)
		}
		if !strings.Contains(rows, "`"+name+"`") || !strings.Contains(rows, entry.Link) {
			t.Errorf("%s: docs/bugs.md lacks it or its link", name)
		}
	}
}

// The repros run in a child, since some end or stall their process.
func TestEachReproShowsItsBug(t *testing.T) {
	entries, err := corpus.LoadDir(filepath.Join("..", "..", "corpus", "volcano"))
	if err != nil || len(entries) == 0 {
		t.Fatalf("no repros: %v", err)
	}
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child, list := &worker.Client{Command: worker.Command{Path: path, Args: []string{"-test.run=^FuzzVolcano$"}}}, builtinList(t)
	defer child.Close()
	for _, entry := range entries {
		bug := list.Match(entry.Scenario.Finding)
		if entry.Scenario.TargetVersion != "v1.15.1" {
			continue // It is of a bug that has been fixed.
		} else if bug == nil {
			t.Fatalf("%s is not on the known list", entry.Name)
		}
		// Without lock control, Volcano breaks ties by the order of its maps.
		const tries = 40
		var result run.Result
		shown := false
		for try := 0; try < tries && !shown; try++ {
			if result, err = child.Run(t.Context(), entry.Scenario, false); err != nil {
				t.Fatalf("%s: %v", entry.Name, err)
			}
			shown = slices.ContainsFunc(result.Findings, func(f judge.Finding) bool {
				match := list.Match(f.Signature)
				return match != nil && match.Reason == bug.Reason
			})
		}
		if !shown {
			t.Errorf("%s: got %v", entry.Name, signatures(result))
		}
	}
}

func TestTheKnownListHidesNoOrdinaryBug(t *testing.T) {
	list := builtinList(t)
	for _, signature := range []string{
		"legal-placement: resources",
		"legal-placement: resources [overlooking a pod placed at the same time]",
		"legal-placement: resources [in a session with preempt or reclaim]",
		"legal-placement: taint [with enormous amounts]",
		"legal-placement: host port",
		"legal-placement: its own anti-affinity",
		"queue-quota: over the capability of an ancestor",
		"gang-atomicity: a pod group below its minimum",
		"justified-eviction: reclaim below the guarantee",
		"justified-eviction: preempt for no higher priority",
		"no-false-unschedulable: a pod that fits is not allocated",
		"no-informer-mutation: Pod status.conditions",
		"no-crash: panic in capacity.(*capacityPlugin).OnSessionOpen",
		"no-crash: panic in capacity.(*queueAttr).Clone [with a broken queue tree]",
	} {
		if entry := list.Match(signature); entry != nil {
			t.Errorf("%q is hidden by %q", signature, entry.Signature)
		}
	}
}
