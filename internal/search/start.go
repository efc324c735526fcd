package search

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/format/private"
	"github.com/schedshake/schedshake/internal/run"
)

// takeStart joins the starting states of the fuzz test and of the command line, in this build's
// API types.
func (s *Suite) takeStart(hello *Description) error {
	from, own := s.setup.From, s.Generate.Start
	if s.setup.WithoutOwnStart {
		own = nil
	} else if len(own) > 0 {
		from = slices.Concat([]string{private.FuzzTest}, from)
	}
	start, ignored := slices.Concat(own, s.setup.Start), map[string]bool{}
	s.setup.Start = nil
	for i, m := range start {
		typed, unknown, err := cluster.TypedLoosely(m.Object)
		for _, field := range unknown {
			if slices.ContainsFunc(s.setup.Misspelt, func(name string) bool { return strings.HasSuffix("."+field, "."+name) }) {
				err = fmt.Errorf("unknown field %q", field)
			}
			ignored[m.Kind().Kind+" "+listIndex.ReplaceAllString(field, "")] = true
		}
		if err = cmp.Or(err, s.checkVersion(m)); err != nil {
			return run.InputError{Cause: fmt.Errorf("%s: %w", m.Ref(), err)}
		}
		start[i].Object = typed
	}
	if len(ignored) > 0 {
		hello.Info.Warnings = append(slices.Clip(hello.Info.Warnings),
			"the starting state has fields that the target's Kubernetes release lacks, and they are ignored: "+strings.Join(slices.Sorted(maps.Keys(ignored)), ", "))
	}
	s.Generate.Start = s.Adapt(scenario.Scenario{Start: start}).Start
	s.input, hello.Objects = private.NewInput(from, s.Generate.Start, hello.Info.Promises.SchedulerNames), len(start)
	return nil
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// Refer returns a scenario that holds nothing of the user's starting state, and may be written.
func (s *Suite) Refer(made scenario.Scenario) scenario.Scenario { return s.input.Refer(made) }

// Hide puts aliases in place of the user's names in a text.
func (s *Suite) Hide(text string) string { return s.input.Hide(text) }

// Resolve undoes Refer. It refuses a scenario with a field that this build's API types lack.
func (s *Suite) Resolve(given scenario.Scenario) (scenario.Scenario, error) {
	if len(given.From) > 0 && len(s.Generate.Start) == 0 {
		return given, run.InputError{Cause: errors.New("the scenario starts from the state of a fuzz test's harness.WithStart, and this target has none")}
	}
	manifests := slices.Clone(given.Start)
	for _, step := range given.Steps {
		if m := cmp.Or(step.Create, step.Recreate); m != nil {
			manifests = append(manifests, *m)
		}
	}
	for _, m := range manifests {
		err := s.checkVersion(m)
		if _, loose := m.Object.(*unstructured.Unstructured); loose && err == nil {
			_, err = cluster.Typed(m.Object)
		}
		if err != nil {
			return given, run.InputError{Cause: fmt.Errorf("%s: %w", m.Ref(), err)}
		}
	}
	return s.input.Resolve(given), nil
}

// checkVersion refuses an object that a scheduler of this build would not see, since the store
// converts none. A binary may be of the object's own age.
func (s *Suite) checkVersion(m scenario.Manifest) error {
	kind := m.Kind()
	if _, binary := s.Target.(run.Player); !binary && kind.Version != "v1" && !strings.HasPrefix(kind.Version, "v2") && scheme.Scheme.Recognizes(kind.GroupKind().WithVersion("v1")) {
		return fmt.Errorf("the scheduler does not read %s: write it as %s/v1", kind.GroupVersion(), kind.Group)
	}
	return nil
}
