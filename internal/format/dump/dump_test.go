package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	v1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fromText(text string) (*State, error) { return Load([]string{"-"}, strings.NewReader(text)) }

func contents(s *State) string { return string(must(json.MarshalIndent(s.Objects, "", " "))) }

func TestARealDumpKeepsItsPodsAsTheyWere(t *testing.T) {
	state := must(Load([]string{"testdata/cluster-dump.yaml"}, nil))
	got := map[string]string{}
	for _, m := range state.Objects {
		if pod, ok := m.Object.(*v1.Pod); ok {
			got[pod.Name] = fmt.Sprintf("%s on %q, nominated %q, terminating %t", pod.Status.Phase, pod.Spec.NodeName, pod.Status.NominatedNodeName, pod.DeletionTimestamp != nil)
		}
	}
	for name, want := range map[string]string{
		"web-1":  `Running on "node-a", nominated "", terminating false`,
		"batch":  `Running on "node-a", nominated "", terminating true`,
		"urgent": `Pending on "", nominated "node-a", terminating false`,
	} {
		if got[name] != want {
			t.Errorf("%s is %s, want %s", name, got[name], want)
		}
	}
	if !strings.Contains(contents(state), "not-a-real-secret") {
		t.Error("the environment, which a plugin may read, was dropped")
	}
}

func TestEveryFormGivesTheSameState(t *testing.T) {
	asYAML, asJSON := string(must(os.ReadFile("testdata/cluster-dump.yaml"))), string(must(os.ReadFile("testdata/cluster-dump.json")))
	var list struct{ Items []json.RawMessage }
	if err := json.Unmarshal([]byte(asJSON), &list); err != nil {
		t.Fatal(err)
	}
	var documents []string
	folder := t.TempDir()
	for i, item := range slices.Backward(list.Items) {
		documents = append(documents, string(must(yaml.JSONToYAML(item))))
		sub := filepath.Join(folder, fmt.Sprint(i%2))
		if err := errors.Join(os.MkdirAll(sub, 0o700), os.WriteFile(filepath.Join(sub, fmt.Sprint(i, ".JSON")), item, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	want := contents(must(fromText(asYAML)))
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, text := range map[string]string{
		"JSON":                   asJSON,
		"JSON with tabs":         strings.ReplaceAll(asJSON, "    ", "\t"),
		"a JSON array":           string(must(json.Marshal(list.Items))),
		"reversed documents":     strings.Join(documents, "---\n"),
		"Helm's empty documents": "---\n# Source: a.yaml\n---\n\n---\n" + strings.Join(documents, "---\n# Source: b.yaml\n---\n") + "---\n",
		"a BOM and CRLF":         "\uFEFF" + crlf(asYAML),
		"UTF-16 YAML":            must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(asYAML))),
		"UTF-16 JSON":            must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf(asJSON))),
		"the same twice":         asYAML + "---\n" + asJSON,
	} {
		if state, err := fromText(text); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, contents(state)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
	if diff := cmp.Diff(want, contents(must(Load([]string{folder}, nil)))); diff != "" {
		t.Errorf("a folder:\n%s", diff)
	}
}

func TestIgnoredKindsAreCountedAndNotRead(t *testing.T) {
	state := must(fromText(`
- {apiVersion: batch/v1, kind: Job, metadata: {generateName: hook-}, spec: {novel: true}}
- {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {key: not base64}}
- {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: a}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: app}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: scheduler-queues}}
- {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: g}}`))
	const want = "loaded 2 ConfigMap, 1 PodGroup; ignored 1 Job, 1 SealedSecret, 1 Secret"
	if got := state.Loaded() + "; " + state.Ignored(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnAmbiguousDumpIsRefused(t *testing.T) {
	const list, node = "apiVersion: v1\nkind: List\nitems: []\n", `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n0"}`
	for text, want := range map[string]string{
		list + list:                              `standard input:4: "apiVersion" appears twice in the object (is a line of --- missing?)`,
		node + "}\n" + node + "}\n{\"kind\": 1}": "standard input:3: not a Kubernetes object",
		list:                                     "there is no object in it",
		"NAME  READY\nweb   1/1":                 "standard input:1: not a Kubernetes object",
		node + "}\n---\n" + node + `, "spec": {"unschedulable": true}}`: "node n0 appears twice, and differs",
	} {
		if _, err := fromText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.yaml")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, 1<<30)); err != nil {
		t.Fatal(err)
	}
	if _, err := Load([]string{path}, nil); err == nil || !strings.Contains(err.Error(), "huge.yaml: larger than the limit of 128 MiB") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkLoad reads a List of copies of a real pod.
func BenchmarkLoad(b *testing.B) {
	var list struct{ Items []json.RawMessage }
	if err := json.Unmarshal(must(os.ReadFile("testdata/cluster-dump.json")), &list); err != nil {
		b.Fatal(err)
	}
	pod := list.Items[slices.IndexFunc(list.Items, func(item json.RawMessage) bool { return bytes.Contains(item, []byte("web-1")) })]
	for _, pods := range []int{500, 5000} {
		var items []json.RawMessage
		for i := range pods {
			items = append(items, bytes.Replace(pod, []byte("web-1"), fmt.Append(nil, "web-", i), 1))
		}
		text := string(must(yaml.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": items})))
		b.Run(fmt.Sprint(pods, "pods"), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				must(fromText(text))
			}
		})
	}
}
