package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/internal/worker"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"mock": mock, "stress": func() {
		if kind := os.Getenv("TOY"); kind != "" && worker.Summoned() {
			worker.Serve(search.NewSuite(newToy(kind)), nil)
		}
		main()
	}})
}

func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	goEnv := map[string]string{}
	output, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOFLAGS").Output()
	if err := errors.Join(err, json.Unmarshal(output, &goEnv)); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("ROOT", root)
			env.Setenv("GOPROXY", "off")
			env.Setenv("GOTOOLCHAIN", "local")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"await": awaitFile, "exits": exits, "repro": findRepro, "nowhere": nowhere, "same-results": sameResults, "stop-after": stopAfter,
		},
	})
}

// exits CODE PROGRAM ARG... runs a program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err, code := ts.Exec(args[1], args[2:]...), 0
	if failure := new(exec.ExitError); errors.As(err, &failure) {
		code, err = failure.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func summaryIn(ts *testscript.TestScript, dir string) report.Summary {
	summary, err := report.ReadSummary(ts.MkAbs(dir))
	ts.Check(err)
	return summary
}

// repro DIR RULE sets $REPRO to the repro of a run's finding, and $FOUND to its folder.
func findRepro(ts *testscript.TestScript, _ bool, args []string) {
	for _, f := range summaryIn(ts, args[0]).Findings {
		if f.Rule == args[1] {
			ts.Setenv("REPRO", filepath.Join(args[0], f.Repro))
			ts.Setenv("FOUND", filepath.Join(args[0], filepath.Dir(f.Repro)))
			return
		}
	}
	ts.Fatalf("%s has no finding of %s", args[0], args[1])
}

// nowhere TEXT DIR checks that no file under a folder holds a text.
func nowhere(ts *testscript.TestScript, _ bool, args []string) {
	files := 0
	ts.Check(filepath.WalkDir(ts.MkAbs(args[1]), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if files++; strings.Contains(ts.ReadFile(path), args[0]) {
			return fmt.Errorf("%s holds %q", path, args[0])
		}
		return nil
	}))
	if files == 0 {
		ts.Fatalf("%s is empty", args[1])
	}
}

// same-results DIR DIR checks that two runs counted and found the same.
func sameResults(ts *testscript.TestScript, _ bool, args []string) {
	describe := func(dir string) string {
		s := summaryIn(ts, dir)
		var findings []string
		for _, f := range s.Findings {
			findings = append(findings, fmt.Sprint(f.Signature, " ", f.Hits))
		}
		slices.Sort(findings)
		return fmt.Sprint(s.Scenarios, s.Steps, s.Binds, s.Evictions, s.NotChecked, s.Verdicts, findings)
	}
	if a, b := describe(args[0]), describe(args[1]); a != b {
		ts.Fatalf("the results differ:\n%s\n%s", a, b)
	}
}

// stop-after SIGNAL CODE ARG... runs stress on a toy, and sends the signal once a repro is on
// disk under out. It checks the exit code, and that every worker ends.
func stopAfter(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs("pids"), nil, 0o600))
	cmd := exec.Command("stress", args[2:]...)
	cmd.Dir, cmd.Env = ts.MkAbs("."), []string{"TOY=" + ts.Getenv("TOY"), "TMPDIR=" + ts.Getenv("TMPDIR")}
	ts.Check(cmd.Start())
	defer func() { _ = cmd.Process.Kill() }()
	awaitFile(ts, false, []string{"out/*/repro.yaml"})
	ts.Check(cmd.Process.Signal(map[string]syscall.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "KILL": syscall.SIGKILL}[args[0]]))
	if _ = cmd.Wait(); strconv.Itoa(cmd.ProcessState.ExitCode()) != args[1] {
		ts.Fatalf("stress ended with %v, want exit code %s", cmd.ProcessState, args[1])
	}
	pids := strings.Fields(ts.ReadFile("pids"))
	if len(pids) == 0 {
		ts.Fatalf("no worker ran")
	}
	for _, pid := range slices.Compact(pids) {
		number, _ := strconv.Atoi(pid)
		eventually(ts, "the end of worker "+pid, func() bool { return gone(number) })
	}
}

// await PATTERN waits for a file.
func awaitFile(ts *testscript.TestScript, _ bool, args []string) {
	eventually(ts, args[0], func() bool {
		found, _ := filepath.Glob(ts.MkAbs(args[0]))
		return len(found) > 0
	})
}

func eventually(ts *testscript.TestScript, what string, done func() bool) {
	for deadline := time.Now().Add(5 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("gave up waiting for %s", what)
		}
	}
}
