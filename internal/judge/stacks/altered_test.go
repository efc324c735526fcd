package stacks_test

import (
	"fmt"
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/diff"

	"github.com/schedshake/schedshake/internal/judge/stacks"
)

// The table comes from the function that the detector calls, so a change of its format shows here.
func TestAlterations(t *testing.T) {
	original := &v1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "p0", Labels: map[string]string{"a": "é", "b": "2"}},
		Spec: v1.PodSpec{Containers: []v1.Container{{Name: "c"}}, Volumes: []v1.Volume{{VolumeSource: v1.VolumeSource{
			EmptyDir: &v1.EmptyDirVolumeSource{SizeLimit: resource.NewQuantity(1000, resource.DecimalSI)},
		}}}},
	}
	const harmless = ""
	for field, change := range map[string]func(*v1.Pod){
		"metadata.labels":   func(pod *v1.Pod) { delete(pod.Labels, "b") },
		"metadata.uid":      func(pod *v1.Pod) { pod.UID = "new" },
		"spec.containers":   func(pod *v1.Pod) { pod.Spec.Containers[0].Image = "new" },
		"spec.nodeName":     func(pod *v1.Pod) { pod.Spec.NodeName, pod.Status.Phase = "n0", v1.PodRunning },
		"status.conditions": func(pod *v1.Pod) { pod.Status.Conditions = []v1.PodCondition{{Type: v1.PodScheduled}} },
		harmless:            func(pod *v1.Pod) { _ = pod.Spec.Volumes[0].EmptyDir.SizeLimit.String() },
	} {
		cached := original.DeepCopy()
		change(cached)
		got := stacks.ParseAlterations(fmt.Sprintf("a log line\nCACHE *v1.Pod[3] ALTERED!\n%v\npanic: cache *v1.Pod modified\n", diff.ObjectGoPrintSideBySide(cached, original)))
		if len(got) != 1 || got[0].Kind != "Pod" || got[0].Field != field || got[0].Harmless != (field == harmless) {
			t.Errorf("%q: got %+v", field, got)
		}
	}
}
