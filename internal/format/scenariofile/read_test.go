package scenariofile_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/dialect/reference"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/generate"
)

const pod = "{apiVersion: v1, kind: Pod, metadata: {name: p0}}"

func TestParseNamesTheLineAndTheCause(t *testing.T) {
	bomb := "a: &a [" + strings.Repeat("x", 20_000) + "]\nb: [" + strings.Repeat("*a,", 16_000) + "]"
	for text, want := range map[string]string{
		"":                                 "f:1: empty",
		"steps: []":                        `f:1: not a scenario: it has no "version: 1"`,
		"\nversion: 1.0":                   `f:2: unknown version "1.0"`,
		"version: 1\n---\nversion: 1":      "f:3: a second document",
		"version: 1\nstepz: []":            `f:2: unknown field "stepz"`,
		"version: 1\nseed: 1\nseed: 2":     `f:3: "seed" appears twice`,
		"version: 1\nseed: -1":             "f:2: seed must be a whole number",
		"version: 1\nsteps: {}":            "f:2: steps must be a list",
		"version: 1\nsteps:\n\t- settle":   "f:3: found character that cannot start any token (indent with spaces, not tabs)",
		"version: 1\nsteps:\n- nap":        `f:3: unknown step "nap"`,
		"version: 1\nsteps:\n- wait:":      `f:3: the step "wait" is empty`,
		"version: 1\nsteps:\n- wait: 5":    `f:3: wait: bad value "5"`,
		"version: 1\nsteps:\n- wait: -1s":  "f:3: wait: -1s is not between",
		"version: 1\nsteps:\n- wait: 300y": `f:3: wait: bad value "300y"`,
		"version: 1\nsteps:\n- wait: 61m":  "f:3: wait: 1h1m0s is not between",

		"version: 1\nsteps:\n- wait: 1s\n  settle: {}":                    "f:4: a step does one thing",
		"version: 1\nsteps:\n- pause: {at: pop, for: 1h, count: 10000}":   "f:3: the waits, pauses and outages so far exceed",
		"version: 1\nsteps:\n- fail: {call: bind}":                        `f:3: fail: call "bind" must be a verb and a resource`,
		"version: 1\nsteps:\n- delete: {name: p0}":                        "f:3: delete: it must name its object",
		"version: 1\nsteps:\n- create: {kind: Pod}":                       "f:3: not a Kubernetes object",
		"version: 1\nsteps:\n- create: {apiVersion: v1, kind: Pdo}":       `f:3: unknown kind "Pdo"`,
		"version: 1\nsteps:\n- create: {apiVersion: v1, kind: Pod}":       "f:3: this Pod has no metadata.name",
		"version: 1\nsteps:\n- resize: {name: p, requests: {cpu: 1e999}}": "f:3: cpu: the exponent",

		"version: 1\nsteps:\n" + strings.Repeat("  - settle\n", 100_001):   "f:2: more steps than the limit of 100000",
		"version: 1\nsteps: [" + strings.Repeat("settle,", 100_001) + "]":  "f:2: more steps than the limit of 100000",
		"version: 1\nstart: [" + strings.Repeat(",", 12_000_000) + "]":     "f: more than the limit of 12 million",
		"a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "\n": "f:1: nested more than 200",
		`{"steps": [` + strings.Repeat(`{"a": "]\"", "b": 1},`, 100_001):   "f:1: more steps than the limit",
		"```yaml\nversion: 1\n```":                                         "f:1: found character that cannot start any token (remove the Markdown fence)",
		"version: 1\nseed:\u00a01\nsteps: []":                              "f:2: could not find expected ':' (the file has a no-break space on line 2)",
		"a: &a [*a]":                                                       "f:1: nested more than 200",
		bomb:                                                               "f:2: aliases expand to more than 32 MiB",
	} {
		if _, err := scenariofile.Parse("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.70q: got %v, want %s", text, err, want)
		}
	}
}

func TestScalarsStayAsTyped(t *testing.T) {
	manifests, err := scenariofile.ParseManifests("f", []byte("{apiVersion: v1, kind: Pod, metadata: {name: 007, labels: {a: no, b: 1.10, c: 2024-01-02, env: prod}}}"))
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"a": "no", "b": "1.10", "c": "2024-01-02", "env": "prod"}
	if diff := cmp.Diff(want, manifests[0].GetLabels()); diff != "" || manifests[0].GetName() != "007" {
		t.Errorf("name %q, labels:\n%s", manifests[0].GetName(), diff)
	}
}

func TestTextAsOtherProgramsWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 1, "finding": "\ud83d\uDE00 \\ud83d\\ude00 \u00e9"}`: `😀 \ud83d\ude00 é`,
		"version: 1\nfinding: >\n  a:\u00a0b\n  c\n":                      "a: b c",
	} {
		if s, err := scenariofile.Parse("f", []byte(text)); err != nil || s.Finding != want {
			t.Errorf("%s: got %q, %v", text, s.Finding, err)
		}
	}
}

func TestAFieldOfALaterReleaseIsKept(t *testing.T) {
	manifests, err := scenariofile.ParseManifests("f", []byte("apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: p0}\n  spec: {novel: 3}"))
	if err != nil || len(manifests) != 1 {
		t.Fatalf("got %d objects and %v", len(manifests), err)
	}
	if text, _ := scenariofile.MarshalManifest(manifests[0]); !strings.Contains(string(text), "novel: 3") || !strings.Contains(string(text), "kind: Pod") {
		t.Errorf("got %s", text)
	}
}

func marshal(t *testing.T, s scenario.Scenario) string {
	t.Helper()
	data, err := scenariofile.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func roundTrip(t *testing.T, s scenario.Scenario) scenario.Scenario {
	t.Helper()
	text := marshal(t, s)
	again, err := scenariofile.Parse("f", []byte(text))
	if err != nil && !errors.Is(err, scenariofile.ErrUnknownField) {
		t.Fatalf("%v in\n%s", err, text)
	}
	if diff := cmp.Diff(asJSON(t, s), asJSON(t, again)); diff != "" {
		t.Fatalf("the scenario changed:\n%s", diff)
	}
	return again
}

func asJSON(t *testing.T, s scenario.Scenario) (value any) {
	t.Helper()
	data, err := json.Marshal(s)
	if err := errors.Join(err, json.Unmarshal(data, &value)); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestGeneratedScenariosSurviveAFile(t *testing.T) {
	config := generate.Config{Steps: generate.AnyLength, Dialect: reference.Dialect{}.Additions(), Extras: []string{"volumes", "devices"}, Points: []string{"pop"}}
	for seed := range uint64(200) {
		roundTrip(t, generate.FromSeed(config, seed, generate.Either))
	}
}

func TestAwkwardTextSurvivesAFile(t *testing.T) {
	for _, text := range []string{"no", "1.10", "null", "~", "<<", " a", "a\n", "\n", "a\r\nb", "\ta\n b", "#", "a: b", "\x1b[2J", "\u2028", "é😀", "---", "0x1F", "1_000"} {
		p := &v1.Pod{}
		p.Name, p.Annotations = "p0", map[string]string{text: text}
		if got := roundTrip(t, scenario.Scenario{Target: text, Start: []scenario.Manifest{{Object: p}}}); got.Target != text {
			t.Errorf("%q came back as %q", text, got.Target)
		}
	}
}

// FuzzParse checks that no input panics, that each error has a place, and that what is
// read can be saved and read again.
func FuzzParse(f *testing.F) {
	f.Add([]byte("version: 1\nstart: [&p " + pod + "]\nsteps:\n- recreate: {<<: *p}\n- settle\n- pause: {at: pop, for: 1ms}\n- update: {kind: Pod, name: p0, patch: {a: null}}"))
	f.Add([]byte("{apiVersion: v1, kind: List, items: [" + pod + ", {apiVersion: a.b/v1, kind: C, metadata: {name: c}}]}"))
	for seed := range uint64(4) {
		data, _ := scenariofile.Marshal(generate.FromSeed(generate.Config{Steps: 4}, seed, generate.Faulty))
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, errManifests := scenariofile.ParseManifests("f", data)
		s, err := scenariofile.Parse("f", data)
		for _, err := range []error{err, errManifests} {
			if err != nil && !strings.HasPrefix(err.Error(), "f:") {
				t.Fatalf("an error without a place: %v", err)
			}
		}
		if err != nil {
			return
		}
		again, err := scenariofile.Parse("f", []byte(marshal(t, s)))
		if err != nil || again.Size() != s.Size() {
			t.Fatalf("saved and read again, %d steps became %d: %v", s.Size(), again.Size(), err)
		}
		for i, step := range s.Steps {
			if step.Update == nil && step.String() != again.Steps[i].String() {
				t.Fatalf("%s became %s", step, again.Steps[i])
			}
		}
	})
}

func TestAnUnknownFieldInAScenarioIsAnError(t *testing.T) {
	s, err := scenariofile.Parse("f", []byte("version: 1\nstart:\n- {apiVersion: v1, kind: Pod, metadata: {name: p0, uid: u},\n   spec: {novel: 3}}"))
	if !errors.Is(err, scenariofile.ErrUnknownField) || !strings.HasPrefix(err.Error(), "f:4:") || len(s.Start) != 1 {
		t.Errorf("got %d objects and %v", len(s.Start), err)
	}
}
