package resources_test

import (
	"fmt"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/scheduler/internal/fixture"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

func TestAmountAgreesWithQuantity(t *testing.T) {
	quantities := gopter.CombineGens(gen.Int64Range(0, 999_999_999), gen.IntRange(-3, 17)).Map(func(parts []any) string {
		return fmt.Sprintf("%de%d", parts[0], parts[1])
	})
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("sum, difference and order", prop.ForAll(func(x, y string) bool {
		p, q := resource.MustParse(x), resource.MustParse(y)
		a, b := resources.FromQuantity(p), resources.FromQuantity(q)
		sum, difference := p.DeepCopy(), p.DeepCopy()
		sum.Add(q)
		difference.Sub(q)
		return sum.Cmp(a.Add(b).Quantity()) == 0 && difference.Cmp(a.Sub(b).Quantity()) == 0 && a.Exceeds(b) == (p.Cmp(q) > 0)
	}, quantities, quantities))
	properties.TestingRun(t)
}

func TestOddQuantities(t *testing.T) {
	for text, want := range map[string]resources.Amount{"-5": {}, "0": {}, "1n": resources.Milli(1), "1500u": resources.Milli(2)} {
		if got := resources.FromQuantity(resource.MustParse(text)); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	if resources.FromQuantity(resource.MustParse("1e999999999")).Exact() {
		t.Error("1e999999999 counts as exact")
	}
}

func TestOfPod(t *testing.T) {
	always := v1.ContainerRestartPolicyAlways
	sidecar := fixture.Container("2")
	sidecar.RestartPolicy = &always
	inits := func(containers ...v1.Container) fixture.Edit {
		return func(pod *v1.Pod) { pod.Spec.InitContainers = containers }
	}
	podLevel, half := fixture.Container("7").Resources, fixture.Container("500m").Resources
	for name, tc := range map[string]struct {
		edit fixture.Edit
		cpu  int64
	}{
		"a small init container":   {inits(fixture.Container("500m")), 1000},
		"a large init container":   {inits(fixture.Container("4")), 4000},
		"a sidecar":                {inits(sidecar), 3000},
		"an init before a sidecar": {inits(fixture.Container("4"), sidecar), 4000},
		"an init after a sidecar":  {inits(sidecar, fixture.Container("4")), 6000},
		"overhead":                 {func(pod *v1.Pod) { pod.Spec.Overhead = podLevel.Requests }, 8000},
		"a shrink in progress":     {func(pod *v1.Pod) { pod.Status.ContainerStatuses = []v1.ContainerStatus{{Resources: &podLevel}} }, 7000},
		"an infeasible growth": {func(pod *v1.Pod) {
			pod.Status.ContainerStatuses = []v1.ContainerStatus{{Resources: &half}}
			pod.Status.Conditions = []v1.PodCondition{{Type: v1.PodResizePending, Reason: v1.PodReasonInfeasible}}
		}, 500},
		"pod-level requests": {func(pod *v1.Pod) { pod.Spec.Resources = &podLevel }, 7000},
	} {
		got := resources.OfPod(fixture.Pod("p", "1", tc.edit))
		if got.Get(v1.ResourceCPU) != resources.Milli(tc.cpu) || got.Get(v1.ResourcePods) != resources.Milli(1000) {
			t.Errorf("%s: got %v, want %dm of CPU and one pod", name, got, tc.cpu)
		}
	}
}
