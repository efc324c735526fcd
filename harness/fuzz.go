package harness

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
)

// Fuzz makes a fuzz test of a scheduler.
//
// Under plain `go test` it runs a few fixed scenarios, and replays the files in
// testdata/schedshake/<name of the test>. Under `go test -fuzz` it searches, and saves
// a minimized repro of a failure in that folder. Under `stress` it serves scenarios and
// does not return.
func Fuzz(f *testing.F, scheduler target.Target, options ...Option) {
	f.Helper()
	options = append(slices.Clone(options), withoutGens)
	if worker.Summoned() {
		s, err := configure(scheduler, options)
		if err != nil {
			worker.Serve(nil, err)
		}
		worker.Serve(s.Suite, nil)
	}
	z := &fuzzTest{engine: newEngine(f, scheduler, options), name: f.Name()}
	z.addInputs(f)
	switch {
	case flagIsSet("test.fuzzworker"):
		f.Fuzz(z.inFuzzWorker(f))
	case flagIsSet("test.fuzz") && !z.isSeedPass():
		z.coordinate(f)
	default:
		z.runInputs(f)
	}
}

func flagIsSet(name string) bool {
	f := flag.Lookup(name)
	return f != nil && f.Value.String() != f.DefValue
}

// fuzzTest is one call of Fuzz.
type fuzzTest struct {
	*engine
	name         string
	seeds, saved []corpus.Entry
	// damaged holds the error of each saved file that cannot be read, by its path.
	damaged map[string]error
	inputs  [][]byte
}

// fileMark starts an input that names a scenario file. As inputs, files are subtests
// that pass, fail and skip on their own.
const fileMark = "file:"

// generatedInputs is enough to reach a plugin, and takes a fraction of a second.
// They run in the test's own process, so firstSeed is one from which no built-in target meets a fatal bug.
const generatedInputs, firstSeed = 24, 24

func (z *fuzzTest) savedDir() string { return filepath.Join("testdata", "schedshake", z.name) }

func (z *fuzzTest) addInputs(f *testing.F) {
	f.Helper()
	paths, err := scenariofile.InFolder(z.savedDir())
	if err == nil {
		z.seeds, err = corpus.Seeds()
	}
	if err != nil {
		f.Fatal(err)
	}
	z.damaged = map[string]error{}
	for _, path := range paths {
		s, err := corpus.Load(path)
		if z.saved = append(z.saved, corpus.Entry{Name: path, Scenario: s}); err != nil {
			z.damaged[path] = err
		}
	}
	for _, entry := range slices.Concat(z.saved, z.seeds) {
		z.inputs = append(z.inputs, []byte(fileMark+entry.Name))
	}
	for seed := range uint64(generatedInputs) {
		z.inputs = append(z.inputs, generate.Bytes(firstSeed+seed, 8+int(seed)))
	}
	for _, input := range z.inputs {
		f.Add(input)
	}
}

func named(entries []corpus.Entry, input []byte) *corpus.Entry {
	for i := range entries {
		if name, ok := bytes.CutPrefix(input, []byte(fileMark)); ok && string(name) == entries[i].Name {
			return &entries[i]
		}
	}
	return nil
}

func (z *fuzzTest) scenario(input []byte) scenario.Scenario {
	if entry := cmp.Or(named(z.saved, input), named(z.seeds, input)); entry != nil {
		// One that cannot be resolved fails where it is replayed.
		whole, _ := z.Resolve(entry.Scenario)
		return whole
	}
	return generate.FromBytes(z.Generate, input)
}

func (z *fuzzTest) runInputs(f *testing.F) {
	ran, reported := 0, map[string]bool{}
	f.Fuzz(func(t *testing.T, input []byte) {
		ran++
		if entry := named(z.saved, input); entry != nil {
			if err := z.damaged[entry.Name]; err != nil {
				t.Fatal(err)
			}
			z.replay(t, entry.Name, entry.Scenario, "--fuzz", z.name)
			return
		}
		s := z.scenario(input)
		for _, violation := range z.run(t, s) {
			if reported[violation.Signature] {
				t.Errorf("again: %s", violation.Signature)
			} else {
				reported[violation.Signature] = true
				z.investigate(t, s, &violation, "")
			}
		}
	})
	// A -run pattern may have chosen only some.
	if ran >= len(z.inputs) {
		z.requireEvidence(f)
	}
}

// reruns is how often a failure gets to show again in a child process.
const reruns = 20

// investigate shrinks and reports a scenario's failure in child processes, which can
// crash, and can see the same race twice. It reports whether there was one: seen is what
// the first run found, if that is known.
func (z *fuzzTest) investigate(tb testing.TB, s scenario.Scenario, seen *judge.Finding, dir string) bool {
	tb.Helper()
	path, err := os.Executable()
	if err != nil {
		tb.Fatal(err)
	}
	child := &worker.Client{Command: worker.Command{Path: path, Args: []string{"-test.run=^" + z.name + "$"}}}
	defer child.Close()
	in := z.investigator()
	in.Runner, s = child, z.Refer(s)
	for range reruns {
		result, err := child.Run(context.Background(), s, run.AsGiven)
		if err != nil {
			tb.Errorf("running the scenario again: %v", err)
			break
		}
		findings := z.fresh(tb, in, s, slices.Clone(result.Findings))
		if seen != nil && !result.Has(seen.Signature) {
			// Only a child can read the race detector's report, and so name the race.
			findings = slices.DeleteFunc(findings, func(f judge.Finding) bool { return f.Rule != seen.Rule })
		} else if seen != nil {
			findings = []judge.Finding{*seen}
		}
		if len(findings) > 0 {
			seen = &findings[0]
			break
		}
	}
	if seen != nil {
		shrinkAndReport(tb, in, finding.New(*seen, s, z.hello.Info), dir, "--fuzz", z.name)
	}
	return seen != nil
}
