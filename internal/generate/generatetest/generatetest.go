// Package generatetest holds what the tests of generators share.
package generatetest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

// File returns a scenario's file, and fails the test unless the scenario comes back from it.
func File(t *testing.T, s scenario.Scenario) []byte {
	t.Helper()
	data, content := marshal(t, s)
	again, err := scenariofile.Parse("generated", data)
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	if _, read := marshal(t, again); !cmp.Equal(content, read) {
		t.Fatalf("the scenario does not come back from a file:\n%s", cmp.Diff(content, read))
	}
	return data
}

// marshal returns a scenario's file and its content, whichever Go types hold it.
func marshal(t *testing.T, s scenario.Scenario) (data []byte, content map[string]any) {
	t.Helper()
	data, err := scenariofile.Marshal(s)
	if err == nil {
		err = yaml.Unmarshal(data, &content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data, content
}
