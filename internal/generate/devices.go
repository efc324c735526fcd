package generate

import (
	"fmt"
	"math"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

const deviceClass, deviceDriver = "gpu", "gpu.example.com"

var devices = &Feature{
	Percent: 10,
	needs:   needsExtra("devices"),
	Setup: []func(*Generator) scenario.Step{
		making((*Generator).deviceClass),
		making((*Generator).slice),
		func(g *Generator) scenario.Step { return Create(g.deviceClaim("d0")) },
		func(g *Generator) scenario.Step { return Create(g.deviceClaim("d1")) },
	},
	Pod: func(g *Generator, pod *v1.Pod) {
		for _, claim := range Pick(g, []string{"d0"}, []string{"d1"}, []string{"d0"}, []string{"d2"}, []string{"d0", "d1"}, nil) {
			use := v1.PodResourceClaim{Name: claim, ResourceClaimName: ptr.To(claim)}
			if g.Has(claimTemplates) && !g.OneIn(3) {
				use.ResourceClaimName, use.ResourceClaimTemplateName = nil, ptr.To(claimTemplate)
			}
			pod.Spec.ResourceClaims = append(pod.Spec.ResourceClaims, use)
		}
	},
	Moves: []Move{
		keep(7, func(g *Generator) *resourcev1.ResourceClaim { return g.deviceClaim(Pick(g, "d2", "d2", "d1", "d0")) }),
		keep(8, (*Generator).slice, "spec.devices", "spec.allNodes", "spec.nodeSelector"),
		keep(2, (*Generator).deviceClass, "spec.selectors", "spec.extendedResourceName"),
		{Weight: 1, Do: func(g *Generator) scenario.Step {
			ref := scenario.Ref{Kind: "ResourceClaim", Name: Pick(g, "d0", "d1")}
			return scenario.Step{Update: &scenario.Update{Ref: ref, Labels: map[string]*string{appLabel: ptr.To(Pick(g, "a", "b"))}}}
		}},
		FailOwnCall("update resourceclaims/status", "update resourceclaims"),
	},
}

const claimTemplate = "gpus"

var claimTemplates = &Feature{
	Percent: 30,
	Setup:   []func(*Generator) scenario.Step{making((*Generator).claimTemplate)},
	Moves:   []Move{keep(2, (*Generator).claimTemplate)},
}

func (g *Generator) claimTemplate() *resourcev1.ResourceClaimTemplate {
	return &resourcev1.ResourceClaimTemplate{ObjectMeta: metav1.ObjectMeta{Name: claimTemplate}, Spec: resourcev1.ResourceClaimTemplateSpec{Spec: g.deviceClaim("").Spec}}
}

// deviceResources are extended resources that a class of devices stands for. The scheduler makes the claim.
var deviceResources = &Feature{
	Percent: 15,
	needs:   needsGate("DRAExtendedResource"),
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(3) {
			return
		}
		if g.OneIn(2) {
			pod.Spec.ResourceClaims = nil
		}
		name := Pick(g, Widget, Widget, v1.ResourceName(resourcev1.ResourceDeviceClassPrefix+deviceClass))
		Request(&pod.Spec.Containers[0], name, g.Quantity("1", "1", "2"))
		if len(pod.Spec.InitContainers) > 0 && g.OneIn(2) {
			Request(&pod.Spec.InitContainers[0], name, g.Quantity("1", "2"))
		}
	},
}

func (g *Generator) deviceClass() *resourcev1.DeviceClass {
	class := &resourcev1.DeviceClass{ObjectMeta: metav1.ObjectMeta{Name: deviceClass}}
	if g.OneIn(4) {
		class.Spec.Selectors = g.deviceSelectors()
	}
	if g.Has(deviceResources) && !g.OneIn(4) {
		class.Spec.ExtendedResourceName = ptr.To(string(Widget))
	}
	return class
}

func (g *Generator) deviceSelectors() []resourcev1.DeviceSelector {
	return some(g, 2, func() resourcev1.DeviceSelector {
		attribute := fmt.Sprintf("device.attributes[%q].", deviceDriver)
		expression := Pick(g, attribute+`model == "a"`, attribute+`model == "b"`, attribute+`model == "a"`, attribute+"bus != 1", fmt.Sprintf("device.driver == %q", deviceDriver))
		return resourcev1.DeviceSelector{CEL: &resourcev1.CELDeviceSelector{Expression: expression}}
	})
}

func (g *Generator) deviceClaim(name string) *resourcev1.ResourceClaim {
	claim := &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Name: name}}
	enormous := g.OneIn(12)
	for _, request := range []string{"r0", "r1"}[:Pick(g, 1, 1, 1, 2)] {
		claim.Spec.Devices.Requests = append(claim.Spec.Devices.Requests, g.deviceRequest(request, enormous))
	}
	if g.OneIn(5) {
		claim.Spec.Devices.Constraints = some(g, 2, func() resourcev1.DeviceConstraint {
			attribute := ptr.To(resourcev1.FullyQualifiedName(deviceDriver + Pick(g, "/model", "/model", "/bus")))
			if g.Has(sharedDevices) && g.OneIn(2) {
				return resourcev1.DeviceConstraint{DistinctAttribute: attribute}
			}
			return resourcev1.DeviceConstraint{MatchAttribute: attribute, Requests: Pick(g, nil, nil, []string{"r0"})}
		})
	}
	return claim
}

func (g *Generator) deviceRequest(name string, enormous bool) resourcev1.DeviceRequest {
	const counted = resourcev1.DeviceAllocationModeExactCount
	exactly := &resourcev1.ExactDeviceRequest{DeviceClassName: deviceClass, AllocationMode: counted, Count: Pick[int64](g, 1, 1, 1, 2), Capacity: g.deviceShare()}
	switch way := g.Intn(10); {
	case enormous:
		exactly.Count = Pick[int64](g, 1<<62, math.MaxInt64, 1<<31)
	case way == 5:
		exactly.AllocationMode, exactly.Count = resourcev1.DeviceAllocationModeAll, 0
	case way == 6 || way == 7:
		exactly.Selectors = g.deviceSelectors()
	case way == 8:
		exactly.Tolerations = g.deviceTolerations()
	case way == 9:
		return resourcev1.DeviceRequest{Name: name, FirstAvailable: []resourcev1.DeviceSubRequest{
			{Name: "first", DeviceClassName: deviceClass, AllocationMode: counted, Count: exactly.Count, Selectors: g.deviceSelectors()},
			{Name: "second", DeviceClassName: deviceClass, AllocationMode: counted, Count: 1, Tolerations: Pick(g, nil, nil, g.deviceTolerations())},
		}}
	}
	return resourcev1.DeviceRequest{Name: name, Exactly: exactly}
}

func (g *Generator) deviceTolerations() []resourcev1.DeviceToleration {
	return some(g, 2, func() resourcev1.DeviceToleration {
		exists := resourcev1.DeviceToleration{Key: "t0", Operator: resourcev1.DeviceTolerationOpExists}
		return Pick(g, exists, exists, resourcev1.DeviceToleration{Key: "t0", Operator: resourcev1.DeviceTolerationOpEqual, Value: "x", Effect: resourcev1.DeviceTaintEffectNoSchedule})
	})
}
