package binary

import (
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Canaries returns scenarios in which any working scheduler of any dialect binds a pod.
// Each waits longer than the last.
func Canaries() (all []scenario.Scenario) {
	room := v1.ResourceList{v1.ResourceCPU: resource.MustParse("4"), v1.ResourceMemory: resource.MustParse("8Gi"), v1.ResourcePods: resource.MustParse("10")}
	node := &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n0"}, Status: v1.NodeStatus{Capacity: room}}
	pod := &v1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "p0", Labels: map[string]string{"applicationId": "a0"}},
		Spec: v1.PodSpec{Containers: []v1.Container{{
			Name: "c", Image: "app", Resources: v1.ResourceRequirements{Requests: v1.ResourceList{v1.ResourceCPU: resource.MustParse("1")}},
		}}},
	}
	for _, wait := range []time.Duration{time.Millisecond, 5 * time.Second} {
		all = append(all, scenario.Scenario{Seed: 1, Steps: []scenario.Step{
			{Create: &scenario.Manifest{Object: node}}, {Create: &scenario.Manifest{Object: pod}}, {Wait: &metav1.Duration{Duration: wait}},
		}})
	}
	return all
}
