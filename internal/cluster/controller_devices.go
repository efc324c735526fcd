package cluster

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

var deviceClaims = schema.GroupResource{Group: "resource.k8s.io", Resource: "resourceclaims"}

// syncDeviceClaims plays the resource claim controller. It ends the reservations of pods
// that have gone, and then frees the devices.
func (k *controllers) syncDeviceClaims() {
	c, t := k.cluster, k.cluster.table(deviceClaims)
	for _, object := range t.list("") {
		claim, ok := object.(*resourcev1.ResourceClaim)
		if !ok {
			continue
		}
		next := claim.DeepCopy()
		next.Status.ReservedFor = slices.DeleteFunc(next.Status.ReservedFor, func(user resourcev1.ResourceClaimConsumerReference) bool {
			pod, _ := c.table(pods).objects[key{claim.Namespace, user.Name}].(*v1.Pod)
			return user.Resource == pods.Resource && (pod == nil || pod.UID != user.UID || isDone(pod))
		})
		released := len(next.Status.ReservedFor) < len(claim.Status.ReservedFor)
		if len(next.Status.ReservedFor) == 0 && (released || claim.DeletionTimestamp != nil) && slices.Contains(claim.Finalizers, resourcev1.Finalizer) {
			next.Status.Allocation = nil
			next.Finalizers = slices.DeleteFunc(next.Finalizers, func(name string) bool { return name == resourcev1.Finalizer })
		}
		next.Status.Devices = readyDevices(next)
		// It is the current version, with changes that are always allowed.
		_, _ = c.update(t, next, "status", history.ByController)
	}
}

// readyDevices plays the driver of devices that must be prepared before their pod is bound.
func readyDevices(claim *resourcev1.ResourceClaim) []resourcev1.AllocatedDeviceStatus {
	if claim.Status.Allocation == nil {
		return nil
	} else if len(claim.Status.Devices) > 0 {
		return claim.Status.Devices
	}
	var ready []resourcev1.AllocatedDeviceStatus
	for _, result := range claim.Status.Allocation.Devices.Results {
		status := resourcev1.AllocatedDeviceStatus{Driver: result.Driver, Pool: result.Pool, Device: result.Device, ShareID: (*string)(result.ShareID)}
		for _, name := range result.BindingConditions {
			status.Conditions = append(status.Conditions, metav1.Condition{Type: name, Status: metav1.ConditionTrue, Reason: "Ready", LastTransitionTime: now()})
		}
		if len(status.Conditions) > 0 {
			ready = append(ready, status)
		}
	}
	return ready
}

// isDone reports whether a pod will never run again.
func isDone(pod *v1.Pod) bool {
	return finished(pod) || pod.DeletionTimestamp != nil && pod.Spec.NodeName == ""
}

// deviceClaim refuses what would let two schedulers disagree about a claim.
func (v *validator) deviceClaim(old, next *resourcev1.ResourceClaim) {
	before, after := old.Status.Allocation, next.Status.Allocation
	v.require(before == nil || after == nil || same(before, after), "status.allocation", "may not be changed")
	v.require(after != nil || len(next.Status.ReservedFor) == 0, "status.reservedFor", "needs an allocation")
	grew := before == nil && after != nil || len(next.Status.ReservedFor) > len(old.Status.ReservedFor)
	v.require(!grew || old.DeletionTimestamp == nil, "status", "a claim that is being deleted may not be allocated or reserved")
}

func (v *validator) deviceRequests(claim *resourcev1.DeviceClaim) {
	for _, request := range claim.Requests {
		v.require((request.Exactly == nil) != (len(request.FirstAvailable) == 0), "spec.devices.requests", "each needs either exactly or firstAvailable")
		selectors := slices.Clone(ptr.Deref(request.Exactly, resourcev1.ExactDeviceRequest{}).Selectors)
		for _, way := range request.FirstAvailable {
			selectors = append(selectors, way.Selectors...)
		}
		for _, selector := range selectors {
			v.require(selector.CEL != nil && selector.CEL.Expression != "", "spec.devices.requests.selectors", "each needs an expression")
		}
	}
	for _, constraint := range claim.Constraints {
		v.require((constraint.MatchAttribute == nil) != (constraint.DistinctAttribute == nil), "spec.devices.constraints", "each needs either matchAttribute or distinctAttribute")
	}
}
