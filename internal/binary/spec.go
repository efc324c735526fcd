package binary

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/internal/run"
)

// Spec is what the command line says about a binary. All but Command may be empty.
type Spec struct {
	Command []string
	Dialect string
	// CRDs is a folder or a file.
	CRDs                         string
	ServerVersion, SchedulerName string
	HostNetwork                  bool
}

// Arguments returns the words that name the binary on the command line of stress.
func (s Spec) Arguments() (words []string) {
	for _, flag := range [][2]string{{"dialect", s.Dialect}, {"crds", s.CRDs}, {"server-version", s.ServerVersion}, {"scheduler-name", s.SchedulerName}} {
		if flag[1] != "" {
			words = append(words, "--"+flag[0]+"="+flag[1])
		}
	}
	if s.HostNetwork {
		words = append(words, "--host-network")
	}
	return slices.Concat(words, []string{"--"}, s.Command)
}

func badInput(format string, args ...any) error {
	return run.InputError{Cause: fmt.Errorf(format, args...)}
}

// Check finds what is wrong with the command line, without starting anything.
func (s Spec) Check(dialect Dialect) error {
	if v, err := version.ParseGeneric(s.ServerVersion); s.ServerVersion != "" && (err != nil || v.Major() != 1) {
		return badInput("--server-version: %q is not a Kubernetes version, such as 1.36", s.ServerVersion)
	}
	if s.SchedulerName != "" && !dialect.AnyName {
		return badInput("--scheduler-name is not for the %s dialect", dialect.Name)
	}
	if !dialect.TakesConfig && Mentions(s.Command, ConfigPlaceholder) {
		return badInput("%s is not for the %s dialect", ConfigPlaceholder, dialect.Name)
	}
	for _, o := range options(s.Command) {
		if name := strings.ToLower(strings.ReplaceAll(o.Name, "-", "")); (name == "master" || strings.HasSuffix(name, "kubeconfig")) && o.Value != "" && o.Value != kubeconfigPlaceholder {
			return badInput("the binary's argument --%s %s could lead it to a real cluster: give it --kubeconfig %s and no other", o.Name, o.Value, kubeconfigPlaceholder)
		}
	}
	if _, err := exec.LookPath(s.Command[0]); err != nil {
		return fmt.Errorf("the binary cannot be started: %w", err)
	}
	return nil
}
