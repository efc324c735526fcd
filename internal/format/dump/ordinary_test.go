package dump

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func names(s *State) (all []string) {
	for _, m := range s.Objects {
		all = append(all, m.Ref().String())
	}
	return all
}

func TestAStreamOfJSONObjectsIsAList(t *testing.T) {
	const a, b = "{\n  \"apiVersion\": \"v1\", \"kind\": \"Node\",\n  \"metadata\": {\"name\": \"a\"}\n}", `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "b"}}`
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b + "\r\n"))
	for _, text := range []string{a + "\n" + b + "\n", b + a, "\ufeff" + a + "\nnull\n" + b, utf16} {
		if state, err := fromText(text); err != nil || !slices.Equal(names(state), []string{"node a", "node b"}) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAKustomizationIsBuilt(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"kustomization.yaml": "namespace: team\nresources: [pod.yaml]\npatches: [{path: patch.yaml}]\n",
		"pod.yaml":           "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: app}]}}",
		"patch.yaml":         "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {nodeName: n0}\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range []string{dir, filepath.Dir(dir), filepath.Join(dir, "kustomization.yaml")} {
		if state, err := Load([]string{path}, nil); err != nil || len(state.Objects) != 1 || state.Objects[0].String() != "pod team/p (on n0)" {
			t.Errorf("%s: got %v, %v", path, state, err)
		}
	}
}

func TestGenerateNameGivesEachObjectItsOwn(t *testing.T) {
	const a, b = "{apiVersion: v1, kind: Pod, metadata: {generateName: job-}}\n---\n", "{apiVersion: v1, kind: Pod, metadata: {generateName: job-, labels: {k: v}}}\n---\n"
	first, second := must(fromText(a+a+b)), must(fromText(b+a+a))
	if len(first.Objects) != 3 || !strings.HasPrefix(names(first)[0], "pod job-") || contents(first) != contents(second) {
		t.Errorf("got %v and %v", names(first), names(second))
	}
}

func TestAnOldBudgetKeepsItsMeaning(t *testing.T) {
	const budget = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: b}\nspec:\n  "
	for spec, want := range map[string]string{"selector: {matchLabels: {app: a}}": "covers app=a", "selector: {}": "covers no pods", "minAvailable: 1": "covers no pods"} {
		if m := must(fromText(budget + spec)).Objects[0]; m.Kind().Version != "v1" || !strings.Contains(m.String(), want) {
			t.Errorf("%s: got %s in %s", spec, m, m.Kind())
		}
	}
	if _, err := fromText(budget + "retired: true"); err == nil || !strings.Contains(err.Error(), "standard input:5: ") || !strings.Contains(err.Error(), "as policy/v1") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyATypedSlipIsADoubt(t *testing.T) {
	for object, doubts := range map[string]int{
		"metadata: {name: p}, spec: {warpDrive: 9}":           0,
		"metadata: {name: p, uid: u}, spec: {nodeNames: [a]}": 0,
		"metadata: {name: p}, spec: {tolerrations: []}":       1,
		"metadata: {name: p}, spec: {nodeselector: {}}":       1,
	} {
		if state := must(fromText("{apiVersion: v1, kind: Pod, " + object + "}")); len(state.Doubts) != doubts {
			t.Errorf("%s: got %v", object, state.Doubts)
		}
	}
}

func TestACustomResourceKeepsEveryField(t *testing.T) {
	text := contents(must(fromText("{apiVersion: example.com/v1, kind: Policy, metadata: {name: p}, spec: {args: [fast], env: {zone: west}}}")))
	if !strings.Contains(text, "fast") || !strings.Contains(text, "west") {
		t.Errorf("got %s", text)
	}
}
