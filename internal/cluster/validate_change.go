package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/schedshake/schedshake/harness/scenario"
)

// checkMetadata looks only at what a write brings, since a starting state is taken as it
// stands. Old is nil for a create.
func checkMetadata(t *table, old, next scenario.Object) error {
	var before metav1.Object = &metav1.ObjectMeta{}
	var v validator
	if old != nil {
		before = old
	} else {
		for _, fault := range nameRule(t)(next.GetName(), false) {
			v = append(v, field.Invalid(field.NewPath("metadata", "name"), next.GetName(), fault))
		}
	}
	if !maps.Equal(before.GetLabels(), next.GetLabels()) {
		v = append(v, metavalidation.ValidateLabels(next.GetLabels(), field.NewPath("metadata", "labels"))...)
	}
	if !maps.Equal(before.GetAnnotations(), next.GetAnnotations()) {
		v = append(v, apivalidation.ValidateAnnotations(next.GetAnnotations(), field.NewPath("metadata", "annotations"))...)
	}
	for _, name := range next.GetFinalizers() {
		if !slices.Contains(before.GetFinalizers(), name) {
			standard := name == string(v1.FinalizerKubernetes) || name == metav1.FinalizerOrphanDependents || name == metav1.FinalizerDeleteDependents
			v.require(t.resource.Group != "" || standard || strings.Contains(name, "/"), "metadata.finalizers", "a name needs a domain")
			v.require(before.GetDeletionTimestamp() == nil, "metadata.finalizers", "none may be added during a deletion")
		}
	}
	return v.verdict(next)
}

func nameRule(t *table) apivalidation.ValidateNameFunc {
	switch {
	case t.resource == namespaces:
		return apivalidation.ValidateNamespaceName
	case t.custom != nil || t.resource == classes || t.resource.Group == "" && t.resource.Resource != "events":
		return apivalidation.NameIsDNSSubdomain
	}
	return path.ValidatePathSegmentName
}

// checkChange refuses a change to what is fixed, in any kind but a pod.
func checkChange(old, next scenario.Object) error {
	var v validator
	const fixed = "may not be changed"
	switch next := next.(type) {
	case *resourcev1.ResourceClaim:
		v.require(same(&old.(*resourcev1.ResourceClaim).Spec, &next.Spec), "spec", fixed)
		v.deviceClaim(old.(*resourcev1.ResourceClaim), next)
	case *schedulingv1.PriorityClass:
		before := old.(*schedulingv1.PriorityClass)
		v.require(next.Value == before.Value, "value", fixed)
		v.require(*next.PreemptionPolicy == *before.PreemptionPolicy, "preemptionPolicy", fixed)
	case *storagev1.StorageClass:
		before := old.(*storagev1.StorageClass)
		v.require(next.Provisioner == before.Provisioner, "provisioner", fixed)
		v.require(*next.VolumeBindingMode == *before.VolumeBindingMode, "volumeBindingMode", fixed)
	case *v1.PersistentVolumeClaim:
		before := &old.(*v1.PersistentVolumeClaim).Spec
		v.require(before.VolumeName == "" || next.Spec.VolumeName == before.VolumeName, "spec.volumeName", fixed)
		v.require(slices.Equal(next.Spec.AccessModes, before.AccessModes), "spec.accessModes", fixed)
	}
	return v.verdict(next)
}

// checkDefaultClass refuses a second default priority class.
func checkDefaultClass(t *table, object scenario.Object) error {
	if class, ok := object.(*schedulingv1.PriorityClass); ok && class.GlobalDefault {
		for _, other := range t.list("") {
			if other.(*schedulingv1.PriorityClass).GlobalDefault && other.GetUID() != class.UID {
				return apierrors.NewForbidden(classes, class.Name, fmt.Errorf("%s is the default already", other.GetName()))
			}
		}
	}
	return nil
}
