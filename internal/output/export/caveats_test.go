package export_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/dialect/kube/probe"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/output/export"
)

func TestKubectlCannotPlayTheProbe(t *testing.T) {
	for key, want := range map[string]int{probe.Annotation: 1, "example.com/note": 0} {
		pod := &v1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "p", Annotations: map[string]string{key: probe.WaitAtPermit}}}
		s := scenario.Scenario{Steps: []scenario.Step{{Create: &scenario.Manifest{Object: pod}}}}
		if got := export.Caveats(s, evidence.Trace{Symptom: evidence.Symptom{Sign: evidence.Bound}}); len(got) != want {
			t.Errorf("with the annotation %s, the caveats are %q", key, got)
		}
	}
}
