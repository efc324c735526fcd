package campaign

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/dump"
	"github.com/schedshake/schedshake/internal/known"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/scenariofile"
	"github.com/schedshake/schedshake/internal/strictyaml"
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
	if errors.Is(err, scenariofile.ErrUnknownField) && t.Package != "" {
		in.doubts = append(in.doubts, err)
		return nil
	}
	if err != nil {
		return run.InputError{Cause: err}
	}
	return nil
}

// manifests reads a starting state, and says what it took and left.
func (in *input) manifests(paths []string, t Target, console *Console) ([]scenario.Manifest, error) {
	state, err := dump.Load(paths, os.Stdin)
	if err != nil {
		return nil, run.InputError{Cause: err}
	}
	for _, doubt := range state.Doubts {
		if err := in.accept(doubt, t); err != nil {
			return nil, err
		}
	}
	if in.files = state.Files; len(paths) > 0 {
		console.note(strings.TrimSuffix("--from: "+state.Loaded()+"; "+state.Ignored(), "; "))
	}
	return state.Objects, nil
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

// knownFile reads the --known flag's file, if it names one.
func knownFile(flag string) (known.List, error) {
	if flag == "" || flag == "none" {
		return nil, nil
	}
	list, err := known.Load(flag)
	if err != nil {
		return nil, run.InputError{Cause: err}
	}
	return list, nil
}
