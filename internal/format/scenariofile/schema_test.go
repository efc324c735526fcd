package scenariofile

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

var update = flag.Bool("update", false, "write the JSON Schema anew")

type object = map[string]any

// schemaOf derives a schema from a type, so that the published one cannot drift.
func schemaOf(t reflect.Type) object {
	switch t {
	case reflect.TypeFor[scenario.Manifest]():
		return object{"$ref": "#/$defs/manifest"}
	case reflect.TypeFor[metav1.Duration]():
		return object{"$ref": "#/$defs/duration"}
	case reflect.TypeFor[metav1.Time]():
		return object{"type": "string"}
	case reflect.TypeFor[resource.Quantity]():
		return object{"type": []string{"string", "number"}}
	case reflect.TypeFor[json.RawMessage]():
		return object{"type": "object"}
	case reflect.TypeFor[map[string]*string]():
		return object{"type": "object", "additionalProperties": object{"type": []string{"string", "null"}}}
	case reflect.TypeFor[scenario.Step]():
		step := structSchema(t)
		step["minProperties"], step["maxProperties"] = 1, 1
		return object{"oneOf": []object{{"enum": []string{"settle", "restart"}}, step}}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Struct:
		return structSchema(t)
	case reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem())}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem())}
	case reflect.String:
		return object{"type": "string"}
	case reflect.Bool:
		return object{"type": "boolean"}
	default:
		return object{"type": "integer", "minimum": 0}
	}
}

func structSchema(t reflect.Type) object {
	properties, schema := object{}, object{"type": "object", "additionalProperties": false}
	var required []string
	for _, field := range reflect.VisibleFields(t) {
		if name, options, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous {
			if properties[name] = schemaOf(field.Type); options == "" {
				required = append(required, name)
			}
		}
	}
	if schema["properties"] = properties; required != nil {
		schema["required"] = required
	}
	if t == reflect.TypeFor[v1.Toleration]() {
		properties["tolerationSeconds"] = object{"type": "integer"}
	}
	return schema
}

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	const path = "../../../docs/scenario.schema.json"
	text := object{"type": "string", "minLength": 1}
	schema := schemaOf(reflect.TypeFor[document]())
	properties := schema["properties"].(object)
	properties["version"], properties["steps"].(object)["maxItems"] = object{"const": formatVersion}, maxSteps
	maps.Copy(schema, object{
		"$schema": "https://json-schema.org/draft/2020-12/schema",
		"title":   "A schedshake scenario",
		"$defs": object{
			"duration": object{"type": "string", "pattern": `^(0|([0-9]*\.?[0-9]+(ns|us|µs|ms|s|m|h))+)$`, "description": "Virtual time, such as 5ms. At most 1h."},
			"manifest": object{
				"type": "object", "description": "A Kubernetes object.", "required": []string{"apiVersion", "kind", "metadata"},
				"properties": object{"apiVersion": text, "kind": text, "metadata": object{"type": "object", "required": []string{"name"}}},
			},
		},
	})
	want, err := json.MarshalIndent(schema, "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(path, want, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	have, err := os.ReadFile(path)
	if diff := cmp.Diff(string(want), string(have)); diff != "" {
		t.Errorf("run this test with -update (%v):\n%s", err, diff)
	}
}
