package corpus_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/corpus"
)

// The binaries that these need are not built here, so the files are only kept readable.
func TestReprosOfBinariesLoadAndAreListed(t *testing.T) {
	entries, err := corpus.LoadDir("binaries")
	if err != nil || len(entries) == 0 {
		t.Fatal(len(entries), err)
	}
	page, err := os.ReadFile("../docs/binaries.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.Scenario.Target == "" || entry.Scenario.Finding == "" || !strings.Contains(string(page), filepath.Base(entry.Name)) {
			t.Errorf("%s lacks its target, its finding or its row in docs/binaries.md", entry.Name)
		}
	}
}
