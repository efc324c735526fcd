package volcano_test

import (
	"reflect"
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/generate/generatetest"
)

func TestVolcanoScenariosAreReadableAndVaried(t *testing.T) {
	config := generate.Config{Steps: 30, Dialect: volcano.Promises{DrawsConfig: true}.Additions()}
	var all strings.Builder
	for seed := range uint64(60) {
		s := generate.FromSeed(config, seed, generate.Either)
		data := generatetest.File(t, s)
		if _, err := volcano.Info(s.Start[0].Object.(*v1.ConfigMap).Data[volcano.ConfigKey]); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if !reflect.DeepEqual(generate.Mutate(config, s, seed).Start, s.Start) {
			t.Fatalf("seed %d: a mutation changes the configuration", seed)
		}
		all.Write(data)
	}
	for _, text := range []string{"kind: Queue", "parent: q0", "guarantee", "Closing", "minMember: 2", "group-name", "enableHierarchy", "proportion", "reclaim", "enableTopologyAwarePreemption"} {
		if !strings.Contains(all.String(), text) {
			t.Errorf("no scenario has %q", text)
		}
	}
}

func TestAGivenVolcanoConfigurationIsLeftAlone(t *testing.T) {
	own := []scenario.Manifest{{Object: &v1.ConfigMap{Data: map[string]string{volcano.ConfigKey: volcano.HierarchyConfig}}}}
	for _, config := range []generate.Config{
		{Steps: 30, Dialect: volcano.Promises{}.Additions()},
		{Steps: 30, Dialect: volcano.Promises{DrawsConfig: true}.Additions(), Start: own},
	} {
		nodes := 0
		for seed := range uint64(100) {
			s := generate.FromSeed(config, seed, generate.Either)
			if len(s.Start) != len(config.Start) {
				t.Fatalf("seed %d adds to the starting state", seed)
			}
			for i, step := range s.Steps {
				if ref, _ := step.Subject(); ref.Kind == "ConfigMap" {
					t.Fatalf("seed %d: %s", seed, step)
				} else if ref.Kind == "Node" && i < 8 {
					nodes++
				}
			}
		}
		if nodes < 100 {
			t.Errorf("100 scenarios open with %d nodes", nodes)
		}
	}
}
