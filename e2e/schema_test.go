package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"
)

func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(root, "docs", "scenario.schema.json"))
	check(t, err)
	validate := func(text []byte) error {
		data, err := yaml.YAMLToJSON(text)
		check(t, err)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		check(t, err)
		return schema.Validate(value)
	}
	files, _ := filepath.Glob(filepath.Join(root, "corpus", "*", "*.yaml"))
	for _, file := range append(files, "testdata/namespace-label.yaml") {
		text, err := os.ReadFile(file)
		check(t, err)
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	for _, text := range []string{
		"steps: []", "version: 2", "version: 1\nstepz: []", "version: 1\nsteps: [nap]", "version: 1\nsteps: [wait: soon]",
		"version: 1\nsteps: [{wait: 1s, settle: {}}]", "version: 1\nsteps: [pause: {for: 1s}]", "version: 1\nstart: [kind: Pod]",
	} {
		if run(t, 2, stress, "replay", write(t, t.TempDir(), "bad.yaml", text)); validate([]byte(text)) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}
