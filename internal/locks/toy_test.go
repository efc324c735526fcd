package locks_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/schedshake/schedshake/internal/locks/overlay"
)

// A toy builds testdata/toy with the overlay, once, and returns the binary.
type toy func() (string, error)

var (
	scratch string

	plain = newToy("plain", "")
	racy  = newToy("racy", "", "-race")
	moved = newToy("moved", "\n\n\n", "-gcflags=./...=-l")
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "locks"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

func newToy(name, padding string, flags ...string) toy {
	return sync.OnceValues(func() (string, error) {
		dir := filepath.Join(scratch, name)
		if err := writeModule(dir, padding); err != nil {
			return "", err
		}
		build, err := overlay.Prepare(context.Background(), dir)
		if err != nil {
			return "", err
		}
		binary := filepath.Join(dir, "toy.bin")
		command := exec.Command(build.Go, "build", "-o", binary, "-tags", strings.Join(build.Tags, ","))
		command.Args = append(append(append(command.Args, build.Flags...), flags...), "./toy")
		command.Dir = dir
		command.Env = append(append(command.Environ(), build.Env...), "GOWORK=off")
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, output)
		}
		return binary, nil
	})
}

// writeModule copies the toy out from under internal, where no lock is a point,
// and puts padding before each of its functions.
func writeModule(dir, padding string) error {
	files := map[string]string{
		"go.mod":          "module github.com/schedshake/schedshake\ngo 1.25.0\nrequire k8s.io/klog/v2 v2.0.0\nreplace k8s.io/klog/v2 => ./toy/klog\n",
		"toy/klog/go.mod": "module k8s.io/klog/v2\ngo 1.25.0\n",
	}
	for pattern, to := range map[string]string{
		"*.go":                    "internal/locks",
		"testdata/toy/*.go":       "toy",
		"testdata/toy/klog/*.go":  "toy/klog",
		"testdata/toy/store/*.go": "toy/store",
	} {
		names, err := filepath.Glob(pattern)
		if err != nil {
			return err
		}
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			files[filepath.Join(to, filepath.Base(name))] = strings.ReplaceAll(string(text), "\n\nfunc ", "\n\n"+padding+"func ")
		}
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// run returns all that the toy prints, race reports included.
func (build toy) run(t *testing.T, args ...string) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	// Only a hang comes near this limit.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, binary, args...)
	command.Dir = scratch
	command.Env = append(command.Environ(), "GORACE=exitcode=0 atexit_sleep_ms=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("toy %q: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (build toy) expect(t *testing.T, want string, args ...string) {
	t.Helper()
	if got, want := build.run(t, args...), strings.TrimSpace(want); got != want {
		t.Errorf("toy %q printed:\n%s\nwant:\n%s", args, got, want)
	}
}
