package judge

import (
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Kubernetes' own pod groups have other types in each release, so they are read by the
// names of their fields.

// nativeGroup is a PodGroup, or in 1.35 one group of a Workload.
type nativeGroup struct{ namespace, name, part string }

// nativeGroupOf returns the zero value for a pod that is in no group.
func nativeGroupOf(pod *v1.Pod) nativeGroup {
	spec := reflect.ValueOf(&pod.Spec).Elem()
	text := func(parent reflect.Value, name string) string {
		if field := reflect.Indirect(parent.Elem().FieldByName(name)); field.Kind() == reflect.String {
			return field.String()
		}
		return ""
	}
	if field := spec.FieldByName("SchedulingGroup"); field.IsValid() && !field.IsNil() {
		return nativeGroup{pod.Namespace, text(field, "PodGroupName"), ""}
	}
	if field := spec.FieldByName("WorkloadRef"); field.IsValid() && !field.IsNil() {
		return nativeGroup{pod.Namespace, text(field, "Name"), text(field, "PodGroup")}
	}
	return nativeGroup{}
}

func inNativeGroup(pod *v1.Pod) bool { return nativeGroupOf(pod) != nativeGroup{} }

// minimumIn returns how many members an object asks of the group: 1 if it is no gang.
func (g nativeGroup) minimumIn(object scenario.Object) int {
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(object) // The API types always convert.
	minimum, _, _ := unstructured.NestedInt64(content, "spec", "schedulingPolicy", "gang", "minCount")
	parts, _, _ := unstructured.NestedSlice(content, "spec", "podGroups")
	for _, part := range parts {
		if part, ok := part.(map[string]any); ok && part["name"] == g.part {
			minimum, _, _ = unstructured.NestedInt64(part, "policy", "gang", "minCount")
		}
	}
	return max(1, int(minimum))
}

// nativeGangAtomicity is gang-atomicity for those groups. It takes the least minimum that
// the group has had, and counts each member that was ever bound or assumed by then.
func nativeGangAtomicity(c *Case) {
	for _, pod := range c.index.Pods {
		if !c.Promises.NativeGangs || pod.Bind == nil || !inNativeGroup(pod.First) {
			continue
		}
		group, minimum := nativeGroupOf(pod.First), 0
		for _, write := range c.Writes[:pod.Bind.Revision] {
			isGroup := write.Resource == "podgroups" || write.Resource == "workloads" && group.part != ""
			if isGroup && write.New != nil && write.New.GetNamespace() == group.namespace && write.New.GetName() == group.name {
				if asked := group.minimumIn(write.New); minimum == 0 || asked < minimum {
					minimum = asked
				}
			}
		}
		v, members := c.ViewUpTo(pod, pod.Bind.Moment, pod.Bind.Process), 1
		for _, other := range c.index.Pods {
			placed := func(node string) bool { return v.Occupant(other, node).Presence > Absent }
			if nativeGroupOf(other.First) == group && slices.ContainsFunc(other.Nodes, placed) {
				members++
			}
		}
		switch {
		case minimum == 0:
			c.Violated("a pod group that does not exist", "pod %s was bound, but its group %s does not exist", pod, group.name)
		case members < minimum:
			c.Violated("a pod group below its minimum", "pod %s was bound with %d members of its group placed, but the minimum is %d", pod, members, minimum)
		default:
			c.Holds()
		}
	}
}
