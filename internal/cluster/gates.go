package cluster

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// UseGates sets the API's feature gates. It comes before Load.
func (c *Cluster) UseGates(gates history.Gates) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gates = gates
}

// applyGates drops or refuses what a gate that is off keeps out of a pod. A pod that has such a
// field already keeps it, as it does when a cluster turns the gate off. Old is nil for a create.
func (c *Cluster) applyGates(old, pod *v1.Pod) error {
	if c.controllers.loading {
		return nil
	}
	compares := func(t v1.Toleration) bool { return t.Operator == v1.TolerationOpLt || t.Operator == v1.TolerationOpGt }
	inUse := old != nil && slices.ContainsFunc(old.Spec.Tolerations, compares)
	if !c.gates.On("TaintTolerationComparisonOperators") && !inUse && slices.ContainsFunc(pod.Spec.Tolerations, compares) {
		return invalid(pod, field.Forbidden(specPath.Child("tolerations"), "Lt and Gt need the feature gate TaintTolerationComparisonOperators"))
	}
	if old != nil {
		// An update may not add the other fields, whatever the gates.
		return nil
	}
	if !c.gates.On("PodLevelResources") {
		pod.Spec.Resources = nil
	}
	for i := range pod.Spec.TopologySpreadConstraints {
		constraint := &pod.Spec.TopologySpreadConstraints[i]
		if !c.gates.On("MatchLabelKeysInPodTopologySpread") {
			constraint.MatchLabelKeys = nil
		}
		if !c.gates.On("NodeInclusionPolicyInPodTopologySpread") {
			constraint.NodeAffinityPolicy, constraint.NodeTaintsPolicy = nil, nil
		}
	}
	return nil
}

// dropGatedDeviceFields does the same for the objects of devices.
func (c *Cluster) dropGatedDeviceFields(old, next scenario.Object) {
	if c.controllers.loading {
		return
	}
	switch next := next.(type) {
	case *resourcev1.DeviceClass:
		if was, _ := old.(*resourcev1.DeviceClass); !c.gates.On("DRAExtendedResource") && (was == nil || was.Spec.ExtendedResourceName == nil) {
			next.Spec.ExtendedResourceName = nil
		}
	case *resourcev1.ResourceSlice:
		tainted := func(device resourcev1.Device) bool { return len(device.Taints) > 0 }
		if was, _ := old.(*resourcev1.ResourceSlice); !c.gates.On("DRADeviceTaints") && (was == nil || !slices.ContainsFunc(was.Spec.Devices, tainted)) {
			for i := range next.Spec.Devices {
				next.Spec.Devices[i].Taints = nil
			}
		}
	}
}
