package compat

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/output/report"
)

const fixtures = "testdata/format-1/"

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// leaves lists the path and value of each scalar in a JSON text, and the path of each key.
func leaves(t *testing.T, data []byte) (found []string) {
	t.Helper()
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				found = append(found, path+"/"+key)
				walk(path+"/"+key, child)
			}
		case []any:
			for i, child := range value {
				walk(path+"/"+string(marshal(t, i)), child)
			}
		default:
			if text, _ := value.(string); strings.HasPrefix(path, "/steps/") && strings.Count(path, "/") == 2 {
				// A bare step is short for a mapping.
				found = append(found, path+"/"+text)
			} else {
				found = append(found, path+"="+string(marshal(t, value)))
			}
		}
	}
	walk("", value)
	return found
}

func marshal(t *testing.T, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// requireWhole fails unless all that a file holds is in the value that was read from it.
func requireWhole(t *testing.T, path string, value any, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	data, err := yaml.YAMLToJSON(read(t, path))
	if err != nil {
		t.Fatal(err)
	}
	kept := append(leaves(t, marshal(t, value)), "/version", "/version=1")
	for _, leaf := range leaves(t, data) {
		if !slices.Contains(kept, leaf) {
			t.Errorf("%s: %s is lost or changed", path, leaf)
		}
	}
}

func glob(t *testing.T, patterns ...string) (paths []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, _ := filepath.Glob(fixtures + pattern)
		if paths = append(paths, found...); len(found) == 0 {
			t.Fatalf("no fixture matches %s", pattern)
		}
	}
	return paths
}

func TestScenariosOpenWhole(t *testing.T) {
	var steps []scenario.Step
	for _, path := range glob(t, "every-*.yaml", "shard-*/*/repro.yaml", "shard-*/corpus/*") {
		s, err := corpus.Load(path)
		requireWhole(t, path, s, err)
		steps = append(steps, s.Steps...)
	}
	for i, field := range reflect.VisibleFields(reflect.TypeFor[scenario.Step]()) {
		if !slices.ContainsFunc(steps, func(step scenario.Step) bool { return !reflect.ValueOf(step).Field(i).IsNil() }) {
			t.Errorf("no fixture has the step %s: add a file named every-*.yaml", field.Name)
		}
	}
}

func TestSummariesOpenWhole(t *testing.T) {
	for _, path := range glob(t, "*/summary.json") {
		summary, err := report.ReadSummary(filepath.Dir(path))
		requireWhole(t, path, summary, err)
	}
}

func TestAKnownListOpensWholeAndMeansTheSame(t *testing.T) {
	list, err := known.Load(fixtures + "known.yaml")
	requireWhole(t, fixtures+"known.yaml", map[string]known.List{"known": list}, err)
	var covered []string
	for _, release := range []string{"v1.34.9", "v1.35.0", "v1.37.2", "v1.37.3", "v1.38.4", "v1.39.0"} {
		if list.For(release).Covers("no-crash: panic in queue.(*PriorityQueue).Add [after a relist]") {
			covered = append(covered, release)
		}
	}
	if diff := cmp.Diff([]string{"v1.35.0", "v1.37.2", "v1.38.4"}, covered); diff != "" {
		t.Error(diff)
	}
}
