package harness

import (
	"errors"
	"fmt"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
	"github.com/schedshake/schedshake/internal/generate"
)

// The options here shape the objects of generated scenarios.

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

// WithCRDs adds the CustomResourceDefinitions in a file or a folder to the cluster. Scenarios
// create, edit and delete objects of those kinds.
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

// WithSamples takes manifests to learn from, such as the examples in a plugin's documentation. Generated
// custom resources are like those among them, and other objects get their labels, annotations and resource names.
// None is loaded as it stands. Their contents may appear in repros.
func WithSamples(paths ...string) Option {
	return Option{func(s *settings) error {
		for _, path := range paths {
			data, err := strictyaml.ReadFile(path)
			if err != nil {
				return err
			}
			manifests, err := scenariofile.ParseManifests(path, data)
			if err != nil {
				return err
			} else if len(manifests) == 0 {
				return fmt.Errorf("%s holds no object", path)
			}
			s.Samples = append(s.Samples, manifests...)
		}
		return nil
	}}
}

// WithHook lets a function change each generated pod, node or custom resource, but for its name. It must do
// the same for the same choices. Later steps and shrinking may undo what it has done.
func WithHook[T *v1.Pod | *v1.Node | *unstructured.Unstructured](hook func(target.Choices, T)) Option {
	return Option{func(s *settings) error {
		if hook == nil {
			return errors.New("harness.WithHook: the hook is nil")
		}
		s.Generate.Hooks = append(s.Generate.Hooks, func(choices target.Choices, object scenario.Object) {
			if typed, ok := object.(T); ok {
				hook(choices, typed)
			}
		})
		return nil
	}}
}
