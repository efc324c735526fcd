package corpus_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/finding/signature"
)

// needNothing lists the bugs whose symptom alone names their cause.
var needNothing = []string{
	"rejected-twice", "read-after-requeue", "empty-nomination", "postfilter-without-state", "blocker-not-recorded", "ineligible-not-woken",
	"pod-written-in-place", "session-forgets-repellers",
}

func TestEachKnownBugHasItsNeedsItsReproAndItsRow(t *testing.T) {
	page, err := os.ReadFile("../docs/bugs.md")
	if err != nil {
		t.Fatal(err)
	}
	for path, target := range map[string]string{
		"targets/kube/known.yaml": "kube-scheduler", "internal/dialect/kube/known.yaml": "kube-scheduler", "targets/volcano/known.yaml": "volcano",
		"internal/dialect/yunikorn/known.yaml": "yunikorn",
	} {
		list, err := known.Load("../" + path)
		if err != nil {
			t.Fatal(err)
		}
		repros := corpus.Bugs(target)
		for _, entry := range list {
			for _, text := range append(entry.Signatures, entry.Signature) {
				if strings.Contains(strings.ReplaceAll(text, "(*", ""), "*") || signature.Parse(text).Symptom != text {
					t.Errorf("%s: %q is not one plain symptom", path, text)
				}
			}
			if len(entry.Needs) == 0 && !slices.Contains(needNothing, entry.Name) {
				t.Errorf("%s: %s needs nothing, so it would hide every bug with its symptom", path, entry.Name)
			}
			if !slices.ContainsFunc(repros, func(repro corpus.Entry) bool { return repro.Name == entry.Name+".yaml" }) {
				t.Errorf("%s: %s has no repro", path, entry.Name)
			}
			if !strings.Contains(string(page), "`"+entry.Name+"`") || !strings.Contains(string(page), entry.Link) {
				t.Errorf("%s: docs/bugs.md lacks %s or its link", path, entry.Name)
			}
		}
	}
}
