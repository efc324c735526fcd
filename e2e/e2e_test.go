// Package e2e tests what stress exports against the programs that read it: a browser, a
// Kubernetes control plane, the Go toolchain and actionlint. It is a module of its own so
// that users inherit none of its dependencies.
//
// A test whose programs are not on the PATH skips, unless SCHEDSHAKE_E2E=required.
package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// root is the repository, in which every command runs.
const root = ".."

var stress string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "schedshake-e2e-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	stress = filepath.Join(dir, "stress")
	if output, err := exec.Command("go", "-C", root, "build", "-o", stress, "./cmd/stress").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	// The findings of these tests are not the outcome of the CI run that runs them.
	_, _ = os.Unsetenv("ARTIFACTS"), os.Unsetenv("GITHUB_STEP_SUMMARY")
	m.Run()
}

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("SCHEDSHAKE_E2E") == "required" {
			t.Fatal(err)
		} else if err != nil {
			t.Skipf("this test needs %s on the PATH", program)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run returns the standard output of a command, which must end with the exit code.
func run(t *testing.T, code int, command ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = root, &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		check(t, err)
	}
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("%q: %v, want %d\n%s%s", command, cmd.ProcessState, code, &stdout, &stderr)
	}
	return stdout.String()
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, path))
	check(t, err)
	return string(data)
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
