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

var devices = &feature{
	percent: 10,
	needs:   needsExtra("devices"),
	setup: []func(*generator) scenario.Step{
		func(*generator) scenario.Step {
			return create(&resourcev1.DeviceClass{ObjectMeta: metav1.ObjectMeta{Name: deviceClass}})
		},
		(*generator).createSlice,
		func(g *generator) scenario.Step { return g.createDeviceClaim("d0") },
	},
	pod: func(g *generator, pod *v1.Pod) {
		for _, claim := range pick(g, []string{"d0"}, []string{"d1"}, []string{"d0"}, []string{"d2"}, []string{"d0", "d1"}, nil) {
			pod.Spec.ResourceClaims = append(pod.Spec.ResourceClaims, v1.PodResourceClaim{Name: claim, ResourceClaimName: ptr.To(claim)})
		}
	},
	moves: []move{
		{weight: 12, do: func(g *generator) scenario.Step { return g.createDeviceClaim(pick(g, "d1", "d2", "d1", "d0")) }},
		{weight: 5, when: hasNodes, do: (*generator).createSlice},
		{weight: 2, do: func(g *generator) scenario.Step {
			return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Ref{Kind: "ResourceClaim", Name: pick(g, "d0", "d1")}}}
		}},
		{weight: 1, do: func(g *generator) scenario.Step {
			return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Ref{Kind: "ResourceSlice", Name: g.someNode()}}}
		}},
	},
}

func (g *generator) createSlice() scenario.Step {
	name := g.someNode()
	spec := resourcev1.ResourceSliceSpec{
		Driver: "gpu.example.com", NodeName: ptr.To(name), Devices: []resourcev1.Device{{Name: "gpu0"}, {Name: "gpu1"}}[:pick(g, 1, 2, 2, 0)],
	}
	if g.oneIn(6) {
		name, spec.NodeName, spec.AllNodes = "network", nil, ptr.To(true)
	}
	spec.Pool = resourcev1.ResourcePool{Name: name, Generation: 1, ResourceSliceCount: 1}
	return create(&resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
}

func (g *generator) createDeviceClaim(name string) scenario.Step {
	claim := &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Name: name}}
	enormous := g.oneIn(12)
	for _, request := range []string{"r0", "r1"}[:pick(g, 1, 1, 2)] {
		exactly := &resourcev1.ExactDeviceRequest{DeviceClassName: deviceClass, AllocationMode: resourcev1.DeviceAllocationModeExactCount, Count: pick[int64](g, 1, 1, 1, 2)}
		if enormous {
			exactly.Count = pick[int64](g, 1<<62, math.MaxInt64, 1<<31)
		} else if g.oneIn(8) {
			exactly.AllocationMode, exactly.Count = resourcev1.DeviceAllocationModeAll, 0
		}
		claim.Spec.Devices.Requests = append(claim.Spec.Devices.Requests, resourcev1.DeviceRequest{Name: request, Exactly: exactly})
	}
	return create(claim)
}
