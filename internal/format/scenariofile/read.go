// Package scenariofile reads and writes the files that hold scenarios, manifests and
// CustomResourceDefinitions.
package scenariofile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

const (
	formatVersion = 1
	tooManySteps  = "more steps than the limit of %d"
)

// document is a Scenario as a file holds it.
type document struct {
	Version int `json:"version"`
	scenario.Scenario
}

// ErrUnknownField marks the error for a field of a Kubernetes object that this build's client-go
// does not know: any in a scenario, and in manifests one that looks misspelt. The result that comes
// with it is whole, with that object unstructured, since a target on a later release may know the field.
var ErrUnknownField = errors.New("unknown field")

// Parse reads a scenario file. Errors start with the name and the line.
func Parse(name string, data []byte) (scenario.Scenario, error) {
	if line, steps := countSteps(data); steps > maxSteps {
		return scenario.Scenario{}, &strictyaml.Error{File: name, Line: line, Cause: fmt.Sprintf(tooManySteps, maxSteps)}
	}
	r, err := newReader(name, data)
	if err != nil {
		return scenario.Scenario{}, err
	}
	root, err := r.Only("a scenario", fmt.Sprint(formatVersion))
	if err != nil {
		return scenario.Scenario{}, err
	}
	if steps := strictyaml.Field(root, "steps"); steps != nil && len(steps.Content) > maxSteps {
		return scenario.Scenario{}, r.Errorf(steps, tooManySteps, maxSteps)
	}
	var result document
	if err := r.Decode(root, &result); err != nil {
		return scenario.Scenario{}, err
	}
	// A signature that was copied from a web page or folded over lines is the same one.
	result.Finding = strings.TrimSpace(strings.ReplaceAll(result.Finding, "\u00a0", " "))
	return result.Scenario, r.unknown
}

type reader struct {
	*strictyaml.File
	// unknown is the first ErrUnknownField.
	unknown error
	// wanted is set for manifests, and nil for a scenario.
	wanted func(schema.GroupKind) bool
	// generated holds the names that were made from a generateName.
	generated map[string]bool
	// waited sums the virtual time that the steps so far can take.
	waited time.Duration
}

type unknownField struct{ error }

func (e unknownField) Unwrap() error { return e.error }

func (unknownField) Is(target error) bool { return target == ErrUnknownField }

func newReader(name string, data []byte) (*reader, error) {
	file, err := strictyaml.Parse(name, data)
	if err != nil {
		return nil, err
	}
	r := &reader{File: file, generated: map[string]bool{}}
	file.Special = func(node *yaml.Node, into any) (bool, error) {
		switch into := into.(type) {
		case *scenario.Manifest:
			return true, r.manifest(node, into, metav1.TypeMeta{})
		case *scenario.Step:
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

// stepNames lists the keys of a Step, in the order of its fields.
var stepNames = func() (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[scenario.Step]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}()

func (r *reader) step(node *yaml.Node, into *scenario.Step) error {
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
	case *into == (scenario.Step{}):
		return r.Errorf(key, "the step %q is empty", key.Value)
	}
	if err := checkStep(*into); err != nil {
		return r.Errorf(key, "%s: %v", key.Value, err)
	}
	if r.waited += holdsUp(*into); r.waited > maxTotalWait {
		return r.Errorf(key, "the waits, pauses and outages so far exceed the limit of %v in all", maxTotalWait)
	}
	return nil
}

// InFolder returns the paths of a folder's scenario files, sorted. A folder that does not exist is empty.
func InFolder(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); !entry.IsDir() && (extension == ".yaml" || extension == ".yml") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}
