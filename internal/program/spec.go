package program

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedshake/schedshake/internal/run"
)

// Dialect is a kind of scheduler: the objects that it reads and the promises that it makes.
type Dialect string

// The dialects.
const (
	Kube     Dialect = "kube"
	Volcano  Dialect = "volcano"
	YuniKorn Dialect = "yunikorn"
)

// Dialects lists their names.
func Dialects() []string { return []string{string(Kube), string(Volcano), string(YuniKorn)} }

// DialectOf returns the dialect for the target that a scenario names, or "".
func DialectOf(target string) Dialect {
	if slices.Contains(Dialects(), target) {
		return Dialect(target)
	}
	return ""
}

// Spec is what the command line says about a binary. All but Command may be empty.
type Spec struct {
	Command []string
	Dialect Dialect
	// CRDs is a folder or a file.
	CRDs                         string
	ServerVersion, SchedulerName string
	HostNetwork                  bool
}

// Arguments returns the words that name the binary on the command line of stress.
func (s Spec) Arguments() (words []string) {
	for _, flag := range [][2]string{{"dialect", string(s.Dialect)}, {"crds", s.CRDs}, {"server-version", s.ServerVersion}, {"scheduler-name", s.SchedulerName}} {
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
func (s Spec) Check() error {
	if !slices.Contains(Dialects(), string(cmp.Or(s.Dialect, Kube))) {
		return badInput("--dialect: %q is not one of %s", s.Dialect, strings.Join(Dialects(), ", "))
	}
	if v, err := version.ParseGeneric(s.ServerVersion); s.ServerVersion != "" && (err != nil || v.Major() != 1) {
		return badInput("--server-version: %q is not a Kubernetes version, such as 1.36", s.ServerVersion)
	}
	if s.SchedulerName != "" && cmp.Or(s.Dialect, Kube) != Kube {
		return badInput("--scheduler-name is only for the kube dialect")
	}
	if s.Dialect != Volcano && mentions(s.Command, configPlaceholder) {
		return badInput("%s is only for the volcano dialect", configPlaceholder)
	}
	for _, o := range options(s.Command) {
		if name := strings.ToLower(strings.ReplaceAll(o.name, "-", "")); (name == "master" || strings.HasSuffix(name, "kubeconfig")) && o.value != "" && o.value != kubeconfigPlaceholder {
			return badInput("the binary's argument --%s %s could lead it to a real cluster: give it --kubeconfig %s and no other", o.name, o.value, kubeconfigPlaceholder)
		}
	}
	if _, err := exec.LookPath(s.Command[0]); err != nil {
		return fmt.Errorf("the binary cannot be started: %w", err)
	}
	return nil
}
