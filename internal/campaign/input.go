package campaign

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/format/dump"
	"github.com/schedshake/schedshake/internal/format/private"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// input remembers where the user's objects came from, since only the target's own
// build can tell whether their fields exist in its Kubernetes release.
type input struct {
	// doubts holds an error for each file with a field that we do not know.
	doubts []error
	// files maps each object to the file that holds it.
	files map[string]string
}

func badInput(format string, args ...any) error {
	return run.InputError{Cause: fmt.Errorf(format, args...)}
}

// accept returns the error of reading a file, unless the target must decide.
func (in *input) accept(err error, t Target) error {
	if errors.Is(err, scenariofile.ErrUnknownField) && t.Dir != "" {
		in.doubts = append(in.doubts, err)
		return nil
	}
	if err != nil {
		return run.InputError{Cause: err}
	}
	return nil
}

// manifests reads a starting state into a setup, and says what it took and left.
func (in *input) manifests(ctx context.Context, paths []string, t Target, setup *search.Setup, console *Console) error {
	if len(paths) == 0 {
		return nil
	}
	var state *dump.State
	loaded := make(chan error, 1)
	// Nothing interrupts a read of a terminal or a pipe.
	go func() {
		var err error
		state, err = dump.Load(paths, os.Stdin)
		loaded <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-loaded:
		if err != nil {
			return run.InputError{Cause: err}
		}
	}
	for _, doubt := range state.Doubts {
		if err := in.accept(doubt, t); err != nil {
			return err
		}
		if fault := new(strictyaml.Error); errors.As(doubt, &fault) {
			setup.Misspelt = append(setup.Misspelt, fault.UnknownField)
		}
	}
	console.note(strings.TrimSuffix("--from: "+state.Loaded()+"; "+state.Ignored(), "; "))
	maps.Copy(state.Files, in.files)
	in.files, setup.Start = state.Files, state.Objects
	for _, path := range paths {
		// A repro that refers to the file may be replayed from anywhere.
		if absolute, err := filepath.Abs(path); err == nil && path != "-" {
			path = absolute
		}
		setup.From = append(setup.From, path)
	}
	return nil
}

// startOf reads the files that a scenario file starts from into a setup.
func (in *input) startOf(ctx context.Context, path string, s scenario.Scenario, t Target, setup *search.Setup, console *Console) error {
	setup.WithoutOwnStart = !slices.Contains(s.From, private.FuzzTest)
	var paths []string
	for _, source := range s.From {
		switch {
		case source == private.FuzzTest:
		case source == "-":
			console.note(path + " starts from a dump that came on standard input, and reads it there again")
			fallthrough
		case filepath.IsAbs(source):
			paths = append(paths, source)
		default:
			paths = append(paths, filepath.Join(filepath.Dir(path), source))
		}
	}
	err := in.manifests(ctx, paths, t, setup, console)
	if errors.As(err, new(run.InputError)) {
		return badInput("%s: from: %w", path, err)
	}
	return err
}

func (in *input) scenario(path string, t Target) (s scenario.Scenario, err error) {
	data, err := strictyaml.ReadFile(path)
	if err == nil {
		s, err = scenariofile.Parse(path, data)
	}
	in.files = map[string]string{}
	for _, m := range s.Start {
		in.files[m.Ref().String()] = path
	}
	return s, in.accept(err, t)
}

// explain puts the file, and the line if we have it, on the target's refusal.
func (in *input) explain(err error) error {
	if !errors.As(err, new(run.InputError)) {
		return err
	}
	for _, doubt := range in.doubts {
		var fault *strictyaml.Error
		if errors.As(doubt, &fault) && strings.Contains(err.Error(), fault.UnknownField+`"`) {
			return run.InputError{Cause: doubt}
		}
	}
	object, _, _ := strings.Cut(err.Error(), ": ")
	if path := in.files[object]; path != "" {
		return badInput("%s: %w", path, err)
	}
	return err
}

// knownFiles reads the files that --known names.
func knownFiles(paths []string) (all known.List, err error) {
	for _, path := range paths {
		if path == "" || path == "none" {
			continue
		}
		list, err := known.Load(path)
		if err != nil {
			return nil, run.InputError{Cause: err}
		}
		all = append(all, list...)
	}
	return all, nil
}
