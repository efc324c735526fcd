package volcano

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

const rootQueue = "root"

// queueVersion is what the rules need of one version of a Queue.
type queueVersion struct {
	// parent is empty only for the root.
	name, parent                    string
	open, reclaimable               bool
	capability, deserved, guarantee v1.ResourceList
}

// groupVersion is what the rules need of one version of a PodGroup.
type groupVersion struct {
	queue, class string
	minMember    int
	minResources v1.ResourceList
	// enqueued says that it is past the phase Pending, or needs no queue's consent for that.
	enqueued bool
	// plain says that it has no roles, sub-groups or network topology.
	plain bool
}

// index adds Volcano's objects to those of the general rules.
type index struct {
	*judge.Index
	queues map[string]*judge.Life[queueVersion]
	// queueChanges lists the revisions at which some queue has a new version.
	queueChanges []int
	// groups goes by namespace/name.
	groups  map[string]*judge.Life[groupVersion]
	classes map[string]*judge.Life[schedulingv1.PriorityClass]
	// succeeded holds such pods, which still count towards their groups.
	succeeded map[types.UID]*judge.Life[v1.Pod]
}

func newIndex(h *judge.Case) *index {
	x := &index{
		Index:  h.Index(),
		queues: map[string]*judge.Life[queueVersion]{}, groups: map[string]*judge.Life[groupVersion]{},
		classes: map[string]*judge.Life[schedulingv1.PriorityClass]{}, succeeded: map[types.UID]*judge.Life[v1.Pod]{},
	}
	for i, write := range h.Writes {
		switch object := cmp.Or(write.New, write.Old).(type) {
		case *schedulingv1.PriorityClass:
			judge.AddVersion(x.classes, nil, object.Name, i+1, write)
		case *v1.Pod:
			if object.Status.Phase == v1.PodSucceeded {
				addChange(x.succeeded, object.UID, i+1, write, object)
			}
		case *unstructured.Unstructured:
			switch object.GroupVersionKind().GroupKind().String() {
			case "Queue.scheduling.volcano.sh":
				if addChange(x.queues, object.GetName(), i+1, write, readQueue(object)) {
					x.queueChanges = append(x.queueChanges, i+1)
				}
			case "PodGroup.scheduling.volcano.sh":
				addChange(x.groups, object.GetNamespace()+"/"+object.GetName(), i+1, write, readGroup(object))
			}
		}
	}
	return x
}

// addChange adds a version unless it is like the last, and reports whether it did.
func addChange[K comparable, T any](lives map[K]*judge.Life[T], key K, revision int, write history.Write, version *T) bool {
	if write.New == nil {
		version = nil
	}
	if reflect.DeepEqual(lives[key].At(revision), version) {
		return false
	}
	if lives[key] == nil {
		lives[key] = &judge.Life[T]{}
	}
	lives[key].Add(revision, version)
	return true
}

// fieldAt returns the zero value for a field that is absent or of another type.
func fieldAt[T any](object *unstructured.Unstructured, path ...string) T {
	found, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
	value, _ := found.(T)
	return value
}

func amountsAt(object *unstructured.Unstructured, path ...string) v1.ResourceList {
	list := v1.ResourceList{}
	for name, value := range fieldAt[map[string]any](object, path...) {
		if amount, err := resource.ParseQuantity(fmt.Sprint(value)); err == nil {
			list[v1.ResourceName(name)] = amount
		}
	}
	return list
}

func readQueue(object *unstructured.Unstructured) *queueVersion {
	queue := &queueVersion{
		name: object.GetName(), open: fieldAt[string](object, "status", "state") == "Open",
		reclaimable: fieldAt[any](object, "spec", "reclaimable") != false,
		capability:  amountsAt(object, "spec", "capability"), deserved: amountsAt(object, "spec", "deserved"),
		guarantee: amountsAt(object, "spec", "guarantee", "resource"),
	}
	if queue.name != rootQueue {
		queue.parent = cmp.Or(fieldAt[string](object, "spec", "parent"), rootQueue)
	}
	return queue
}

func readGroup(object *unstructured.Unstructured) *groupVersion {
	spec := fieldAt[map[string]any](object, "spec")
	return &groupVersion{
		queue: cmp.Or(fieldAt[string](object, "spec", "queue"), "default"), class: fieldAt[string](object, "spec", "priorityClassName"),
		minMember: int(fieldAt[int64](object, "spec", "minMember")), minResources: amountsAt(object, "spec", "minResources"),
		enqueued: cmp.Or(fieldAt[string](object, "status", "phase"), "Pending") != "Pending" || spec["minResources"] == nil,
		plain:    spec["minTaskMember"] == nil && spec["subGroupPolicy"] == nil && spec["networkTopology"] == nil,
	}
}

// groupName returns the namespace/name of a pod's group, or "".
func groupName(pod *v1.Pod) string {
	if pod == nil || pod.Annotations["scheduling.k8s.io/group-name"] == "" {
		return ""
	}
	return pod.Namespace + "/" + pod.Annotations["scheduling.k8s.io/group-name"]
}

// groupsOf returns the versions, "absent" included, of each group that these versions
// of a pod name.
func (v *view) groupsOf(versions []*v1.Pod) (groups []*groupVersion) {
	last := ""
	for _, pod := range versions {
		if name := groupName(pod); name != "" && name != last {
			groups, last = append(groups, v.index.groups[name].During(v.From.Revision, v.To.Revision)...), name
		}
	}
	return groups
}

// queuesOf names the queues that these versions of a pod may have been in.
func (v *view) queuesOf(versions []*v1.Pod) []string {
	names := map[string]bool{}
	for _, group := range judge.Present(v.groupsOf(versions)) {
		names[group.queue] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// siblings returns the other pods that ever named a group of the subject's.
func (v *view) siblings() []*judge.PodLife {
	return slices.DeleteFunc(slices.Clone(v.index.Pods), func(other *judge.PodLife) bool {
		return other == v.Subject || !v.sharesGroup(append(judge.Present(other.Versions), other.First))
	})
}

func (v *view) sharesGroup(versions []*v1.Pod) bool {
	return slices.ContainsFunc(versions, func(other *v1.Pod) bool {
		return groupName(other) != "" && slices.ContainsFunc(v.Versions, func(own *v1.Pod) bool { return groupName(own) == groupName(other) })
	})
}

// requested lists the resources of which a pod asks for some.
func (c *trial) requested(pod *v1.Pod) []v1.ResourceName {
	asked := c.RequestsOf(pod)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(asked)), func(name v1.ResourceName) bool { return !isPositive(asked[name]) })
}

func isPositive(amount resource.Quantity) bool { return amount.Sign() > 0 }

// isPlaced reports whether a pod counts towards its group and its queue.
func isPlaced(pod *v1.Pod) bool {
	return pod != nil && pod.Spec.NodeName != "" && pod.DeletionTimestamp == nil
}
