package scenario

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/internal/strictyaml"
)

const formatVersion = 1

// document is a Scenario as a file holds it.
type document struct {
	Version int `json:"version"`
	Scenario
}

// ErrUnknownField marks the error for a field of a Kubernetes object that this
// build's client-go does not know. The result that comes with it is whole, with
// that object unstructured, since a target on a later release may know the field.
var ErrUnknownField = errors.New("unknown field")

// Parse reads a scenario file. Errors start with the name and the line.
func Parse(name string, data []byte) (Scenario, error) {
	r, err := newReader(name, data)
	if err != nil {
		return Scenario{}, err
	}
	root, err := r.Only("a scenario", fmt.Sprint(formatVersion))
	if err != nil {
		return Scenario{}, err
	}
	if steps := strictyaml.Field(root, "steps"); steps != nil && len(steps.Content) > maxSteps {
		return Scenario{}, r.Errorf(steps, "%d steps, but the limit is %d", len(steps.Content), maxSteps)
	}
	var result document
	if err := r.Decode(root, &result); err != nil {
		return Scenario{}, err
	}
	return result.Scenario, r.unknown
}

// ParseManifests reads Kubernetes objects from YAML or JSON: any number of
// documents, each an object or a List. Errors start with the name and the line.
func ParseManifests(name string, data []byte) ([]Manifest, error) {
	r, err := newReader(name, data)
	if err != nil {
		return nil, err
	}
	var manifests []Manifest
	for _, root := range r.Documents {
		if manifests, err = r.appendObjects(manifests, root, metav1.TypeMeta{}); err != nil {
			return nil, err
		}
	}
	return manifests, r.unknown
}

type reader struct {
	*strictyaml.File
	// unknown is the first ErrUnknownField.
	unknown error
}

type unknownField struct{ error }

func (e unknownField) Unwrap() error { return e.error }

func (unknownField) Is(target error) bool { return target == ErrUnknownField }

func newReader(name string, data []byte) (*reader, error) {
	file, err := strictyaml.Parse(name, data)
	if err != nil {
		return nil, err
	}
	r := &reader{File: file}
	file.Special = func(node *yaml.Node, into any) (bool, error) {
		switch into := into.(type) {
		case *Manifest:
			return true, r.manifest(node, into, metav1.TypeMeta{})
		case *Step:
			return true, r.step(node, into)
		}
		return false, nil
	}
	return r, nil
}

func scalar(node *yaml.Node, key, fallback string) string {
	if field := strictyaml.Field(node, key); field != nil && !strictyaml.IsNull(field) {
		return field.Value
	}
	return fallback
}

// appendObjects flattens lists. The items of a typed list, as the API serves
// it, take their kind from the list.
func (r *reader) appendObjects(manifests []Manifest, node *yaml.Node, implied metav1.TypeMeta) ([]Manifest, error) {
	itemKind, isList := strings.CutSuffix(scalar(node, "kind", ""), "List")
	items := strictyaml.Field(node, "items")
	if !isList || items == nil && itemKind != "" {
		var m Manifest
		err := r.manifest(strictyaml.Resolve(node), &m, implied)
		return append(manifests, m), err
	}
	if items == nil || strictyaml.IsNull(items) {
		return manifests, nil
	}
	if items.Kind != yaml.SequenceNode {
		return nil, r.Errorf(items, "items must be a list")
	}
	implied = metav1.TypeMeta{APIVersion: scalar(node, "apiVersion", ""), Kind: itemKind}
	for _, item := range items.Content {
		var err error
		if manifests, err = r.appendObjects(manifests, item, implied); err != nil {
			return nil, err
		}
	}
	return manifests, nil
}

func (r *reader) manifest(node *yaml.Node, into *Manifest, implied metav1.TypeMeta) error {
	apiVersion, kindName := scalar(node, "apiVersion", implied.APIVersion), scalar(node, "kind", implied.Kind)
	if apiVersion == "" || kindName == "" {
		return r.Errorf(node, "not a Kubernetes object: it needs apiVersion and kind")
	}
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil {
		return r.Errorf(node, "bad apiVersion %q", apiVersion)
	}
	kind := version.WithKind(kindName)
	if into.Object = newTyped(kind); into.Object != nil {
		err = r.Decode(node, into.Object)
		var fault *strictyaml.Error
		if errors.As(err, &fault) && fault.UnknownField != "" {
			if into.Object, err = nil, nil; r.unknown == nil {
				r.unknown = unknownField{fault}
			}
		}
	} else if !strings.Contains(kind.Group, ".") {
		// The group of a custom resource always has a dot, so this is a slip.
		return r.Errorf(node, "unknown kind %q in apiVersion %q", kindName, apiVersion)
	}
	if into.Object == nil {
		into.Object = &unstructured.Unstructured{}
		err = r.Decode(node, into.Object)
	}
	if err != nil {
		return err
	}
	into.GetObjectKind().SetGroupVersionKind(kind)
	if into.GetName() == "" {
		return r.Errorf(node, "this %s has no metadata.name", kindName)
	}
	return nil
}

// stepNames lists the keys of a Step, in the order of its fields.
var stepNames = func() (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Step]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}()

func (r *reader) step(node *yaml.Node, into *Step) error {
	key := node
	switch {
	case node.Kind == yaml.MappingNode && len(node.Content) == 2:
		key = node.Content[0]
	case node.Kind == yaml.MappingNode && len(node.Content) > 2:
		return r.Errorf(node.Content[2], "a step does one thing, but this has both %q and %q", node.Content[0].Value, node.Content[2].Value)
	case node.Kind != yaml.ScalarNode:
		return r.Errorf(node, "a step must be one of %s", strings.Join(stepNames, ", "))
	}
	if !slices.Contains(stepNames, key.Value) {
		return r.Errorf(key, "unknown step %q: the steps are %s", key.Value, strings.Join(stepNames, ", "))
	}
	if node.Kind == yaml.MappingNode {
		if err := r.Decode(node, into); err != nil {
			return err
		}
	}
	switch {
	case key.Value == "settle":
		into.Settle = &struct{}{}
	case key.Value == "restart":
		into.Restart = &struct{}{}
	case *into == Step{}:
		return r.Errorf(key, "the step %q is empty", key.Value)
	}
	if err := into.check(); err != nil {
		return r.Errorf(key, "%s: %v", key.Value, err)
	}
	return nil
}
