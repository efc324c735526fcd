package vocabulary_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedshake/schedshake/internal/generate/vocabulary"
)

func TestKeysAreFollowedThroughTheModule(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":     "module example.com/m\n",
		"api/api.go": `package api; const Group = "example.com"; const Gang = Group + "/gang"`,
		"util/util.go": `package util
			import keys "example.com/m/api"
			func GangOf(p *v1.Pod) string { return p.Labels[keys.Gang] }
			func Unused(p *v1.Pod) string { return p.Labels["example.com/unused"] }`,
		"plugin/plugin.go": `package plugin
			import "example.com/m/util"
			func Filter(pod *v1.Pod, info NodeInfo) bool { return util.GangOf(pod) != "" && pod.Spec.Resources.Requests["example.com/gpu"] > 0 }
			func tier(info NodeInfo) bool { return info.Node().GetLabels()["tier"] == "gold" }
			func patience(class v1.PriorityClass) { strconv.ParseBool(class.Annotations["example.com/patient"]) }
			func mode(c Config) { switch c.Policy { case "strict": } }`,
		"plugin/plugin_test.go": `package plugin; func f(pod *v1.Pod) { _ = pod.Labels["in-a-test"] }`,
		"plugin/broken.go":      "not Go",
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := vocabulary.Vocabulary{
		Keys: []vocabulary.Key{
			{Name: "tier", On: vocabulary.Nodes, Values: []string{"gold"}},
			{Name: "example.com/patient", Annotation: true, On: vocabulary.Others, Values: []string{"true", "false"}},
			{Name: "example.com/gang", On: vocabulary.Pods},
		},
		Resources: []string{"example.com/gpu"},
		Words:     []vocabulary.Word{{Text: "gold"}, {Text: "strict", Beside: "policy"}},
	}
	if diff := cmp.Diff(want, vocabulary.Read([]string{filepath.Join(root, "plugin", "plugin.go"), "trimmed/path.go"})); diff != "" {
		t.Error(diff)
	}
}
