// Package build compiles a user's PACKAGE into a worker.
package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/locks/overlay"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/scaffold"
	"github.com/schedshake/schedshake/internal/worker"
)

// Package says what to build, and how.
type Package struct {
	// Dir is a folder with a fuzz test.
	Dir         string
	Race, Locks bool
	// Fuzz names the fuzz function, if the package has several.
	Fuzz    string
	Modfile string
	// MayEditModfile says that it is a copy of ours.
	MayEditModfile bool
	// Keep is a file in which the build stays. While its list of sources lies beside it, it is used as it is.
	Keep string
}

// Worker is a built target.
type Worker struct {
	worker.Command
	// NoLocks says why lock control was wanted and could not be had.
	NoLocks string
	// Sources holds, by import path, the packages of the code under test.
	Sources map[string]Source
	scratch string
}

// Remove deletes what was built.
func (b Worker) Remove() {
	if b.scratch != "" {
		_ = os.RemoveAll(b.scratch)
	}
}

func badInput(format string, args ...any) error {
	return run.InputError{Cause: fmt.Errorf(format, args...)}
}

// Build compiles the package's tests, and picks its fuzz function.
func (t Package) Build(ctx context.Context) (b Worker, err error) {
	if b.Dir, err = filepath.Abs(t.Dir); err != nil {
		return b, err
	}
	if info, err := os.Stat(b.Dir); err != nil || !info.IsDir() {
		return b, badInput("%s is not a directory: a PACKAGE is the folder of a fuzz test", t.Dir)
	}
	if _, err := exec.LookPath("go"); err != nil {
		return b, fmt.Errorf("building %s needs a Go toolchain: %w", t.Dir, err)
	}
	if b.scratch, err = os.MkdirTemp("", "schedshake-build-"); err != nil {
		return b, err
	}
	defer func() {
		if err != nil {
			b.Remove()
		}
	}()
	b.Path = filepath.Join(b.scratch, "worker.test")
	if t.Keep == "" {
		err = t.buildAnew(ctx, &b)
	} else {
		err = t.buildOnce(ctx, &b)
	}
	if err != nil {
		return b, err
	}
	name, err := t.fuzzFunction(ctx, b)
	b.Args = []string{"-test.run=^" + name + "$"}
	return b, err
}

// KeptSources ends the name of the list that lies beside a build that is kept.
const KeptSources = ".sources"

func (t Package) buildOnce(ctx context.Context, b *Worker) (err error) {
	if b.Path, err = filepath.Abs(t.Keep); err != nil {
		return err
	}
	if list, err := os.ReadFile(b.Path + KeptSources); err == nil {
		return json.Unmarshal(list, &b.Sources)
	}
	if err := t.buildAnew(ctx, b); err != nil {
		return err
	}
	list, _ := json.Marshal(b.Sources) // They are texts and flags.
	return atomicfile.Write(b.Path+KeptSources, list)
}

func (t Package) buildAnew(ctx context.Context, b *Worker) error {
	tool := overlay.Build{Go: "go"}
	if t.Locks {
		if controlled, err := overlay.Prepare(ctx, b.Dir); err == nil {
			tool = controlled
		} else if ctx.Err() == nil {
			b.NoLocks = err.Error()
		}
	}
	return t.compile(ctx, tool, b)
}

func (t Package) compile(ctx context.Context, tool overlay.Build, b *Worker) error {
	args := slices.Clone(tool.Flags)
	if len(tool.Tags) > 0 {
		args = append(args, "-tags="+strings.Join(append(userTags(), tool.Tags...), ","))
	}
	if t.Race {
		args = append(args, "-race")
	}
	var moduleFlags []string
	if t.Modfile != "" {
		modfile, err := filepath.Abs(t.Modfile)
		if _, statErr := os.Stat(modfile); err != nil || statErr != nil {
			return badInput("--modfile: %w", errors.Join(err, statErr))
		}
		if moduleFlags = []string{"-modfile=" + modfile}; t.MayEditModfile {
			moduleFlags = append(moduleFlags, "-mod=mod")
		}
	}
	// The go command's own scratch files go where we can remove them after a kill.
	env := append(slices.Clone(tool.Env), "GOTMPDIR="+b.scratch)
	if args = append(args, moduleFlags...); len(tool.Flags) > 0 {
		// Whatever keeps the package from being listed, the build will tell.
		list := exec.CommandContext(ctx, tool.Go, slices.Concat([]string{"list", "-e", "-deps", "-test", listFields}, args, []string{"."})...)
		list.Dir = b.Dir
		list.Env = append(list.Environ(), env...)
		listing, _ := list.Output()
		all, _ := parseListing(string(listing))
		b.Sources = covered(all)
	}
	args = append(args, coverFlags(b.Sources, t.Race)...)
	// Without debug information the link takes half the time. Stacks do not need it.
	test := []string{"test", "-c", "-vet=off", "-ldflags=-s -w", "-o", b.Path}
	if output, err := execute(ctx, b.Dir, env, tool.Go, slices.Concat(test, args, []string{"."})...); err != nil {
		return fmt.Errorf("%s does not build: %s%w\n%s", t.Dir, wrongKubernetes(ctx, b.Dir, moduleFlags), err, output)
	} else if _, err := os.Stat(b.Path); err != nil {
		return fmt.Errorf("%s has no fuzz function: %s", t.Dir, output)
	}
	return nil
}

// wrongKubernetes explains a failed build whose module has an older Kubernetes, or parts of
// two releases, or returns "". Our own requirement lifts the selected version, so a
// replacement or the staging modules may be all that shows the user's pin.
func wrongKubernetes(ctx context.Context, dir string, moduleFlags []string) string {
	const format = "{{if not .Error}}{{.Path}} {{with .Replace}}{{.Version}}{{else}}{{.Version}}{{end}}{{end}}"
	output, _ := execute(ctx, dir, nil, "go", slices.Concat([]string{"list", "-m", "-e", "-f", format}, moduleFlags, []string{scaffold.KubernetesModule, "k8s.io/kube-scheduler"})...)
	var releases []*version.Version
	for line := range strings.Lines(output) {
		path, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		pinned, err := version.ParseGeneric(text)
		if err != nil || !strings.HasPrefix(path, "k8s.io/") || pinned.Minor() == 0 {
			continue
		}
		if releases = append(releases, pinned.WithMajor(1)); pinned.Minor() < scaffold.OldestKubernetes.Minor() {
			return fmt.Sprintf("its module has Kubernetes %s, but schedshake needs %s or later\n", pinned.WithMajor(1), scaffold.OldestKubernetes)
		}
	}
	if len(releases) == 2 && releases[0].Minor() != releases[1].Minor() {
		return fmt.Sprintf("its module has Kubernetes %s with the staging modules of %s: run go get %s@v%[2]s\n", releases[0], releases[1], scaffold.KubernetesModule)
	}
	return ""
}

// userTags returns the build tags in GOFLAGS, which a -tags flag would replace.
func userTags() (tags []string) {
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
		if list, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			tags = strings.Split(list, ",")
		}
	}
	return tags
}

func (t Package) fuzzFunction(ctx context.Context, b Worker) (string, error) {
	listing, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	output, err := execute(listing, b.Dir, nil, b.Path, "-test.list=^Fuzz")
	if err != nil {
		return "", fmt.Errorf("the tests of %s do not start: %w\n%s", t.Dir, err, output)
	}
	names := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool { return !strings.HasPrefix(line, "Fuzz") || strings.Contains(line, " ") })
	switch {
	case len(names) == 0:
		return "", fmt.Errorf("%s has no fuzz function: add a func FuzzXxx(f *testing.F) that calls harness.Fuzz", t.Dir)
	case t.Fuzz != "" && !slices.Contains(names, t.Fuzz):
		return "", fmt.Errorf("%s has no fuzz function %s, only %s", t.Dir, t.Fuzz, strings.Join(names, ", "))
	case t.Fuzz != "":
		return t.Fuzz, nil
	case len(names) > 1:
		return "", badInput("%s has several fuzz functions: choose one of %s with --fuzz", t.Dir, strings.Join(names, ", "))
	}
	return names[0], nil
}

// execute runs a program, and ends all its children with it if the context ends.
func execute(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.SysProcAttr, cmd.WaitDelay = dir, &syscall.SysProcAttr{Setpgid: true}, time.Second
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return string(bytes.TrimSpace(output)), err
}
