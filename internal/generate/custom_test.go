package generate_test

import (
	"cmp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/generate/generatetest"
	"github.com/schedshake/schedshake/internal/generate/vocabulary"
)

const gangCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gangs.example.com}
spec:
  group: example.com
  names: {kind: Gang, plural: gangs}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size]
              properties:
                size: {type: integer, minimum: 1, maximum: 3}
                mode: {type: string, enum: [strict, loose]}
                policy: {type: string}
                ticket: {type: string, pattern: '^T[0-9]+$'}
                nodeNames: {type: array, maxItems: 2, items: {type: string}}
                odd: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 1}]}
                max:
                  type: object
                  additionalProperties: {anyOf: [{type: integer}, {type: string}], pattern: '^[0-9]+(m|Gi)?$', x-kubernetes-int-or-string: true}
`

func studying(t *testing.T, crd string) (generate.Config, *cluster.API) {
	t.Helper()
	crds, errCRD := scenariofile.ParseCRDs("crd", []byte(crd))
	samples, errSample := scenariofile.ParseManifests("sample", []byte(`{apiVersion: example.com/v1, kind: Gang, metadata: {name: a}, spec: {size: 2, ticket: T7, max: {example.com/fpga: 9}}}`))
	api, err := cluster.NewAPI(crds, "")
	if err := cmp.Or(errCRD, errSample, err); err != nil {
		t.Fatal(err)
	}
	config := generate.Config{Steps: generate.AnyLength}
	config.Study(crds, samples, vocabulary.Vocabulary{
		Keys: []vocabulary.Key{{Name: "example.com/gang", On: vocabulary.Pods}}, Words: []vocabulary.Word{{Text: "pack", Beside: "policy"}},
	})
	return config, api
}

func TestCustomResourcesAreValidAndMeetThePods(t *testing.T) {
	config, api := studying(t, strings.Replace(gangCRD, ", x-kubernetes-validations: [{rule: self % 2 == 1}]", "", 1))
	all, applied, gangs := "", map[string]int{}, 0
	synctest.Test(t, func(t *testing.T) {
		for seed := range uint64(200) {
			s := generate.FromSeed(config, seed, generate.Either)
			if seed%2 == 0 {
				s = generate.Mutate(config, s, seed)
			}
			c, members := cluster.New(func(string, string) {}), map[string]int{}
			c.Define(api)
			for _, step := range s.Steps {
				ref, _ := step.Subject()
				if ref.Kind == "" {
					continue
				}
				switch err := c.Apply(step); {
				case ref.Kind == "Gang" && apierrors.IsInvalid(err):
					t.Errorf("seed %d: %s: %v", seed, step, err)
				case ref.Kind == "Gang" && err == nil:
					verb, _, _ := strings.Cut(step.String(), " ")
					applied[verb]++
					members[ref.Namespace+"/"+ref.Name] += 100
				case ref.Kind == "Pod" && step.Create != nil:
					members[ref.Namespace+"/"+step.Create.GetLabels()["example.com/gang"]]++
				}
			}
			for _, n := range members {
				if n > 100 && n%100 >= 2 {
					gangs++
				}
			}
			all += string(generatetest.File(t, s))
		}
		time.Sleep(time.Minute)
	})
	if len(applied) != 4 || gangs < 100 {
		t.Errorf("the steps on gangs were %v, and %d gangs had two members", applied, gangs)
	}
	for _, text := range []string{"policy: pack", "ticket: T7", "mode: loose", "nodeNames: [n", "example.com/fpga"} {
		if !strings.Contains(all, text) {
			t.Errorf("no scenario has %q", text)
		}
	}
}

func TestWhatACELRuleGuardsIsNeitherMadeUpNorEdited(t *testing.T) {
	config, _ := studying(t, gangCRD)
	for seed := range uint64(100) {
		s := generate.FromSeed(config, seed, generate.Either)
		if text := string(generatetest.File(t, s)); strings.Contains(text, "odd:") {
			t.Fatal(text)
		}
		for _, step := range s.Steps {
			if step.Update != nil && step.Update.Kind == "Gang" {
				t.Fatal(step)
			}
		}
	}
}

func TestHooksSeeEachNewObject(t *testing.T) {
	config, _ := studying(t, gangCRD)
	config.Hooks = []func(target.Choices, scenario.Object){func(_ target.Choices, object scenario.Object) { object.SetGenerateName("hooked") }}
	for seed := range uint64(20) {
		for _, step := range generate.FromSeed(config, seed, generate.Either).Steps {
			if step.Create == nil {
				continue
			}
			switch step.Create.Object.(type) {
			case *v1.Pod, *v1.Node, *unstructured.Unstructured:
				if step.Create.GetGenerateName() != "hooked" {
					t.Errorf("seed %d: no hook saw %s", seed, step)
				}
			}
		}
	}
}
