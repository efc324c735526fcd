package binary

import (
	"os"
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

func TestABinaryIsShownOnlyFieldsThatItKnows(t *testing.T) {
	pod := &v1.Pod{Spec: v1.PodSpec{
		Resources: &v1.ResourceRequirements{}, InitContainers: []v1.Container{{RestartPolicy: ptr.To(v1.ContainerRestartPolicyAlways)}},
	}}
	for _, c := range []struct {
		userAgent, server, argument string
		sidecars, podResources      bool
	}{
		{"mine/v0.0.0 (linux/amd64)", "", "", true, true},
		{"kube-scheduler/v1.34.3 (linux/amd64)", "1.36", "", true, true},
		{"kube-scheduler/v1.33.0 (linux/amd64)", "1.36", "", true, false},
		{"kube-scheduler/v1.34.3 (linux/amd64)", "1.27", "", false, false},
		{"kube-scheduler/v1.34.3 (linux/amd64)", "", "--feature-gates=A=true,PodLevelResources=false", true, false},
	} {
		b := &binary{Spec: Spec{Command: []string{os.DevNull, c.argument}, ServerVersion: c.server}}
		b.build.learn(c.userAgent)
		spec := b.withoutYoungFields(scenario.Manifest{Object: pod}).Object.(*v1.Pod).Spec
		if (spec.InitContainers[0].RestartPolicy != nil) != c.sidecars || (spec.Resources != nil) != c.podResources {
			t.Errorf("%+v: got %+v", c, spec)
		}
	}
	if pod.Spec.Resources == nil || pod.Spec.InitContainers[0].RestartPolicy == nil {
		t.Error("the scenario's own pod was changed")
	}
}
