package scenariofile

import (
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// ParseManifests reads Kubernetes objects from YAML or JSON: any number of
// documents, each an object or a List. Errors start with the name and the line.
func ParseManifests(name string, data []byte) ([]scenario.Manifest, error) {
	return SelectManifests(name, data, func(schema.GroupKind) bool { return true })
}

// SelectManifests is ParseManifests for the objects that are wanted, by their kind.
// The rest are left unread, so a fault in one is no error.
func SelectManifests(name string, data []byte, wanted func(schema.GroupKind) bool) ([]scenario.Manifest, error) {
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
	if !r.wanted(kind.GroupKind()) {
		return manifests, nil
	}
	var m scenario.Manifest
	err = r.manifest(node, &m, implied)
	return append(manifests, m), err
}
