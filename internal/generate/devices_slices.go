package generate

import (
	"fmt"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// This file makes what a device driver publishes.

func (g *Generator) slice() *resourcev1.ResourceSlice {
	name := g.someNode()
	spec := resourcev1.ResourceSliceSpec{Driver: deviceDriver, NodeName: ptr.To(name)}
	for _, device := range []string{"gpu0", "gpu1", "gpu2"}[:Pick(g, 1, 2, 2, 0, 1, 3)] {
		spec.Devices = append(spec.Devices, g.device(device))
	}
	switch g.Intn(10) {
	case 8:
		name, spec.NodeName, spec.AllNodes = "network", nil, ptr.To(true)
	case 9:
		name, spec.NodeName, spec.NodeSelector = "network", nil, nodesWith(v1.LabelTopologyZone, g.zone())
	}
	spec.Pool = resourcev1.ResourcePool{Name: name, Generation: 1, ResourceSliceCount: 1}
	return &resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec}
}

func (g *Generator) device(name string) resourcev1.Device {
	device := resourcev1.Device{Name: name, Attributes: map[resourcev1.QualifiedName]resourcev1.DeviceAttribute{
		"model": {StringValue: ptr.To(Pick(g, "a", "a", "b"))}, "bus": {IntValue: ptr.To(Pick[int64](g, 0, 1))},
	}}
	if g.OneIn(10) {
		device.Taints = []resourcev1.DeviceTaint{
			{Key: "t0", Value: Pick(g, "", "x"), Effect: Pick(g, resourcev1.DeviceTaintEffectNoSchedule, resourcev1.DeviceTaintEffectNoExecute)},
			{Key: "t1", Effect: resourcev1.DeviceTaintEffectNoSchedule},
		}[:Pick(g, 1, 1, 2)]
	}
	g.shareDevice(&device)
	if g.Has(lateDevices) && !g.OneIn(3) {
		device.BindingConditions, device.BindingFailureConditions = []string{"example.com/attached"}, []string{"example.com/failed"}
		device.BindsToNode = ptr.To(g.OneIn(2))
	}
	return device
}

// lateDevices are ready only some time after their allocation, and PreBind waits for that.
var lateDevices = &Feature{Percent: 5, needs: needsGate("DRADeviceBindingConditions")}

// pools have two slices, which a driver writes one after the other.
var pools = &Feature{Percent: 15, Moves: []Move{{Weight: 8, Do: func(g *Generator) scenario.Step {
	pool, node := resourcev1.ResourcePool{Name: "pair", Generation: Pick[int64](g, 1, 2), ResourceSliceCount: 2}, g.someNode()
	part := func(i int) scenario.Step {
		return g.upkeep(&resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("pair", i)}, Spec: resourcev1.ResourceSliceSpec{
			Driver: deviceDriver, Pool: pool, NodeName: &node, Devices: []resourcev1.Device{g.device(fmt.Sprint("gpu", i))},
		}}, "spec.devices", "spec.pool")
	}
	g.queued = []scenario.Step{part(1)}
	return part(0)
}}}}

// taintRules are written as JSON, since each release has them in another version.
var taintRules = &Feature{
	Percent: 8,
	needs:   func(c *Config) bool { return c.versionOf("devicetaintrules") != "" },
	Moves: []Move{keep(10, func(g *Generator) *unstructured.Unstructured {
		selector := Pick(g, `{"device": "gpu0"}`, `{"driver": "`+deviceDriver+`"}`, `{"pool": "n0"}`, `{}`)
		return fromJSON(`{"apiVersion": %q, "kind": "DeviceTaintRule", "metadata": {"name": "rule"}, "spec": {"deviceSelector": %s, "taint": {"key": %q, "effect": %q}}}`,
			g.versionOf("devicetaintrules"), selector, Pick(g, "t0", "t1"), Pick(g, "NoSchedule", "None"))
	}, "spec")},
}

// fromJSON takes a text of ours.
func fromJSON(format string, values ...any) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	_ = object.UnmarshalJSON(fmt.Appendf(nil, format, values...))
	return object
}
