package stock_test

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// What watches the scheduler runs in its goroutines, and must not race there.
func TestTheHarnessAddsNoRace(t *testing.T) {
	if !*everyBuild {
		t.Skip("needs another build: run `make examples`")
	}
	search := exec.CommandContext(t.Context(), "go", "run", "./cmd/stress", "run", "examples/stock", "--race", "--rule", "no-data-race",
		"--scenarios", "1000", "--seed", "5", "--workers", "1", "--out", t.TempDir())
	search.Dir = filepath.Join("..", "..")
	if output, err := search.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
