package generate_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/generate"
)

func TestBestEffortPodsJoinGroupsWhenAskedFor(t *testing.T) {
	count := func(extras ...string) (n int) {
		for seed := range uint64(300) {
			for _, step := range generate.FromSeed(generate.Config{Steps: 20, Extras: extras, Dialect: volcano.Promises{}.Additions()}, seed, generate.Faulty).Steps {
				if step.Create == nil {
					continue
				}
				if pod, ok := step.Create.Object.(*v1.Pod); ok && pod.Annotations["scheduling.k8s.io/group-name"] != "" && len(pod.Spec.Containers[0].Resources.Requests) == 0 {
					n++
				}
			}
		}
		return n
	}
	if plain, more := count(), count("best-effort"); more <= 2*plain {
		t.Errorf("%d such pods with the extra, and %d without", more, plain)
	}
}
