// Package campaign carries out the commands of stress: it builds the target, keeps
// its workers going, and saves and prints what they find.
package campaign

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/known"
	"github.com/schedshake/schedshake/internal/triage"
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
	// Known is a file, "none" or empty.
	Known      string
	Only, Skip []string
	// RaceAsNeeded builds with the race detector if a scenario file needs it.
	RaceAsNeeded bool
}

// adopt makes the options and a scenario file agree. The command line wins.
func (o *Common) adopt(s *scenario.Scenario) {
	if o.Defects != nil {
		s.Defects = o.Defects
	}
	if o.FeatureGates != nil {
		s.FeatureGates = o.FeatureGates
	}
	o.Defects, o.FeatureGates, o.Race = s.Defects, s.FeatureGates, o.Race || o.RaceAsNeeded && s.NeedsRace
}

// rig is a built target with its first worker running.
type rig struct {
	Common
	binary
	console *Console
	hello   worker.Hello
	known   known.List
	workers []*worker.Client
}

func (o Common) start(ctx context.Context, console *Console, setup worker.Setup, workers int) (_ *rig, err error) {
	r := &rig{Common: o, console: console}
	if r.known, err = knownFile(o.Known); err != nil {
		return nil, err
	}
	if r.binary, err = o.build(ctx, console); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			r.close()
		}
	}()
	setup.Settings, setup.Only, setup.Skip = target.Settings{Defects: o.Defects, FeatureGates: o.FeatureGates}, o.Only, o.Skip
	for range workers {
		r.workers = append(r.workers, &worker.Client{Command: r.Command, Setup: setup})
	}
	if r.hello, err = r.workers[0].Hello(ctx); err != nil {
		return nil, err
	}
	if len(r.hello.Checked) == 0 {
		return nil, badInput("--rule and --skip-rule leave no rule to check")
	}
	for _, warning := range r.hello.Info.Warnings {
		console.warn(warning)
	}
	if o.Known == "none" {
		return r, nil
	}
	for i, path := range r.hello.KnownFiles {
		if !filepath.IsAbs(path) {
			r.hello.KnownFiles[i] = filepath.Join(r.Dir, path)
		}
	}
	own, err := r.hello.Known()
	r.known = slices.Concat(r.known.For(r.hello.Info.Version), own)
	return r, err
}

func (r *rig) close() {
	for _, w := range r.workers {
		w.Close()
	}
	r.remove()
}

func (r *rig) investigator(w *worker.Client) triage.Investigator {
	return triage.Investigator{Info: r.hello.Info, Run: w.Run}
}

func (r *rig) replayCommand(path string, repro triage.Repro) []string {
	return append([]string{"stress", "replay", path}, r.arguments(repro.Scenario.NeedsRace)...)
}

// Describe returns what a target offers.
func Describe(ctx context.Context, o Common, console *Console) (worker.Hello, error) {
	r, err := o.start(ctx, console, worker.Setup{}, 1)
	if err != nil {
		return worker.Hello{}, err
	}
	defer r.close()
	return r.hello, nil
}
