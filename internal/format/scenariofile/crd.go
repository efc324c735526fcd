package scenariofile

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

// ReadCRDs checks the CustomResourceDefinitions in a file, or in the YAML and JSON
// files of a folder, and returns them as one YAML text. Other objects are skipped.
func ReadCRDs(path string) (string, error) {
	files, err := crdFiles(path)
	if err != nil {
		return "", err
	}
	var documents []string
	places := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		crds, err := parseCRDs(file, data, places)
		if err != nil {
			return "", err
		}
		for _, crd := range crds {
			text, err := json.Marshal(crd)
			if err != nil {
				return "", fmt.Errorf("%s: %w", file, err)
			}
			documents = append(documents, "---\n"+string(text)+"\n")
		}
	}
	if len(documents) == 0 {
		return "", fmt.Errorf("%s holds no CustomResourceDefinition", path)
	}
	return strings.Join(documents, ""), nil
}

func crdFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files, err
}

// ParseCRDs checks and returns the CustomResourceDefinitions in a text. Other objects
// are skipped. Errors start with the name and the line.
func ParseCRDs(name string, data []byte) ([]scenario.Manifest, error) {
	return parseCRDs(name, data, map[string]string{})
}

// parseCRDs notes in places where each is defined.
func parseCRDs(name string, data []byte, places map[string]string) ([]scenario.Manifest, error) {
	file, err := strictyaml.Parse(name, data)
	if err != nil {
		return nil, err
	}
	r := &reader{File: file}
	var crds []scenario.Manifest
	for _, root := range file.Documents {
		nodes := []*yaml.Node{root}
		if items := strictyaml.Field(root, "items"); items != nil {
			nodes = items.Content
		}
		for _, node := range nodes {
			if scalar(node, "kind", "") != "CustomResourceDefinition" {
				continue
			}
			crd := &unstructured.Unstructured{}
			if crd.Object, err = r.fields(node); err != nil {
				return nil, err
			}
			if err := r.checkCRD(node, crd.GetName()); err != nil {
				return nil, err
			}
			if first, twice := places[crd.GetName()]; twice {
				return nil, r.Errorf(node, "%s is already defined at %s", crd.GetName(), first)
			}
			places[crd.GetName()] = fmt.Sprintf("%s:%d", name, node.Line)
			crds = append(crds, scenario.Manifest{Object: crd})
		}
	}
	return crds, nil
}

// at returns the node under the keys, or else the last on the way there.
func at(node *yaml.Node, keys ...string) (last *yaml.Node, found bool) {
	for _, key := range keys {
		next := strictyaml.Field(node, key)
		if next == nil || strictyaml.IsNull(next) {
			return node, false
		}
		node = next
	}
	return node, true
}

func (r *reader) checkCRD(root *yaml.Node, name string) error {
	if version := scalar(root, "apiVersion", ""); version != "apiextensions.k8s.io/v1" {
		return r.Errorf(root, "a CustomResourceDefinition needs apiVersion apiextensions.k8s.io/v1, not %q", version)
	}
	nodes := map[string]*yaml.Node{}
	for _, path := range []string{"metadata.name", "spec.group", "spec.names.kind", "spec.names.plural", "spec.scope"} {
		node, found := at(root, strings.Split(path, ".")...)
		if nodes[path] = node; !found || node.ShortTag() != "!!str" || node.Value == "" {
			return r.Errorf(node, "a CustomResourceDefinition needs text in %s", path)
		}
	}
	group, scope := nodes["spec.group"], nodes["spec.scope"]
	versions, _ := at(root, "spec", "versions")
	switch want := nodes["spec.names.plural"].Value + "." + group.Value; {
	case !strings.Contains(group.Value, "."):
		return r.Errorf(group, "the group %q needs a dot", group.Value)
	case name != want:
		return r.Errorf(nodes["metadata.name"], "the name must be the plural and the group, %q", want)
	case scope.Value != "Namespaced" && scope.Value != "Cluster":
		return r.Errorf(scope, "the scope must be Namespaced or Cluster, not %q", scope.Value)
	case versions.Kind != yaml.SequenceNode:
		return r.Errorf(versions, "a CustomResourceDefinition needs a list in spec.versions")
	}
	stored := 0
	for _, version := range versions.Content {
		var flags struct {
			Name            string
			Served, Storage bool
		}
		if version.Decode(&flags) != nil || flags.Name == "" {
			return r.Errorf(version, "a version needs a name, and true or false in served and storage")
		}
		if flags.Storage {
			stored++
		}
		if schema, found := at(version, "schema", "openAPIV3Schema"); found {
			if err := r.checkSchema(schema); err != nil {
				return err
			}
			var text json.RawMessage
			if err := r.Decode(schema, &text); err != nil {
				return err
			}
			if err := json.Unmarshal(text, &spec.Schema{}); err != nil {
				return r.Errorf(schema, "bad schema: %v", err)
			}
		}
	}
	if stored != 1 {
		return r.Errorf(versions, "exactly one version must have storage: true, not %d", stored)
	}
	return nil
}

// checkSchema finds what would make every object invalid, or could not be applied.
func (r *reader) checkSchema(node *yaml.Node) error {
	if node = strictyaml.Resolve(node); node.Kind != yaml.MappingNode {
		return r.Errorf(node, "a schema must be a mapping")
	}
	if ref, found := at(node, "$ref"); found {
		return r.Errorf(ref, "the schema of a custom resource may not use $ref")
	}
	if kind, found := at(node, "type"); found && !slices.Contains([]string{"object", "array", "string", "integer", "number", "boolean"}, kind.Value) {
		return r.Errorf(kind, "unknown type %q", kind.Value)
	}
	if pattern, found := at(node, "pattern"); found {
		if _, err := regexp.Compile(pattern.Value); err != nil {
			return r.Errorf(pattern, "%v", err)
		}
	}
	var children []*yaml.Node
	for _, key := range []string{"properties", "items", "additionalProperties", "not", "allOf", "anyOf", "oneOf"} {
		switch child, found := at(node, key); {
		case !found || key == "additionalProperties" && child.ShortTag() == "!!bool":
		case key == "properties" && child.Kind == yaml.MappingNode:
			for i := 1; i < len(child.Content); i += 2 {
				children = append(children, child.Content[i])
			}
		case strings.HasSuffix(key, "Of"):
			children = append(children, child.Content...)
		default:
			children = append(children, child)
		}
	}
	for _, child := range children {
		if err := r.checkSchema(child); err != nil {
			return err
		}
	}
	return nil
}
