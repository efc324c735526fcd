package campaign

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/build"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/output/export"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// Formats lists what Export can write.
var Formats = []string{"go", "kubectl", "html", "markdown"}

// traceTries is how many runs a flaky finding gets to show in a trace.
const traceTries = 20

// Export prints a scenario file in one of the Formats.
func Export(ctx context.Context, o Rerun, format string, console *Console) error {
	var in input
	// Without a PACKAGE the file may still be one of a later Kubernetes, with its trace.
	s, err := in.scenario(o.File, Target{Package: build.Package{Dir: "."}})
	if err != nil {
		return err
	}
	if len(s.From) > 0 {
		return badInput("%s refers to a starting state that an export would give away: run stress shrink on it first", o.File)
	}
	o.adopt(&s, console)
	var text []byte
	if format == "go" {
		text, err = o.goTest(s, console)
	} else {
		text, err = o.fromTrace(ctx, s, format, console)
	}
	if err != nil {
		return in.explain(err)
	}
	_, err = console.Out.Write(text)
	return err
}

func (o Rerun) goTest(s scenario.Scenario, console *Console) ([]byte, error) {
	setup, err := export.StockSetup(s.Target)
	if o.Dir != "" {
		setup, err = export.SetupOf(o.Dir, o.Fuzz)
	} else if o.isBinary() && s.NeedsLocks {
		err = fmt.Errorf("%s pauses at a lock, which takes a PACKAGE", o.File)
	} else if o.isBinary() {
		setup, err = export.BinarySetup(o.Binary.PublicArguments()), nil
		console.warn("the test runs `stress replay`, which must be on the PATH")
	}
	if err != nil {
		return nil, badInput("%w", err)
	}
	if s.NeedsLocks {
		console.warn("this repro pauses at a lock, so the test is exact only where `stress` is on the PATH")
	}
	return export.Go(s, setup)
}

func (o Rerun) fromTrace(ctx context.Context, s scenario.Scenario, format string, console *Console) ([]byte, error) {
	trace, err := o.trace(ctx, s, console)
	if err != nil {
		return nil, err
	}
	if trace.Finding == nil && format != "html" {
		return nil, fmt.Errorf("%s does not show its finding on %s, so there is no bug to export", o.File, trace.Target)
	}
	switch format {
	case "html":
		return export.HTML(s, trace)
	case "markdown":
		return export.Markdown(s, trace)
	}
	for _, caveat := range export.Caveats(s, trace) {
		console.warn(caveat)
	}
	return export.Kubectl(s, trace)
}

// trace runs the scenario, unless no target is named and the run that found it has left
// a trace beside it.
func (o Rerun) trace(ctx context.Context, s scenario.Scenario, console *Console) (saved evidence.Trace, err error) {
	if o.Dir == "" && !o.isBinary() {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(o.File), export.TraceFile))
		if err == nil && json.Unmarshal(data, &saved) == nil && saved.Scenario == evidence.Digest(s) && saved.Finding != nil {
			return saved, nil
		}
	}
	r, err := o.start(ctx, console, search.Setup{}, 1)
	if err != nil {
		return saved, err
	}
	defer r.close()
	if s.Target != "" && s.Target != r.hello.Info.Name {
		return saved, badInput("%s is for %s, but this is %s: name the PACKAGE or BINARY that it was found with", o.File, s.Target, r.hello.Info.Name)
	}
	if s.Finding == "" {
		// A file that was written by hand is about its new finding, if it has one.
		result, err := r.workers[0].Run(ctx, s, run.AsGiven)
		if err != nil {
			return saved, err
		}
		for _, f := range slices.Backward(result.Findings) {
			if hit, err := r.investigator(0).Excuse(ctx, finding.New(f, s, r.hello.Info)); err != nil {
				return saved, err
			} else if hit.Excuse == nil {
				s.Finding = f.Signature
			}
		}
	}
	return r.workers[0].Trace(ctx, s, traceTries)
}
