package cluster

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/schedshake/schedshake/harness/scenario"
)

// validate refuses what a real API server would, among the fields that scheduling
// reads. A finding on an object that cannot exist would be a false alarm, and
// both users' files and the shrinker can produce one.
func validate(object scenario.Object) error {
	var v validator
	switch o := object.(type) {
	case *v1.Pod:
		v.pod(o)
	case *v1.Node:
		v.node(o)
	case *policyv1.PodDisruptionBudget:
		v.require(o.Spec.MinAvailable == nil || o.Spec.MaxUnavailable == nil, "spec", "may not have both minAvailable and maxUnavailable")
		v.selector(o.Spec.Selector, "spec.selector")
	case *v1.PersistentVolume:
		affinity := o.Spec.NodeAffinity
		v.require(len(o.Spec.AccessModes) > 0 && o.Spec.Capacity.Storage().Sign() > 0, "spec", "needs access modes and a capacity")
		v.require(affinity == nil || affinity.Required != nil && len(affinity.Required.NodeSelectorTerms) > 0, "spec.nodeAffinity", "needs a required term")
	case *v1.PersistentVolumeClaim:
		v.require(len(o.Spec.AccessModes) > 0 && o.Spec.Resources.Requests.Storage().Sign() > 0, "spec", "needs access modes and a request for storage")
	case *resourcev1.ResourceClaim:
		v.deviceRequests(&o.Spec.Devices)
	case *resourcev1.ResourceSlice:
		v.require(o.Spec.NodeName != nil || o.Spec.NodeSelector != nil || o.Spec.AllNodes != nil || o.Spec.PerDeviceNodeSelection != nil, "spec", "must say which nodes reach its devices")
		for i, device := range o.Spec.Devices {
			for name, attribute := range device.Attributes {
				v.require(!reflect.ValueOf(attribute).IsZero(), fmt.Sprintf("spec.devices[%d].attributes[%s]", i, name), "needs a value")
			}
		}
	case *schedulingv1.PriorityClass:
		v.require(o.Value <= 1_000_000_000 || systemPriorities[o.Name] == o.Value, "value", "may not exceed 1000000000")
		v.require(!strings.HasPrefix(o.Name, "system-") || systemPriorities[o.Name] != 0, "metadata.name", "the prefix system- is reserved")
	case *storagev1.StorageClass:
		v.require(o.Provisioner != "", "provisioner", "may not be empty")
	}
	return v.verdict(object)
}

type validator []*field.Error

// verdict sorts the faults, some of which come from maps.
func (v *validator) verdict(object scenario.Object) error {
	if len(*v) == 0 {
		return nil
	}
	slices.SortFunc(*v, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	return invalid(object, *v...)
}

func distinct[T any, K comparable](list []T, key func(T) K) bool {
	for i := range list {
		if slices.ContainsFunc(list[:i], func(other T) bool { return key(other) == key(list[i]) }) {
			return false
		}
	}
	return true
}

func (v *validator) require(ok bool, path, rule string) {
	if !ok {
		*v = append(*v, field.Forbidden(field.NewPath(path), rule))
	}
}

func (v *validator) node(node *v1.Node) {
	for i, taint := range node.Spec.Taints {
		v.require(taint.Key != "" && isEffect(taint.Effect), "spec.taints", "each needs a key and a valid effect")
		v.label(taint.Key, "spec.taints", taint.Value)
		v.require(!slices.ContainsFunc(node.Spec.Taints[:i], func(t v1.Taint) bool { return t.MatchTaint(&taint) }), "spec.taints", "must differ in key or effect")
	}
	v.quantities(node.Status.Capacity, "status.capacity")
	v.quantities(node.Status.Allocatable, "status.allocatable")
}

// label requires a key, if there is one, and values that a label could have.
func (v *validator) label(key, path string, values ...string) {
	if key != "" && len(validation.IsQualifiedName(key)) > 0 {
		v.require(false, path, strconv.Quote(key)+" is not the key of a label")
	}
	for _, value := range values {
		if value != "" && len(validation.IsValidLabelValue(value)) > 0 {
			v.require(false, path, strconv.Quote(value)+" is not the value of a label")
		}
	}
}

func isEffect(effect v1.TaintEffect) bool {
	return effect == v1.TaintEffectNoSchedule || effect == v1.TaintEffectPreferNoSchedule || effect == v1.TaintEffectNoExecute
}

func (v *validator) quantities(list v1.ResourceList, path string) {
	for name, quantity := range list {
		v.require(quantity.Sign() >= 0, path, "may not be negative")
		v.require(name != v1.ResourcePods && !isExtended(name) || quantity.MilliValue()%1000 == 0, path, "pods and extended resources come in whole numbers")
	}
}
