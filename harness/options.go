package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/invariants"
)

// Option changes what is generated or checked.
type Option struct{ apply func(*settings) error }

type settings struct {
	*search.Suite
	scenarios int
	seed      int64
	gens      []stepGen
}

func configure(t target.Target, options []Option) (*settings, error) {
	if t == nil {
		return nil, errors.New("harness: the target is nil")
	}
	s := &settings{Suite: search.NewSuite(t), scenarios: 200, seed: 1}
	for _, option := range options {
		if option.apply == nil {
			continue
		}
		if err := option.apply(s); err != nil {
			return nil, run.InputError{Cause: err}
		}
	}
	return s, nil
}

// WithRule adds a rule.
func WithRule(rule invariants.Rule) Option {
	return Option{func(s *settings) error {
		if err := s.AddRule(rule); err != nil {
			return fmt.Errorf("harness.WithRule: %w", err)
		}
		return nil
	}}
}

// WithoutRule drops a rule.
func WithoutRule(name string) Option {
	return Option{func(s *settings) error {
		i := slices.IndexFunc(s.Rules, func(r judge.Rule) bool { return r.Name == name })
		if i < 0 {
			return fmt.Errorf("harness.WithoutRule: there is no rule %q", name)
		}
		s.Rules = slices.Delete(s.Rules, i, i+1)
		return nil
	}}
}

// WithStep adds a kind of step. It must do the same for the same choice, which is from
// 0 to 255. An error only means that the step did nothing, as when its object is missing.
func WithStep(name string, step func(ctx context.Context, client kubernetes.Interface, choice int) error) Option {
	return Option{func(s *settings) error {
		if name == "" || step == nil || s.Custom[name] != nil {
			return fmt.Errorf("harness.WithStep: the step %q needs a function and a name of its own", name)
		}
		if s.Custom == nil {
			s.Custom = map[string]run.CustomStep{}
		}
		s.Custom[name], s.Generate.CustomSteps = step, append(s.Generate.CustomSteps, name)
		return nil
	}}
}

// WithStart starts each generated scenario from the manifests in a file, status included.
func WithStart(path string) Option {
	return Option{func(s *settings) error {
		data, err := strictyaml.ReadFile(path)
		if err != nil {
			return err
		}
		manifests, err := scenariofile.ParseManifests(path, data)
		s.Generate.Start = append(s.Generate.Start, manifests...)
		return err
	}}
}

// WithCRDs adds the CustomResourceDefinitions in a file or a folder to the cluster.
func WithCRDs(path string) Option {
	return Option{func(s *settings) error {
		text, err := scenariofile.ReadCRDs(path)
		if err != nil {
			return err
		}
		crds, err := scenariofile.ParseCRDs(path, []byte(text))
		s.CRDs = append(s.CRDs, crds...)
		return err
	}}
}

// WithPodLabel gives some generated pods the label, with one of the values, and adds
// steps that change it.
func WithPodLabel(key string, values ...string) Option {
	return withChoice(key, values, validation.IsValidLabelValue, func(c *generate.Config) *[]generate.Choice { return &c.PodLabels })
}

// WithPodAnnotation is WithPodLabel for an annotation.
func WithPodAnnotation(key string, values ...string) Option {
	anyText := func(string) []string { return nil }
	return withChoice(key, values, anyText, func(c *generate.Config) *[]generate.Choice { return &c.PodAnnotations })
}

// WithNodeLabel is WithPodLabel for nodes.
func WithNodeLabel(key string, values ...string) Option {
	return withChoice(key, values, validation.IsValidLabelValue, func(c *generate.Config) *[]generate.Choice { return &c.NodeLabels })
}

// withChoice refuses what the API would, or no object could ever carry it.
func withChoice(key string, values []string, faultsOf func(value string) []string, list func(*generate.Config) *[]generate.Choice) Option {
	return Option{func(s *settings) error {
		if key == "" || len(values) == 0 {
			return fmt.Errorf("harness: the label or annotation %q needs a key and at least one value", key)
		}
		if faults := validation.IsQualifiedName(strings.ToLower(key)); len(faults) > 0 {
			return fmt.Errorf("harness: the key %q is not valid: %s", key, faults[0])
		}
		for _, value := range values {
			if faults := faultsOf(value); len(faults) > 0 {
				return fmt.Errorf("harness: the value %q of the label %q is not valid: %s", value, key, faults[0])
			}
		}
		choices := list(&s.Generate)
		*choices = append(*choices, generate.Choice{Key: key, Values: values})
		return nil
	}}
}

// WithResource makes some generated nodes offer an extended resource, such as
// "example.com/gpu", and some pods ask for it.
func WithResource(name v1.ResourceName) Option {
	return Option{func(s *settings) error {
		if !strings.Contains(string(name), "/") || len(validation.IsQualifiedName(string(name))) > 0 {
			return fmt.Errorf("harness.WithResource: %q is not the name of an extended resource, such as example.com/gpu", name)
		}
		s.Generate.Resources = append(s.Generate.Resources, name)
		return nil
	}}
}

// WithSettleTime makes each settle last at least this long in virtual time, for a
// scheduler that does work on timers of its own.
func WithSettleTime(d time.Duration) Option {
	return Option{func(s *settings) error {
		if s.SettleTime = d; d < 0 || d > time.Hour {
			return fmt.Errorf("harness.WithSettleTime: %v is not between 0 and an hour", d)
		}
		return nil
	}}
}

// WithKnown adds a file of findings that do not fail the test.
func WithKnown(path string) Option {
	return Option{func(s *settings) error {
		s.KnownFiles = append(s.KnownFiles, path)
		return nil
	}}
}

// WithoutBuiltinKnown drops the target's own list of known findings.
func WithoutBuiltinKnown() Option {
	return Option{func(s *settings) error {
		s.NoBuiltinKnown = true
		return nil
	}}
}

// WithScenarios sets how many scenarios Check runs, and from which seed. The default is
// 200 from seed 1.
func WithScenarios(count int, seed int64) Option {
	return Option{func(s *settings) error {
		if s.scenarios, s.seed = count, seed; count < 1 {
			return errors.New("harness.WithScenarios: the count must be at least 1")
		}
		return nil
	}}
}
