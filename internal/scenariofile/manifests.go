package scenariofile

import (
	"encoding/json"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/strictyaml"
)

// ParseManifests reads Kubernetes objects from YAML or JSON: any number of
// documents, each an object or a List. Errors start with the name and the line.
func ParseManifests(name string, data []byte) ([]scenario.Manifest, error) {
	return SelectManifests(name, data, func(schema.GroupKind, string) bool { return true })
}

// SelectManifests is ParseManifests for the objects that are wanted, by their kind and
// name. The rest are left unread, so a fault in one is no error.
func SelectManifests(name string, data []byte, wanted func(kind schema.GroupKind, name string) bool) ([]scenario.Manifest, error) {
	r, err := newReader(name, data)
	if err != nil {
		return nil, err
	}
	r.wanted = wanted
	var manifests []scenario.Manifest
	for _, root := range r.Documents {
		if manifests, err = r.appendObjects(manifests, root, metav1.TypeMeta{}); err != nil {
			return nil, err
		}
	}
	return manifests, r.unknown
}

// appendObjects flattens lists. The items of a typed list, as the API serves
// it, take their kind from the list.
func (r *reader) appendObjects(manifests []scenario.Manifest, node *yaml.Node, implied metav1.TypeMeta) ([]scenario.Manifest, error) {
	node = strictyaml.Resolve(node)
	if node.Kind == yaml.MappingNode {
		if err := r.CheckKeys(node, "the object (is a line of --- missing?)"); err != nil {
			return nil, err
		}
	}
	itemKind, isList := strings.CutSuffix(scalar(node, "kind", ""), "List")
	items := strictyaml.Field(node, "items")
	switch {
	case node.Kind == yaml.SequenceNode:
		items = node
	case strictyaml.IsNull(node):
		return manifests, nil
	case !isList || items == nil && itemKind != "":
		return r.appendObject(manifests, node, implied)
	case items == nil || strictyaml.IsNull(items):
		return manifests, nil
	case items.Kind != yaml.SequenceNode:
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

func (r *reader) appendObject(manifests []scenario.Manifest, node *yaml.Node, implied metav1.TypeMeta) ([]scenario.Manifest, error) {
	kind, err := r.kind(node, implied)
	if err != nil {
		return nil, err
	}
	name := ""
	if metadata := strictyaml.Field(node, "metadata"); metadata != nil {
		name = scalar(metadata, "name", "")
	}
	if !r.wanted(kind.GroupKind(), name) {
		return manifests, nil
	}
	var m scenario.Manifest
	err = r.manifest(node, &m, implied)
	return append(manifests, m), err
}

func (r *reader) kind(node *yaml.Node, implied metav1.TypeMeta) (kind schema.GroupVersionKind, err error) {
	apiVersion, name := scalar(node, "apiVersion", implied.APIVersion), scalar(node, "kind", implied.Kind)
	if apiVersion == "" || name == "" {
		return kind, r.Errorf(node, "not a Kubernetes object: it needs apiVersion and kind")
	}
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil {
		return kind, r.Errorf(node, "bad apiVersion %q", apiVersion)
	}
	// The group of a custom resource always has a dot, so this is a slip.
	if kind = version.WithKind(name); !strings.Contains(kind.Group, ".") && newTyped(kind) == nil {
		return kind, r.Errorf(node, "unknown kind %q in apiVersion %q", name, apiVersion)
	}
	return kind, nil
}

// newTyped returns an empty object of the kind, or nil if client-go has no type for it.
func newTyped(kind schema.GroupVersionKind) scenario.Object {
	empty, _ := scheme.Scheme.New(kind)
	object, _ := empty.(scenario.Object)
	return object
}

func (r *reader) manifest(node *yaml.Node, into *scenario.Manifest, implied metav1.TypeMeta) error {
	kind, err := r.kind(node, implied)
	if err != nil {
		return err
	}
	if into.Object = newTyped(kind); into.Object != nil {
		err = r.Decode(node, into.Object)
		var fault *strictyaml.Error
		if errors.As(err, &fault) && fault.UnknownField != "" {
			if into.Object, err = nil, nil; r.unknown == nil {
				r.unknown = unknownField{fault}
			}
		}
	}
	if into.Object == nil {
		loose := &unstructured.Unstructured{}
		into.Object = loose
		loose.Object, err = r.fields(node)
	}
	if err != nil {
		return err
	}
	into.GetObjectKind().SetGroupVersionKind(kind)
	if into.GetName() == "" {
		return r.Errorf(node, "this %s has no metadata.name", kind.Kind)
	}
	emptySecret(*into)
	return nil
}

// fields reads an object of no known type. Unlike Unstructured's own decoder, it takes
// one whose kind is only implied, and quotes nothing of it in an error.
func (r *reader) fields(node *yaml.Node) (fields map[string]any, err error) {
	var text json.RawMessage
	if err := r.Decode(node, &text); err != nil {
		return nil, err
	}
	if err := kubejson.Unmarshal(text, &fields); err != nil {
		return nil, r.Errorf(node, "%v", err)
	}
	return fields, nil
}
