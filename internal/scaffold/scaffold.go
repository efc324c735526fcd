// Package scaffold sets a folder up to fuzz kube-scheduler.
package scaffold

import (
	"context"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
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
		if err := atomicfile.Write(path, []byte(text)); err != nil {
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
