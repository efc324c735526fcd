package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The tests go into a module outside the repository, as a user's would.
func TestGoExportFailsWithTheDefectAndPassesWithout(t *testing.T) {
	checkout, err := filepath.Abs(root)
	check(t, err)
	dir := t.TempDir()
	_, requirements, _ := strings.Cut(read(t, "go.mod"), "\n")
	write(t, dir, "go.sum", read(t, "go.sum"))
	write(t, dir, "go.mod", fmt.Sprintf("module outside\n%s\nrequire %[2]s v0.0.0-00010101000000-000000000000\nreplace %[2]s => %[3]q\n",
		requirements, "github.com/schedshake/schedshake", checkout))

	want := map[string]string{}
	for i, defect := range strings.Fields(run(t, 0, stress, "list", "defects"))[:5] {
		for setting, outcome := range map[string]string{defect: "FAIL", "none": "PASS"} {
			source := run(t, 0, stress, "export", "corpus/regressions/"+defect+".yaml", "--format=go", "--defect="+setting)
			write(t, dir, fmt.Sprint(outcome, i, "_test.go"), source)
			want[regexp.MustCompile(`func (Test\w+)`).FindStringSubmatch(source)[1]] = outcome
		}
	}
	output := run(t, 1, "go", "-C", dir, "test", "-v", ".")
	for name, outcome := range want {
		if !strings.Contains(output, "--- "+outcome+": "+name+" ") {
			t.Errorf("%s should %s", name, outcome)
		}
	}
	if len(want) != 10 || strings.Count(output, "signature: ") < 5 || t.Failed() {
		t.Errorf("%d tests gave:\n%s", len(want), output)
	}
}
