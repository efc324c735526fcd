package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/search"
)

// Rerun holds the options of `stress replay` and `stress shrink`.
type Rerun struct {
	Common
	File string
	// Count is how often to run the scenario, or 0 for the default.
	Count int
	// Out is where Shrink writes, or empty for a name beside File.
	Out string
}

// replay runs the file and passes on the findings that fail the command: the file's
// own, known or not, and any other that is not known.
func (o Rerun) replay(ctx context.Context, console *Console, then func(*running, []finding.Repro) error) error {
	var in input
	s, err := in.scenario(o.File, o.Target)
	if err != nil {
		return err
	}
	o.adopt(&s, console)
	var setup search.Setup
	if err := in.startOf(ctx, o.File, s, o.Target, &setup, console); err != nil {
		return err
	}
	r, err := o.start(ctx, console, setup, 1)
	if err != nil {
		return in.explain(err)
	}
	defer r.close()
	replay, err := r.investigator(0).Replay(ctx, s, o.Count)
	if err != nil {
		return in.explain(err)
	}
	filed := signature.Parse(s.Finding)
	failing := slices.DeleteFunc(replay.Repros, func(repro finding.Repro) bool {
		excused := s.Finding != "" && !filed.Covers(repro.Signature) && repro.Excuse != nil
		if excused {
			console.note("also met a known finding: " + repro.Identity().String())
		}
		return excused
	})
	if own := slices.IndexFunc(failing, func(repro finding.Repro) bool { return filed.Covers(repro.Signature) }); own > 0 {
		failing[0], failing[own] = failing[own], failing[0]
	}
	console.print(effects(s, replay))
	for _, line := range replay.Stats.UnservedLines() {
		console.print(report.Printable(line) + "\n")
	}
	if len(failing) > 0 {
		return then(r, failing)
	}
	unchecked := slices.DeleteFunc(slices.Clone(o.Only), replay.Stats.Checked)
	verdicts := report.Summary{Setup: &report.Setup{Required: o.Only}, NotChecked: unchecked}
	if reason := cmp.Or(r.unprovable(s, nil), replay.Unproven, verdicts.Unchecked()); reason != "" {
		return errors.New("this replay proved nothing: " + reason)
	}
	if r.isBinary() && replay.Stats.Counts["binds"] == 0 {
		if err := r.checkSchedules(ctx); err != nil {
			return err
		}
	}
	for _, line := range replay.Outcomes {
		console.print(report.Printable(line) + "\n")
	}
	console.print(fmt.Sprintf("PASS: no finding in %d runs, with %d binds and %d evictions in all\n", replay.Judged, replay.Stats.Counts["binds"], replay.Stats.Counts["evictions"]))
	proof := report.Confidence(replay.Judged, "runs")
	if replay.Courses == 1 {
		proof = "every run took the same course, so this proves only that course"
	}
	nearby := append([]string{"stress", "run", "--around", o.File}, r.arguments(o.Race)...)
	console.print(report.Printable(proof) + "\n" + report.Printable("to see whether the window closed or only moved: "+report.ShellLine(nearby)) + "\n")
	return nil
}

// maxEffects is as many steps as are worth a line each. Of more, only the idle ones get one.
const maxEffects = 60

// effects says what each step did.
func effects(s scenario.Scenario, replay finding.Replay) string {
	if replay.Whole == 0 {
		return ""
	}
	var out strings.Builder
	for i, step := range s.Steps {
		effect := "took effect"
		if step.Pause != nil || step.Fail != nil || step.Lag != nil {
			effect = "fired"
		}
		switch n := replay.Effective[i]; {
		case n == 0:
			effect = "did nothing: " + cmp.Or(replay.Idle[i], "the process ended first")
		case n < replay.Whole:
			effect += fmt.Sprintf(" in %d of %d runs", n, replay.Whole)
		case len(s.Steps) > maxEffects:
			continue
		}
		fmt.Fprintln(&out, report.Printable(fmt.Sprintf("step %d (%s) %s", len(s.Start)+i+1, step, effect)))
	}
	return out.String()
}

// Replay runs a scenario file and reports what it breaks.
func Replay(ctx context.Context, o Rerun, console *Console) error {
	return o.replay(ctx, console, func(r *running, failing []finding.Repro) error {
		for _, repro := range failing {
			console.print(report.Text(repro, ""))
		}
		return ErrFound
	})
}

// Shrink minimizes a scenario file's finding, and saves the result in a new file.
func Shrink(ctx context.Context, o Rerun, console *Console) error {
	if _, err := o.newFile(); err != nil {
		return err
	}
	return o.replay(ctx, console, func(r *running, failing []finding.Repro) error {
		phase := console.phase("shrinking", nil)
		repro, err := r.investigator(0).Minimize(ctx, failing[0])
		phase.end()
		if err != nil {
			return err
		}
		if repro.Unshrunk() {
			return cmp.Or(ctx.Err(), errors.New("shrinking did not reach its end, so the result would hold more of the starting state than the finding needs"))
		}
		// The name may have been taken in the meantime.
		path, err := o.newFile()
		if err == nil {
			err = corpus.Save(path, repro.Scenario)
		}
		if err != nil {
			return err
		}
		console.print(report.Text(repro, r.replayCommand(path, repro, false)))
		return ErrFound
	})
}

// newFile returns the path for a shrunk repro, where there is no file yet and one can be made.
func (o Rerun) newFile() (string, error) {
	exists := func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	}
	if exists(o.Out) {
		return "", badInput("--out: %s exists already", o.Out)
	}
	stem := strings.TrimSuffix(o.File, filepath.Ext(o.File))
	path := cmp.Or(o.Out, stem+".min.yaml")
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s.min-%d.yaml", stem, n)
	}
	dir := filepath.Dir(path)
	for !exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	if err := report.CheckWritable(dir); err != nil {
		return "", badInput("--out: %w", err)
	}
	return path, nil
}
