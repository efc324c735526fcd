package stacks_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/schedshake/schedshake/internal/judge/stacks"
)

// The reports come from the Go in use, so a change of their format shows here.
func TestRealReports(t *testing.T) {
	program := filepath.Join(t.TempDir(), "faulty")
	if output, err := exec.Command("go", "build", "-race", "-o", program, "./testdata/faulty").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	report := func(fault string) string {
		cmd := exec.Command(program, fault)
		cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
		output, _ := cmd.CombinedOutput() // It is meant to fail.
		return string(output)
	}
	for fault, want := range map[string]stacks.Crash{
		"panic":     {Cause: "panic: assignment to entry in nil map", Kind: "panic", Function: "main.(*box).put"},
		"repanic":   {Cause: "panic: assignment to entry in nil map", Kind: "panic", Function: "main.(*box).put"},
		"recursion": {Cause: "fatal error: stack overflow", Kind: "stack overflow", Function: "main.ping"},
		"unlock":    {Cause: "fatal error: sync: unlock of unlocked mutex", Kind: "sync: unlock of unlocked mutex", Function: "main.main"},
	} {
		if got := stacks.ParseCrash(report(fault)); got != want {
			t.Errorf("%s: got %+v, want %+v", fault, got, want)
		}
	}
	races := stacks.SplitRaces(report("race"))
	if len(races) == 0 || !slices.Equal(stacks.RacingFunctions(races[0]), []string{"main.(*box).put", "main.(*box).size"}) {
		t.Errorf("races: %q", races)
	}
}

func TestAnExitIsNamedByItsLastError(t *testing.T) {
	const header = "E0101 10:00:00.000000      12 cache.go:41] "
	for output, want := range map[string]string{
		header + `"Cache is broken" pod="default/p1"`:                              `exit after "Cache is broken"`,
		header + "pod default/p1 is lost":                                          "exit after an error in cache.go",
		header + `"Binding failed"` + "\nbye":                                      "exit",
		"2026-01-01T10:00:00Z\tFATAL\tshim\tmain.go:7\tno config\t{}\nmain.main\n": `exit after "no config"`,
	} {
		if got := stacks.ParseCrash("exit 1\n\n" + output).Kind; got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}

func TestShort(t *testing.T) {
	for name, want := range map[string]string{
		"k8s.io/x/queue.(*Queue).Run.func1.2":                  "queue.(*Queue).Run",
		"example.com/a.(*Heap[go.shape.*example.com/b.T]).Pop": "a.(*Heap).Pop",
		"main.run.gowrap1":                                     "main.run",
		"example.com/a.T.Less-fm":                              "a.T.Less",
	} {
		if got := stacks.Short(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func FuzzParseCrash(f *testing.F) {
	f.Add("panic: x\n\ngoroutine 1 [running, synctest bubble 2]:\nmain.f(...)\n\t/f.go:1\n")
	f.Add("WARNING: DATA RACE\nRead at 0x1 by main goroutine:\n  ()\n")
	f.Add("CACHE *v1.Pod[0] ALTERED!\n(*v1.Pod)(0x1)({ (*v1.Pod)(0x2)({\n Spec: (a)        é\n")
	f.Add("")
	f.Fuzz(func(t *testing.T, text string) {
		stacks.RacingFunctions(text)
		stacks.ParseAlterations(text)
		if crash := stacks.ParseCrash(text); crash.Kind == "" {
			t.Errorf("no kind for %q", text)
		}
	})
}
