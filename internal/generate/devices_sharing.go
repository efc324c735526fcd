package generate

import (
	"encoding/json"
	"fmt"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here let claims share hardware. The rules do not say that their pods fit, so they are rare.

// sharedDevices give each claim a part of their memory.
var sharedDevices = &Feature{Percent: 8, needs: needsGate("DRAConsumableCapacity")}

func (g *Generator) shareDevice(device *resourcev1.Device) {
	if !g.Has(sharedDevices) || g.OneIn(4) {
		return
	}
	one, four := resource.MustParse("1Gi"), resource.MustParse("4Gi")
	device.AllowMultipleAllocations = ptr.To(true)
	device.Capacity = map[resourcev1.QualifiedName]resourcev1.DeviceCapacity{"memory": {Value: four, RequestPolicy: Pick(g, nil,
		&resourcev1.CapacityRequestPolicy{Default: &one, ValidValues: []resource.Quantity{one, four}},
		&resourcev1.CapacityRequestPolicy{Default: &one, ValidRange: &resourcev1.CapacityRequestPolicyRange{Min: &one, Step: &one}},
	)}}
}

func (g *Generator) deviceShare() *resourcev1.CapacityRequirements {
	if !g.Has(sharedDevices) || g.OneIn(3) {
		return nil
	}
	return &resourcev1.CapacityRequirements{Requests: map[resourcev1.QualifiedName]resource.Quantity{"memory": g.Quantity("2Gi", "1Gi", "2500Mi")}}
}

// partitions are devices that draw on the counters of one card.
var partitions = &Feature{
	Percent: 6,
	needs:   needsGate("DRAPartitionableDevices"),
	Setup:   []func(*Generator) scenario.Step{making((*Generator).card), making((*Generator).cardParts)},
	Moves:   []Move{keep(3, (*Generator).card, "spec.sharedCounters"), keep(3, (*Generator).cardParts, "spec.devices")},
}

func cardSlice(name string) *resourcev1.ResourceSlice {
	return &resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: resourcev1.ResourceSliceSpec{
		Driver: deviceDriver, PerDeviceNodeSelection: ptr.To(true), Pool: resourcev1.ResourcePool{Name: "card", Generation: 1, ResourceSliceCount: 2},
	}}
}

func (g *Generator) card() *resourcev1.ResourceSlice {
	slice := cardSlice("card")
	slice.Spec.SharedCounters = []resourcev1.CounterSet{{Name: "card", Counters: map[string]resourcev1.Counter{"cores": {Value: g.Quantity("2", "3", "1")}}}}
	return slice
}

func (g *Generator) cardParts() *resourcev1.ResourceSlice {
	slice := cardSlice("card-parts")
	for i := range 3 {
		device := g.device(fmt.Sprint("part", i))
		cores := g.Quantity("1", "2")
		// The type of a counter differs between releases. Each can take this text.
		_ = json.Unmarshal(fmt.Appendf(nil, `[{"counterSet": "card", "counters": {"cores": {"value": %q}}}]`, cores.String()), &device.ConsumesCounters)
		if g.OneIn(2) {
			device.NodeName = ptr.To(g.someNode())
		} else {
			device.AllNodes = ptr.To(true)
		}
		slice.Spec.Devices = append(slice.Spec.Devices, device)
	}
	return slice
}
