package kube

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

func builtinList(t *testing.T) known.List {
	t.Helper()
	list, err := known.Parse("known.yaml", []byte(knownFindings))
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
	list := builtinList(t)
	for _, entry := range list {
		name, _, _ := strings.Cut(entry.Reason, ":")
		repro, err := corpus.Load(filepath.Join("..", "..", "corpus", "kube-scheduler", name+".yaml"))
		if errors.Is(err, scenariofile.ErrUnknownField) && len(repro.FeatureGates) > 0 {
			err = nil // The field came with the gate, in a later release than this module's.
		}
		if match := list.For(repro.TargetVersion).Match(repro.Finding); err != nil || match == nil || match.Reason != entry.Reason {
			t.Errorf("%s: its repro's finding %q matches %+v (%v)", name, repro.Finding, match, err)
		}
		if !strings.Contains(string(page), "`"+name+"`") || !strings.Contains(string(page), entry.Link) {
			t.Errorf("%s: docs/bugs.md lacks it or its link", name)
		}
	}
}

func TestTheKnownListHidesNoOrdinaryBug(t *testing.T) {
	for _, signature := range []string{
		"legal-placement: resources",
		"legal-placement: topology spread",
		"legal-placement: host port",
		"justified-eviction: disruption budget",
		"justified-eviction: not needed",
		"no-lost-pod: a pending pod is in no queue",
		"no-lost-wakeup: rejected by Mine, then a node was added",
		"no-lost-wakeup: rejected by NodeResourcesFit (resources), then another pod was deleted",
		"no-lost-wakeup: rejected by InterPodAffinity (pod affinity), then another pod was bound",
		"no-crash: panic in mine.(*Plugin).OnUpdate [after a relist showed a new pod under an old name]",
	} {
		if entry := builtinList(t).Match(signature); entry != nil {
			t.Errorf("%q is hidden by %q", signature, entry.Signature)
		}
	}
}
