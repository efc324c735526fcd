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
		func(*Generator) scenario.Step {
			return Create(&resourcev1.DeviceClass{ObjectMeta: metav1.ObjectMeta{Name: deviceClass}})
		},
		(*Generator).createSlice,
		func(g *Generator) scenario.Step { return g.createDeviceClaim("d0") },
		func(g *Generator) scenario.Step { return g.createDeviceClaim("d1") },
	},
	Pod: func(g *Generator, pod *v1.Pod) {
		for _, claim := range Pick(g, []string{"d0"}, []string{"d1"}, []string{"d0"}, []string{"d2"}, []string{"d0", "d1"}, nil) {
			pod.Spec.ResourceClaims = append(pod.Spec.ResourceClaims, v1.PodResourceClaim{Name: claim, ResourceClaimName: ptr.To(claim)})
		}
	},
	Moves: []Move{
		{Weight: 7, Do: func(g *Generator) scenario.Step { return g.createDeviceClaim(Pick(g, "d2", "d2", "d1", "d0")) }},
		{Weight: 5, When: hasNodes, Do: (*Generator).createSlice},
		{Weight: 2, Do: func(g *Generator) scenario.Step { return remove("ResourceClaim", Pick(g, "d0", "d1")) }},
		{Weight: 1, Do: func(g *Generator) scenario.Step { return remove("ResourceSlice", g.someNode()) }},
		FailOwnCall("update resourceclaims/status", "update resourceclaims"),
	},
}

func (g *Generator) createSlice() scenario.Step {
	name := g.someNode()
	spec := resourcev1.ResourceSliceSpec{Driver: deviceDriver, NodeName: ptr.To(name)}
	for _, device := range []string{"gpu0", "gpu1", "gpu2"}[:Pick(g, 1, 2, 2, 0, 1, 3)] {
		next := resourcev1.Device{Name: device, Attributes: map[resourcev1.QualifiedName]resourcev1.DeviceAttribute{"model": {StringValue: ptr.To(Pick(g, "a", "a", "b"))}}}
		if g.OneIn(10) {
			next.Taints = []resourcev1.DeviceTaint{{Key: "t0", Effect: resourcev1.DeviceTaintEffectNoSchedule}}
		}
		spec.Devices = append(spec.Devices, next)
	}
	if g.OneIn(6) {
		name, spec.NodeName, spec.AllNodes = "network", nil, ptr.To(true)
	}
	spec.Pool = resourcev1.ResourcePool{Name: name, Generation: 1, ResourceSliceCount: 1}
	return Create(&resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
}

func (g *Generator) createDeviceClaim(name string) scenario.Step {
	claim := &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Name: name}}
	enormous := g.OneIn(12)
	for _, request := range []string{"r0", "r1"}[:Pick(g, 1, 1, 1, 2)] {
		claim.Spec.Devices.Requests = append(claim.Spec.Devices.Requests, g.deviceRequest(request, enormous))
	}
	if g.OneIn(5) {
		claim.Spec.Devices.Constraints = []resourcev1.DeviceConstraint{{MatchAttribute: ptr.To[resourcev1.FullyQualifiedName](deviceDriver + "/model")}}
	}
	return Create(claim)
}

func (g *Generator) deviceRequest(name string, enormous bool) resourcev1.DeviceRequest {
	const counted = resourcev1.DeviceAllocationModeExactCount
	exactly := &resourcev1.ExactDeviceRequest{DeviceClassName: deviceClass, AllocationMode: counted, Count: Pick[int64](g, 1, 1, 1, 2)}
	model := []resourcev1.DeviceSelector{{CEL: &resourcev1.CELDeviceSelector{Expression: fmt.Sprintf("device.attributes[%q].model == %q", deviceDriver, Pick(g, "a", "b"))}}}
	switch way := g.Intn(10); {
	case enormous:
		exactly.Count = Pick[int64](g, 1<<62, math.MaxInt64, 1<<31)
	case way == 5:
		exactly.AllocationMode, exactly.Count = resourcev1.DeviceAllocationModeAll, 0
	case way == 6 || way == 7:
		exactly.Selectors = model
	case way == 8:
		exactly.Tolerations = []resourcev1.DeviceToleration{{Key: "t0", Operator: resourcev1.DeviceTolerationOpExists}}
	case way == 9:
		return resourcev1.DeviceRequest{Name: name, FirstAvailable: []resourcev1.DeviceSubRequest{
			{Name: "first", DeviceClassName: deviceClass, AllocationMode: counted, Count: exactly.Count, Selectors: model},
			{Name: "second", DeviceClassName: deviceClass, AllocationMode: counted, Count: 1},
		}}
	}
	return resourcev1.DeviceRequest{Name: name, Exactly: exactly}
}
