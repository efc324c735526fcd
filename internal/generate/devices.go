package generate

import (
	"math"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

const deviceClass = "gpu"

var devices = &Feature{
	Percent: 10,
	needs:   needsExtra("devices"),
	Setup: []func(*Generator) scenario.Step{
		func(*Generator) scenario.Step {
			return Create(&resourcev1.DeviceClass{ObjectMeta: metav1.ObjectMeta{Name: deviceClass}})
		},
		(*Generator).createSlice,
		func(g *Generator) scenario.Step { return g.createDeviceClaim("d0") },
	},
	Pod: func(g *Generator, pod *v1.Pod) {
		for _, claim := range Pick(g, []string{"d0"}, []string{"d1"}, []string{"d0"}, []string{"d2"}, []string{"d0", "d1"}, nil) {
			pod.Spec.ResourceClaims = append(pod.Spec.ResourceClaims, v1.PodResourceClaim{Name: claim, ResourceClaimName: ptr.To(claim)})
		}
	},
	Moves: []Move{
		{Weight: 12, Do: func(g *Generator) scenario.Step { return g.createDeviceClaim(Pick(g, "d1", "d2", "d1", "d0")) }},
		{Weight: 5, When: hasNodes, Do: (*Generator).createSlice},
		{Weight: 2, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Ref{Kind: "ResourceClaim", Name: Pick(g, "d0", "d1")}}}
		}},
		{Weight: 1, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Ref{Kind: "ResourceSlice", Name: g.someNode()}}}
		}},
	},
}

func (g *Generator) createSlice() scenario.Step {
	name := g.someNode()
	spec := resourcev1.ResourceSliceSpec{
		Driver: "gpu.example.com", NodeName: ptr.To(name), Devices: []resourcev1.Device{{Name: "gpu0"}, {Name: "gpu1"}}[:Pick(g, 1, 2, 2, 0)],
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
	for _, request := range []string{"r0", "r1"}[:Pick(g, 1, 1, 2)] {
		exactly := &resourcev1.ExactDeviceRequest{DeviceClassName: deviceClass, AllocationMode: resourcev1.DeviceAllocationModeExactCount, Count: Pick[int64](g, 1, 1, 1, 2)}
		if enormous {
			exactly.Count = Pick[int64](g, 1<<62, math.MaxInt64, 1<<31)
		} else if g.OneIn(8) {
			exactly.AllocationMode, exactly.Count = resourcev1.DeviceAllocationModeAll, 0
		}
		claim.Spec.Devices.Requests = append(claim.Spec.Devices.Requests, resourcev1.DeviceRequest{Name: request, Exactly: exactly})
	}
	return Create(claim)
}
