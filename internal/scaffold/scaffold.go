// Package scaffold sets a folder up to fuzz kube-scheduler.
package scaffold

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/internal/report"
	"github.com/schedshake/schedshake/internal/run"
)

const (
	// KubernetesModule is the module that has kube-scheduler.
	KubernetesModule = "k8s.io/kubernetes"
	module           = "github.com/schedshake/schedshake"
	// untagged is the version of a module that a directory replaces.
	untagged = "v0.0.0-00010101000000-000000000000"
	testFile = "fuzz_test.go"
)

// OldestKubernetes is the first release that targets/kube builds against.
var OldestKubernetes = version.MajorMinor(1, 35)

// Options holds the options of `stress init`.
type Options struct {
	Dir string
	// Kubernetes is a release, or the folder of a working tree.
	Kubernetes string
	// Checkout is the folder of schedshake's source, or empty for that of this program.
	Checkout string
	Tidy     bool
}

const fuzzTest = `package %s

import (
	"testing"

	"github.com/schedshake/schedshake/harness"
	"github.com/schedshake/schedshake/targets/kube"
)

// FuzzScheduler fuzzes kube-scheduler. To add a plugin, give kube.Scheduler the option
// kube.Plugin(name, factory).
func FuzzScheduler(f *testing.F) {
	harness.Fuzz(f, kube.Scheduler())
}
`

func badInput(format string, args ...any) error {
	return run.InputError{Cause: fmt.Errorf(format, args...)}
}

// Init writes whichever of the fuzz test and go.mod is missing, and says what it does.
func Init(ctx context.Context, o Options, say func(line string)) error {
	pkg, importErr := build.ImportDir(o.Dir, 0)
	hasTest := exists(filepath.Join(o.Dir, testFile))
	hasModule := exists(filepath.Join(o.Dir, "go.mod")) || importErr == nil && inModule(o.Dir)
	if hasTest && hasModule {
		return badInput("%s already has %s and a go.mod: nothing was written", o.Dir, testFile)
	}
	plan, err := o.plan(ctx)
	if err != nil {
		return err
	}
	name := "fuzz"
	if importErr == nil {
		name = pkg.Name
	}
	write := func(file, text string) error {
		path := filepath.Join(o.Dir, file)
		if err := report.WriteFile(path, []byte(text)); err != nil {
			return err
		}
		say("wrote " + path)
		return nil
	}
	if hasTest {
		say("kept " + filepath.Join(o.Dir, testFile))
	} else if err := write(testFile, fmt.Sprintf(fuzzTest, name+"_test")); err != nil {
		return err
	}
	if hasModule {
		say("kept your go.mod; add what it lacks of these lines, and run go mod tidy:")
		for line := range strings.Lines(plan.directives()) {
			say(strings.TrimSuffix(line, "\n"))
		}
		return nil
	}
	hasSums := exists(filepath.Join(o.Dir, "go.sum"))
	if err := write("go.mod", fmt.Sprintf("module schedulerfuzz\n\ngo %s\n\n%s", plan.goVersion, plan.directives())); err != nil {
		return err
	}
	if !o.Tidy || hasSums {
		say("next: run go mod tidy there, and then " + report.ShellLine([]string{"stress", "run", o.Dir}))
		return nil
	}
	say("running go mod tidy")
	if _, err := goCommand(ctx, o.Dir, "mod", "tidy"); err != nil {
		return err
	}
	say("next: " + report.ShellLine([]string{"stress", "run", o.Dir}))
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func inModule(dir string) bool {
	dir, _ = filepath.Abs(dir) // Without a working directory there is no module to find.
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return true
		}
	}
	return false
}

// plan is the content of go.mod.
type plan struct {
	goVersion          string
	requires, replaces []string
}

func (p plan) directives() string {
	return fmt.Sprintf("require (\n\t%s\n)\n\nreplace (\n\t%s\n)\n", strings.Join(p.requires, "\n\t"), strings.Join(p.replaces, "\n\t"))
}

var release = regexp.MustCompile(`^v?1\.(\d+)(\.\d+(-[\w.]+)?)?$`)

func (o Options) plan(ctx context.Context) (p plan, err error) {
	if err := p.addSchedshake(o.Checkout); err != nil {
		return p, err
	}
	if exists(filepath.Join(o.Kubernetes, "go.mod")) {
		tree, err := filepath.Abs(o.Kubernetes)
		if err != nil {
			return p, err
		}
		// Any version will do for a module that is replaced, but none below targets/kube's.
		p.requires = append(p.requires, fmt.Sprintf("%s v%s.0", KubernetesModule, OldestKubernetes))
		p.replaces = append(p.replaces, KubernetesModule+" => "+strconv.Quote(tree))
		return p, p.addStaging(ctx, filepath.Join(tree, "go.mod"), func(_, dir string) string { return strconv.Quote(filepath.Join(tree, dir)) })
	}
	match := release.FindStringSubmatch(o.Kubernetes)
	if match == nil {
		return p, badInput("--kubernetes: %q is neither a release, such as v1.37.2, nor the folder of a working tree", o.Kubernetes)
	}
	if minor, _ := strconv.ParseUint(match[1], 10, 32); uint(minor) < OldestKubernetes.Minor() {
		return p, badInput("--kubernetes: schedshake needs %s or later, not %s", OldestKubernetes, o.Kubernetes)
	}
	output, err := goCommand(ctx, os.TempDir(), "list", "-m", "-json", KubernetesModule+"@v1."+match[1]+match[2])
	var found struct{ Version, GoMod string }
	if err == nil {
		err = json.Unmarshal(output, &found)
	}
	if err != nil {
		return p, fmt.Errorf("looking up Kubernetes %s: %w", o.Kubernetes, err)
	}
	p.requires = append(p.requires, KubernetesModule+" "+found.Version)
	return p, p.addStaging(ctx, found.GoMod, func(path, _ string) string { return path + " v0" + strings.TrimPrefix(found.Version, "v1") })
}

// addStaging replaces each module that Kubernetes keeps in its own tree. It requires
// them at v0.0.0, which does not exist.
func (p *plan) addStaging(ctx context.Context, goMod string, replacement func(path, dir string) string) error {
	output, err := goCommand(ctx, os.TempDir(), "mod", "edit", "-json", goMod)
	var file struct {
		Module  struct{ Path string }
		Go      string
		Replace []struct{ Old, New struct{ Path string } }
	}
	if err == nil {
		err = json.Unmarshal(output, &file)
	}
	if err != nil {
		return err
	}
	if p.goVersion = file.Go; file.Module.Path != KubernetesModule {
		return badInput("--kubernetes: %s is of the module %s, not of %s", goMod, file.Module.Path, KubernetesModule)
	}
	for _, r := range file.Replace {
		if strings.HasPrefix(r.New.Path, "./staging/") && !strings.Contains(r.Old.Path, "/sample-") {
			p.replaces = append(p.replaces, r.Old.Path+" => "+replacement(r.Old.Path, r.New.Path))
		}
	}
	return nil
}

// addSchedshake requires this program's own version, since the two sides of a worker must
// match. A program that was built from a checkout has no version that others can fetch.
func (p *plan) addSchedshake(checkout string) error {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" && checkout == "" {
		p.requires = append(p.requires, module+" "+info.Main.Version, module+"/targets/kube "+info.Main.Version)
		return nil
	}
	if _, source, _, ok := runtime.Caller(0); ok && checkout == "" {
		checkout = filepath.Join(source, "..", "..", "..")
	}
	checkout, err := filepath.Abs(checkout)
	kube := filepath.Join(checkout, "targets", "kube")
	if err != nil || !exists(filepath.Join(kube, "go.mod")) {
		return badInput("%s is not a checkout of schedshake: name one with --schedshake", checkout)
	}
	p.requires = append(p.requires, module+" "+untagged, module+"/targets/kube "+untagged)
	p.replaces = append(p.replaces, module+" => "+strconv.Quote(checkout), module+"/targets/kube => "+strconv.Quote(kube))
	return nil
}

func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off")
	output, err := cmd.Output()
	if failure := new(exec.ExitError); errors.As(err, &failure) {
		err = fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, bytes.TrimSpace(failure.Stderr))
	}
	return output, err
}
