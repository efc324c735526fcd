package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// Under `go test -fuzz`, Go's coordinator discards what its workers print and kills an
// input after ten seconds. So a worker only notes in a shared folder what it runs and
// what failed, and the coordinator shrinks and reports once the fuzzer has stopped.

const (
	exchangeVariable = "SCHEDSHAKE_FUZZ_EXCHANGE"
	failureFile      = "failure.json"
)

type failure struct {
	Input   []byte
	Finding judge.Finding
}

// isSeedPass reports whether -fuzz chose another function, so that this one only runs
// its inputs. Package testing tells that by nothing but who calls.
func (z *fuzzTest) isSeedPass() bool {
	// The function runs on a goroutine whose creator the stack names.
	stack := make([]byte, 64<<10)
	return !strings.Contains(string(stack[:runtime.Stack(stack, false)]), "created by testing.runFuzzing")
}

func (z *fuzzTest) coordinate(f *testing.F) {
	exchange := f.TempDir()
	f.Setenv(exchangeVariable, exchange)
	for name, value := range run.RaceEnvironment(filepath.Join(exchange, "race")) {
		f.Setenv(name, value)
	}
	defer func() {
		if f.Failed() {
			z.reportFailure(f, exchange)
			return
		}
		// The workers' counts are out of reach, and the fixed inputs tell as much.
		for _, input := range z.inputs {
			z.run(f, z.scenario(input))
		}
		z.requireEvidence(f)
	}()
	f.Fuzz(func(*testing.T, []byte) {})
}

func (z *fuzzTest) inFuzzWorker(f *testing.F) func(*testing.T, []byte) {
	exchange := os.Getenv(exchangeVariable)
	own := filepath.Join(exchange, strconv.Itoa(os.Getpid()))
	running, errRunning := os.Create(own + ".input")
	crash, errCrash := os.Create(own + ".crash")
	if err := errors.Join(errRunning, errCrash); err != nil {
		f.Fatal(err)
	}
	if err := debug.SetCrashOutput(crash, debug.CrashOptions{}); err != nil {
		f.Fatal(err)
	}
	return func(t *testing.T, input []byte) {
		// Go's minimizer would try hundreds of shorter inputs. Ours does that better.
		if first, err := readFailure(exchange); err == nil {
			if bytes.Equal(input, first.Input) {
				t.Fatal(first.Finding.Signature)
			}
			return
		}
		// The first byte tells an empty input from none.
		if _, err := running.WriteAt(append([]byte{1}, input...), 0); err != nil {
			t.Fatal(err)
		}
		findings := z.run(t, z.scenario(input))
		if err := running.Truncate(0); err != nil {
			t.Fatal(err)
		}
		if len(findings) > 0 {
			// This file outlives a test that is killed.
			public := finding.Repro{Finding: findings[0], Scenario: z.Refer(z.scenario(input))}.Public()
			data, err := json.Marshal(failure{input, public.Finding})
			if err = errors.Join(err, atomicfile.Write(filepath.Join(exchange, failureFile), data)); err != nil {
				t.Error(err)
			}
			t.Fatal(findings[0].Signature)
		}
	}
}

func readFailure(exchange string) (found failure, err error) {
	data, err := os.ReadFile(filepath.Join(exchange, failureFile))
	if err == nil {
		err = json.Unmarshal(data, &found)
	}
	return found, err
}

func (z *fuzzTest) reportFailure(f *testing.F, exchange string) {
	if found, err := readFailure(exchange); err == nil {
		z.investigate(f, z.scenario(found.Input), &found.Finding, z.savedDir())
		return
	}
	// A worker died. Others were stopped in the middle of an input too.
	files, _ := os.ReadDir(exchange)
	for _, file := range files {
		own, ok := strings.CutSuffix(filepath.Join(exchange, file.Name()), ".input")
		input, _ := os.ReadFile(own + ".input")
		if !ok || len(input) == 0 {
			continue
		}
		var seen *judge.Finding
		if text, _ := os.ReadFile(own + ".crash"); len(text) > 0 {
			if findings := run.JudgeDeath(&history.History{Crash: string(text)}, judge.All()).Findings; len(findings) > 0 {
				seen = &findings[0]
			}
		}
		if z.investigate(f, z.scenario(input[1:]), seen, z.savedDir()) {
			return
		}
	}
}
