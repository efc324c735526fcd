package scaffold

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/schedshake/schedshake/internal/scaffold/buildinfo"
)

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
	_, thisFile, _, _ := runtime.Caller(0)
	if err := p.addSchedshake(o.Checkout, buildinfo.Read(), filepath.Join(thisFile, "..", "..", "..")); err != nil {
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

// addSchedshake requires this program's own source, since the two sides of a worker must
// match: the checkout that it was built in if that is here, and otherwise its version.
func (p *plan) addSchedshake(checkout string, build buildinfo.Build, source string) error {
	isCheckout := func(dir string) bool { return exists(filepath.Join(dir, "targets", "kube", "go.mod")) }
	switch {
	case checkout != "":
	case !build.Downloaded && filepath.IsAbs(source) && isCheckout(source):
		checkout = source
	case build.Committed():
		p.requires = append(p.requires, module+" "+build.Version, module+"/targets/kube "+build.Version)
		return nil
	default:
		return badInput("this build of stress has no version that can be fetched: name a checkout of schedshake with --schedshake")
	}
	checkout, err := filepath.Abs(checkout)
	if err != nil || !isCheckout(checkout) {
		return badInput("--schedshake: %s is not a checkout of schedshake", checkout)
	}
	p.requires = append(p.requires, module+" "+untagged, module+"/targets/kube "+untagged)
	p.replaces = append(p.replaces, module+" => "+strconv.Quote(checkout), module+"/targets/kube => "+strconv.Quote(filepath.Join(checkout, "targets", "kube")))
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
