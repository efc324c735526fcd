package needs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/needs"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

const text = `
version: 1
start:
- {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {cpu: 2, memory: 4Ti}}}
steps:
- pause: {at: Lock in mine.(*P).Reserve < runtime.run, for: 2ms}
- create:
    apiVersion: v1
    kind: Pod
    metadata: {name: p0}
    spec:
      containers: [{name: c, image: app, resources: {requests: {cpu: 1E}}}]
      affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}}, {topologyKey: rack}]}}
- lag: {resource: pods, for: 5ms}
- update: {kind: Pod, name: p0, labels: {app: a}, annotations: {note: b}}
- recreate: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
- terminate: {name: p0}
- create: {apiVersion: v1, kind: Node, metadata: {name: n1}}
`

func file(t *testing.T, s scenario.Scenario) string {
	t.Helper()
	data, err := scenariofile.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRemoveTakesOneThingAway(t *testing.T) {
	s, err := scenariofile.Parse("text", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	whole := file(t, s)
	for need, c := range map[string]struct{ goes, stays string }{
		"pause":                      {"pause", "lag"},
		"pause in mine.(*P).Reserve": {"pause", "lag"},
		"restart or lag":             {"lag", "wait: 1ms"},
		"update Pod labels":          {"app: a", "note: b"},
		"update Pod":                 {"note: b", "recreate"},
		"terminate Pod":              {"terminate", "force: true"},
		"delete Pod":                 {"recreate", "update"},
		"recreate Pod":               {"recreate", "terminate: {name: p0-4}"},
		"Pod.podAffinity":            {"topologyKey", "1E"},
		"Node":                       {"n0", "p0"},
		"second Node":                {"n1", "n0"},
		"second term":                {"rack", "zone"},
		"huge amount":                {"1E", "4Ti"},
		"empty selector":             {"labelSelector: {}", "DoesNotExist"},
		"unlabelled Pod":             {"", "schedshake.io/unused"},
		"preemption":                 {"", "preemptionPolicy: Never"},
		"grace period":               {"", "terminationGracePeriodSeconds: 0"},
		"add Node":                   {"", "settle"},
	} {
		rest, found := needs.Remove(s, need)
		got := file(t, rest)
		if !found || needs.Check(need) != nil || c.goes != "" && (!strings.Contains(whole, c.goes) || strings.Contains(got, c.goes)) || !strings.Contains(got, c.stays) {
			t.Errorf("without %s (found: %t):\n%s", need, found, got)
		}
		if _, again := needs.Remove(rest, need); again {
			t.Errorf("some of %s is left", need)
		}
	}
	for _, need := range []string{"pause in other.F", "lag nodes", "fail", "delete Node", "recreate Node", "update Pod requests", "Pod.podAntiAffinity", "Queue"} {
		if _, found := needs.Remove(s, need); found {
			t.Errorf("%s is not there, but was found", need)
		}
	}
	if file(t, s) != whole {
		t.Error("the scenario itself has changed")
	}
	want := []string{
		"Pod.annotations", "Pod.podAffinity", "add Node", "delete Pod", "empty selector", "huge amount", "lag pods", "pause in mine.(*P).Reserve",
		"preemption", "recreate Pod", "terminate Pod", "unlabelled Pod", "update Pod",
	}
	if got := needs.Candidates(s, []string{"mine"}); !slices.Equal(got, want) {
		t.Errorf("the candidates are %q", got)
	}
}
