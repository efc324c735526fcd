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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	switch object := object.(type) {
	case *v1.Pod:
		if err := cmp.Or(c.applyGates(nil, object), c.admitPod(object)); err != nil {
			return err
		}
	case *v1.PersistentVolumeClaim:
		c.defaultStorageClass(object)
	}
	c.dropGatedDeviceFields(nil, object)
	setDefaults(object)
	return validate(object)
}

// admitChange does the same for an update.
func (c *Cluster) admitChange(old, next scenario.Object, subresource string) error {
	strip(next)
	if pod, ok := next.(*v1.Pod); ok {
		if subresource == "resize" && !c.gates.On("InPlacePodVerticalScaling") {
			return errNoSuchPath
		}
		return cmp.Or(c.applyGates(old.(*v1.Pod), pod), admitPodChange(old.(*v1.Pod), pod, subresource))
	}
	c.dropGatedDeviceFields(old, next)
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
	case *storagev1.CSINode:
		if len(o.Spec.Drivers) == 0 {
			o.Spec.Drivers = nil
		}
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
			if exactly := request.Exactly; exactly != nil {
				defaultDeviceCount(&exactly.AllocationMode, &exactly.Count, exactly.Tolerations)
			}
			for i := range request.FirstAvailable {
				choice := &request.FirstAvailable[i]
				defaultDeviceCount(&choice.AllocationMode, &choice.Count, choice.Tolerations)
			}
		}
	case *v1.Namespace:
		o.Labels = withKey(o.Labels, v1.LabelMetadataName, o.Name)
		o.Spec.Finalizers, o.Status.Phase = []v1.FinalizerName{v1.FinalizerKubernetes}, v1.NamespaceActive
	case *schedulingv1.PriorityClass:
		fill(&o.PreemptionPolicy, v1.PreemptLowerPriority)
	}
}

func defaultDeviceCount(mode *resourcev1.DeviceAllocationMode, count *int64, tolerations []resourcev1.DeviceToleration) {
	if *mode != resourcev1.DeviceAllocationModeAll {
		*mode, *count = resourcev1.DeviceAllocationModeExactCount, cmp.Or(*count, 1)
	}
	for i := range tolerations {
		tolerations[i].Operator = cmp.Or(tolerations[i].Operator, resourcev1.DeviceTolerationOpEqual)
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

// defaultStorageClass gives a new claim that names no class the newest default one.
func (c *Cluster) defaultStorageClass(claim *v1.PersistentVolumeClaim) {
	if claim.Spec.StorageClassName != nil || claim.Spec.VolumeName != "" && c.controllers.loading {
		return
	}
	var newest metav1.Time
	for _, class := range c.table(storageClasses).list("") {
		if created := class.GetCreationTimestamp(); class.GetAnnotations()["storageclass.kubernetes.io/is-default-class"] == "true" && newest.Before(&created) {
			claim.Spec.StorageClassName, newest = ptr.To(class.GetName()), created
		}
	}
}
