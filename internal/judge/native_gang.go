package judge

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/history"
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
			if write.New != nil && group.isSubjectOf(write) {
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

func (g nativeGroup) isSubjectOf(write history.Write) bool {
	object := cmp.Or(write.New, write.Old)
	return (write.Resource == "podgroups" || write.Resource == "workloads" && g.part != "") && object.GetNamespace() == g.namespace && object.GetName() == g.name
}

// plainGroupFields are those of a group's spec that say nothing of where its members go.
var plainGroupFields = []string{"schedulingPolicy", "priority", "priorityClassName", "disruptionMode", "podGroups", "workloadRef", "podGroupTemplateRef"}

// groupAdmission admits a member that completes its group's minimum with those that are bound.
func (c *Case) groupAdmission(pod *PodLife, revision int) Admission {
	group := nativeGroupOf(pod.First)
	if !inNativeGroup(pod.First) {
		return Admitted
	}
	var object scenario.Object
	for _, write := range c.Writes[:revision] {
		if group.isSubjectOf(write) {
			object = write.New
		}
	}
	if object == nil {
		return HeldBack
	}
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(object) // The API types always convert.
	spec, _, _ := unstructured.NestedMap(content, "spec")
	priority, _, _ := unstructured.NestedInt64(spec, "priority")
	bound, plain := 0, !slices.ContainsFunc(slices.Collect(maps.Keys(spec)), func(field string) bool { return !slices.Contains(plainGroupFields, field) })
	for _, other := range c.index.Pods {
		if member := other.At(revision); member != nil && nativeGroupOf(member) == group {
			plain = plain && int64(PriorityOf(member)) == priority && member.Spec.SchedulerName == pod.First.Spec.SchedulerName && member.DeletionTimestamp == nil
			if member.Spec.NodeName != "" {
				bound++
			}
		}
	}
	switch minimum := group.minimumIn(object); {
	case bound+1+c.pendingSiblings(pod, revision) < minimum:
		return HeldBack
	case bound+1 < minimum || !plain:
		return Unsure
	}
	return Admitted
}

func (c *Case) pendingSiblings(pod *PodLife, revision int) (count int) {
	for i := 0; i < len(c.index.Pods) && inNativeGroup(pod.First); i++ {
		other := c.index.Pods[i]
		if member := other.At(revision); other != pod && member != nil && member.Spec.NodeName == "" && nativeGroupOf(member) == nativeGroupOf(pod.First) {
			count++
		}
	}
	return count
}

// goTogether reports whether two pods are one, or of a group that may be evicted as a whole.
func goTogether(a, b *PodLife) bool {
	return a == b || inNativeGroup(a.First) && nativeGroupOf(a.First) == nativeGroupOf(b.First)
}

// mayGoFor reports whether a pod may be evicted to make room on a node.
func (c *Case) mayGoFor(pod *PodLife, node string) bool {
	return slices.Contains(pod.Nodes, node) ||
		c.index.hasNativeGroups && slices.ContainsFunc(c.index.podsByNode[node], func(other *PodLife) bool { return goTogether(pod, other) })
}

// priorities returns each that preemption may go by for a pod: its own, and those that its group has had.
func (c *Case) priorities(pod *PodLife) []int32 {
	all, group := []int32{PriorityOf(pod.First)}, nativeGroupOf(pod.First)
	if group == (nativeGroup{}) {
		return all
	}
	for _, write := range c.Writes {
		if write.New != nil && group.isSubjectOf(write) {
			content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(write.New) // The API types always convert.
			if parent, _, _ := unstructured.NestedString(content, "spec", "parentCompositePodGroupName"); parent != "" {
				return []int32{math.MinInt32, math.MaxInt32}
			}
			priority, _, _ := unstructured.NestedInt64(content, "spec", "priority")
			all = append(all, int32(priority))
		}
	}
	return all
}
