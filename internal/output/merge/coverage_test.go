package merge

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/output/report"
)

func TestProfilesAddUp(t *testing.T) {
	var parts []part
	for _, blocks := range []string{"p/a.go:1.1,2.1 1 2\np/a.go:3.1,4.1 1 0\n", "p/a.go:1.1,2.1 1 3\np/a.go:3.1,4.1 1 1\n"} {
		p := part{dir: t.TempDir(), Summary: report.Summary{Coverage: &report.Coverage{}}}
		if err := os.WriteFile(filepath.Join(p.dir, report.ProfileFile), []byte("mode: count\n"+blocks), 0o600); err != nil {
			t.Fatal(err)
		}
		parts = append(parts, p)
	}
	var total report.Summary
	out := t.TempDir()
	err := joinCoverage(&total, out, parts)
	if text, _ := os.ReadFile(filepath.Join(out, report.ProfileFile)); err != nil || string(text) != "mode: count\np/a.go:1.1,2.1 1 5\np/a.go:3.1,4.1 1 1\n" {
		t.Errorf("got %q, %v", text, err)
	}
	if text := total.Text(); !strings.Contains(text, "100% (2 of 2 statements)") {
		t.Errorf("the summary says:\n%s", text)
	}
}
