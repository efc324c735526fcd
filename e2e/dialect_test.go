package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

// toyModule writes a module whose path is not under ours, so that the compiler keeps it from every internal package.
func toyModule(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	checkout, err := filepath.Abs(root)
	check(t, err)
	const ours = "github.com/schedshake/schedshake"
	write(t, dir, "toy_test.go", read(t, "e2e/testdata/dialect/toy_test.go"))
	write(t, dir, "go.mod", strings.Replace(read(t, "go.mod"), ours, "example.com/toy", 1))
	write(t, dir, "go.sum", read(t, "go.sum"))
	// An export of the module must find this relative path too.
	checkout, err = filepath.Rel(dir, checkout)
	check(t, err)
	run(t, 0, "go", "-C", dir, "mod", "edit", "-require="+ours+"@v0.0.0", "-replace="+ours+"="+checkout)
	return dir
}

func TestAnotherModuleBringsItsOwnDialect(t *testing.T) {
	dir := toyModule(t)
	search := func(code int, fuzz string) string {
		return run(t, code, stress, "run", dir, "--locks=false", "--fuzz", fuzz, "--rule", "has-ticket", "--scenarios", "100", "--seed", "1", "--out", t.TempDir())
	}
	search(0, "FuzzCareful")
	if report := search(1, "FuzzCareless"); !strings.Contains(report, "signature: has-ticket: not granted") || !strings.Contains(strings.ToLower(report), "create ticket t") {
		t.Errorf("the dialect's rule has not fired on its own resource:\n%s", report)
	}
}
