package cluster

import (
	"cmp"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// admit fills in the defaults of a new object and validates it.
func (c *Cluster) admit(t *table, object scenario.Object) error {
	strip(object)
	if object.GetName() == "" {
		return invalid(object, field.Required(field.NewPath("metadata", "name"), ""))
	}
	if t.custom != nil {
		return t.custom.admit(object.(*unstructured.Unstructured))
	}
	if pod, ok := object.(*v1.Pod); ok {
		if err := c.admitPod(pod); err != nil {
			return err
		}
	}
	setDefaults(object)
	return validate(object)
}

// admitChange does the same for an update.
func admitChange(old, next scenario.Object, subresource string) error {
	strip(next)
	if pod, ok := next.(*v1.Pod); ok {
		return admitPodChange(old.(*v1.Pod), pod, subresource)
	}
	setDefaults(next)
	return cmp.Or(checkChange(old, next), validate(next))
}

// strip removes what informers never see. kube-scheduler clears managed fields in
// place, which would look like a mutation, and typed clients drop the kind.
func strip(object scenario.Object) {
	object.SetManagedFields(nil)
	if _, loose := object.(*unstructured.Unstructured); !loose {
		object.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
	}
}

func setDefaults(object scenario.Object) {
	switch o := object.(type) {
	case *v1.Node:
		roundUp(o.Status.Capacity)
		roundUp(o.Status.Allocatable)
		if o.Status.Allocatable == nil {
			o.Status.Allocatable = o.Status.Capacity.DeepCopy()
		}
	case *v1.PersistentVolume:
		fill(&o.Spec.VolumeMode, v1.PersistentVolumeFilesystem)
		o.Spec.PersistentVolumeReclaimPolicy = cmp.Or(o.Spec.PersistentVolumeReclaimPolicy, v1.PersistentVolumeReclaimRetain)
		if o.Status.Phase == "" {
			o.Status.Phase, o.Status.LastPhaseTransitionTime = v1.VolumePending, ptr.To(now())
		}
	case *v1.PersistentVolumeClaim:
		fill(&o.Spec.VolumeMode, v1.PersistentVolumeFilesystem)
		o.Status.Phase = cmp.Or(o.Status.Phase, v1.ClaimPending)
	case *storagev1.StorageClass:
		fill(&o.VolumeBindingMode, storagev1.VolumeBindingImmediate)
		fill(&o.ReclaimPolicy, v1.PersistentVolumeReclaimDelete)
	case *storagev1.CSIDriver:
		fill(&o.Spec.AttachRequired, true)
		fill(&o.Spec.FSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy)
		for _, off := range []**bool{&o.Spec.PodInfoOnMount, &o.Spec.RequiresRepublish, &o.Spec.SELinuxMount, &o.Spec.StorageCapacity} {
			fill(off, false)
		}
		if len(o.Spec.VolumeLifecycleModes) == 0 {
			o.Spec.VolumeLifecycleModes = []storagev1.VolumeLifecycleMode{storagev1.VolumeLifecyclePersistent}
		}
	case *resourcev1.ResourceClaim:
		for _, request := range o.Spec.Devices.Requests {
			if exactly := request.Exactly; exactly != nil && exactly.AllocationMode != resourcev1.DeviceAllocationModeAll {
				exactly.AllocationMode, exactly.Count = resourcev1.DeviceAllocationModeExactCount, cmp.Or(exactly.Count, 1)
			}
		}
	case *v1.Namespace:
		o.Labels = withKey(o.Labels, v1.LabelMetadataName, o.Name)
		o.Spec.Finalizers, o.Status.Phase = []v1.FinalizerName{v1.FinalizerKubernetes}, v1.NamespaceActive
	case *schedulingv1.PriorityClass:
		fill(&o.PreemptionPolicy, v1.PreemptLowerPriority)
	}
}

// fill sets an optional field that is unset.
func fill[T any](field **T, value T) {
	if *field == nil {
		*field = ptr.To(value)
	}
}

func withKey[M ~map[K]V, K comparable, V any](m M, key K, value V) M {
	result := make(M, len(m)+1)
	maps.Copy(result, m)
	result[key] = value
	return result
}

func roundUp(list v1.ResourceList) {
	for name, quantity := range list {
		if exact := quantity.RoundUp(resource.Milli); !exact {
			list[name] = quantity
		}
	}
}

func isNotReady(taint v1.Taint) bool {
	return taint.Key == v1.TaintNodeNotReady && taint.Effect == v1.TaintEffectNoSchedule
}

func taintNotReady(node *v1.Node) {
	if !slices.ContainsFunc(node.Spec.Taints, isNotReady) {
		node.Spec.Taints = append(node.Spec.Taints, v1.Taint{Key: v1.TaintNodeNotReady, Effect: v1.TaintEffectNoSchedule})
	}
}
