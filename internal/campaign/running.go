// Package campaign carries out the commands of stress: it builds the target, keeps
// its workers going, and saves and prints what they find.
package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/build"
	"github.com/schedshake/schedshake/internal/dialect"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/internal/worker"
)

// ErrFound says that a command worked, and found something that fails it.
var ErrFound = errors.New("a rule was broken")

// Common holds the options of every command that runs scenarios.
type Common struct {
	Target
	// Defects and FeatureGates are nil unless given.
	Defects      []string
	FeatureGates map[string]bool
	// Known holds files. "none" drops the lists of the target and of its fuzz test.
	Known      []string
	Only, Skip []string
	// RaceAsNeeded builds with the race detector if a scenario file needs it.
	RaceAsNeeded bool
}

// adopt makes the options and a scenario file agree. The command line wins.
func (o *Common) adopt(s *scenario.Scenario, console *Console) {
	if o.Defects != nil {
		s.Defects = o.Defects
	}
	if o.FeatureGates != nil {
		s.FeatureGates = o.FeatureGates
	}
	if o.isBinary() {
		if len(s.FeatureGates) > 0 {
			console.warn("the scenario has feature gates, which a BINARY takes only from its own arguments")
		}
		if s.FeatureGates = nil; o.Binary.Dialect == "" && slices.Contains(dialect.Names(), s.Target) {
			o.Binary.Dialect = s.Target
		}
	}
	o.Defects, o.FeatureGates, o.Race = s.Defects, s.FeatureGates, o.Race || o.RaceAsNeeded && s.NeedsRace
}

// running is a built target with its first worker running.
type running struct {
	Common
	built   build.Worker
	console *Console
	hello   search.Description
	known   *finding.Known
	// usersKnown is the part of known that is not built into the target.
	usersKnown known.List
	workers    []*worker.Client
	// sought is a finding that nothing excuses, if any.
	sought signature.Signature
	// baseline is the other build, if there is one. It has as many workers.
	baseline *running
	// cleanUp, if set, is called at the end.
	cleanUp func()
}

func (o Common) start(ctx context.Context, console *Console, setup search.Setup, workers int) (_ *running, err error) {
	r := &running{Common: o, console: console}
	listed, err := knownFiles(o.Known)
	if err != nil {
		return nil, err
	}
	if r.built, err = o.build(ctx, console); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			r.close()
		}
	}()
	setup.Settings, setup.Only, setup.Skip = target.Settings{Defects: o.Defects, FeatureGates: o.FeatureGates}, o.Only, o.Skip
	for range workers {
		r.workers = append(r.workers, &worker.Client{Command: r.built.Command, Setup: setup})
	}
	if r.hello, err = r.workers[0].Hello(ctx); err != nil {
		return nil, err
	}
	if len(r.hello.Checked) == 0 && o.isBinary() {
		return nil, badInput("--rule and --skip-rule leave no rule that can be checked on this BINARY")
	} else if len(r.hello.Checked) == 0 {
		return nil, badInput("--rule and --skip-rule leave no rule to check")
	}
	for _, warning := range r.hello.Info.Warnings {
		console.warn(warning)
	}
	if slices.Contains(o.Known, "none") {
		r.hello.KnownFiles, r.hello.NoBuiltinKnown = nil, true
	}
	for i, path := range r.hello.KnownFiles {
		if !filepath.IsAbs(path) {
			r.hello.KnownFiles[i] = filepath.Join(r.built.Dir, path)
		}
	}
	given, withoutBuiltin := listed.For(r.hello.Info.Version), r.hello
	for _, entry := range listed {
		if len(known.List{entry}.For(r.hello.Info.Version)) == 0 {
			console.note(fmt.Sprintf("stale known entry, whose versions (%s) leave out this one: %s", entry.Versions, entry))
		}
	}
	withoutBuiltin.NoBuiltinKnown = true
	tests, errTests := withoutBuiltin.Known()
	all, errAll := r.hello.Known()
	r.known, r.usersKnown = &finding.Known{List: slices.Concat(given, all)}, slices.Concat(given, tests)
	return r, cmp.Or(errTests, errAll)
}

// unprovable says why no run with this build can show a repro's finding, or returns "".
func (r *running) unprovable(s scenario.Scenario, notChecked []string) string {
	rule, _, _ := strings.Cut(s.Finding, ": ")
	if reason := r.hello.Build().Lacks(s, r.hello.Info); reason != "" || rule == "" {
		return reason
	}
	if !slices.Contains(r.hello.Checked, rule) || slices.Contains(notChecked, rule) {
		return "the rule " + rule + " was not checked"
	}
	return ""
}

func (r *running) close() {
	for _, w := range r.workers {
		w.Close()
	}
	if r.built.Remove(); r.cleanUp != nil {
		r.cleanUp()
	}
}

// investigator returns that of one worker.
func (r *running) investigator(w int) finding.Investigator {
	of := func(r *running) finding.Investigator {
		return finding.Investigator{Runner: r.workers[w], Info: r.hello.Info, Build: r.hello.Build(), Known: r.known, Sought: r.sought, Slowdown: r.slowdown()}
	}
	in := of(r)
	if r.baseline != nil {
		in.Baseline = ptr.To(of(r.baseline))
	}
	return in
}

// replayCommand returns a line for a shell. In one that goes into a file, variables stand for a
// binary's private arguments.
func (r *running) replayCommand(path string, repro finding.Repro, forFile bool) string {
	line := report.ShellLine([]string{"stress", "replay", path})
	if !forFile || !r.isBinary() {
		return strings.TrimSpace(line + " " + report.ShellLine(r.arguments(repro.Scenario.NeedsRace)))
	}
	for _, argument := range r.Binary.PublicArguments() {
		// Neither a flag's name nor that of a variable needs quotes.
		if argument.Variable != "" {
			line += " " + argument.Text + `"$` + argument.Variable + `"`
		} else {
			line += " " + report.ShellLine([]string{argument.Text})
		}
	}
	return line
}

// Describe returns what a target offers.
func Describe(ctx context.Context, o Common, console *Console) (search.Description, error) {
	r, err := o.start(ctx, console, search.Setup{}, 1)
	if err != nil {
		return search.Description{}, err
	}
	defer r.close()
	return r.hello, nil
}
