package yunikorn_test

import (
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/internal/dialect/yunikorn"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/generate/generatetest"
)

func TestYuniKornScenariosEditALiveTree(t *testing.T) {
	var all strings.Builder
	var edits, trees int
	for seed := range uint64(300) {
		s := generate.FromSeed(generate.Config{Steps: 30, Dialect: yunikorn.Dialect{}.Additions()}, seed, generate.Either)
		data := generatetest.File(t, s)
		all.Write(data)
		exists := false
		for _, step := range s.Steps {
			if ref, _ := step.Subject(); ref.Kind != "ConfigMap" {
				continue
			}
			if exists == (step.Create != nil) {
				t.Fatalf("seed %d: %s does nothing", seed, step)
			}
			text := ""
			if exists = step.Delete == nil; step.Update != nil {
				text, edits = step.Update.Data["queues.yaml"], edits+1
			} else if step.Create != nil {
				text = step.Create.Object.(*v1.ConfigMap).Data["queues.yaml"]
			}
			var file struct {
				Partitions []struct{ Queues []struct{ Name string } }
			}
			if yaml.Unmarshal([]byte(text), &file) == nil && len(file.Partitions) == 1 && len(file.Partitions[0].Queues) == 1 && file.Partitions[0].Queues[0].Name == "root" {
				trees++
			}
		}
	}
	if edits < 100 || trees < edits*9/10 {
		t.Errorf("%d edits, and %d trees with one root", edits, trees)
	}
	for _, text := range []string{"applicationId", "queue: root.org.a", "guaranteed", "placementrules", "task-groups", "resource: configmaps", "vcore: lots"} {
		if !strings.Contains(all.String(), text) {
			t.Errorf("no scenario has %q", text)
		}
	}
}

func TestPodsNameNoQueueOfARefusedEdit(t *testing.T) {
	for seed := range uint64(1000) {
		for _, step := range generate.FromSeed(generate.Config{Steps: 40, Dialect: yunikorn.Dialect{}.Additions()}, seed, generate.Faulty).Steps {
			if step.Create != nil && strings.Contains(step.Create.GetLabels()["queue"], "no name") {
				t.Fatalf("seed %d: %s", seed, step)
			}
		}
	}
}
