package invariants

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
)

const volcanoRoot = "root"

// volcanoQueue is what the rules need of one version of a Queue.
type volcanoQueue struct {
	// parent is empty only for the root.
	name, parent                    string
	open, reclaimable               bool
	capability, deserved, guarantee v1.ResourceList
}

// volcanoGroup is what the rules need of one version of a PodGroup.
type volcanoGroup struct {
	queue, class string
	minMember    int
	minResources v1.ResourceList
	// enqueued says that it is past the phase Pending, or needs no queue's consent for that.
	enqueued bool
	// plain says that it has no roles, sub-groups or network topology.
	plain bool
}

type volcanoIndex struct {
	queues map[string]*life[volcanoQueue]
	// queueChanges lists the revisions at which some queue has a new version.
	queueChanges []int
	// groups goes by namespace/name.
	groups  map[string]*life[volcanoGroup]
	classes map[string]*life[schedulingv1.PriorityClass]
	// succeeded holds such pods, which still count towards their groups.
	succeeded map[types.UID]*life[v1.Pod]
}

func newVolcanoIndex(h *history.History) *volcanoIndex {
	x := &volcanoIndex{
		queues: map[string]*life[volcanoQueue]{}, groups: map[string]*life[volcanoGroup]{},
		classes: map[string]*life[schedulingv1.PriorityClass]{}, succeeded: map[types.UID]*life[v1.Pod]{},
	}
	for i, write := range h.Writes {
		switch object := cmp.Or(write.New, write.Old).(type) {
		case *schedulingv1.PriorityClass:
			addVersion(x.classes, nil, object.Name, i+1, write)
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
func addChange[K comparable, T any](lives map[K]*life[T], key K, revision int, write history.Write, version *T) bool {
	if write.New == nil {
		version = nil
	}
	if reflect.DeepEqual(lives[key].at(revision), version) {
		return false
	}
	if lives[key] == nil {
		lives[key] = &life[T]{}
	}
	lives[key].add(revision, version)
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

func readQueue(object *unstructured.Unstructured) *volcanoQueue {
	queue := &volcanoQueue{
		name: object.GetName(), open: fieldAt[string](object, "status", "state") == "Open",
		reclaimable: fieldAt[any](object, "spec", "reclaimable") != false,
		capability:  amountsAt(object, "spec", "capability"), deserved: amountsAt(object, "spec", "deserved"),
		guarantee: amountsAt(object, "spec", "guarantee", "resource"),
	}
	if queue.name != volcanoRoot {
		queue.parent = cmp.Or(fieldAt[string](object, "spec", "parent"), volcanoRoot)
	}
	return queue
}

func readGroup(object *unstructured.Unstructured) *volcanoGroup {
	spec := fieldAt[map[string]any](object, "spec")
	return &volcanoGroup{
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
func (v *view) groupsOf(versions []*v1.Pod) (groups []*volcanoGroup) {
	last := ""
	for _, pod := range versions {
		if name := groupName(pod); name != "" && name != last {
			groups, last = append(groups, v.index.volcano.groups[name].during(v.from.Revision, v.to.Revision)...), name
		}
	}
	return groups
}

// queuesOf names the queues that these versions of a pod may have been in.
func (v *view) queuesOf(versions []*v1.Pod) []string {
	names := map[string]bool{}
	for _, group := range present(v.groupsOf(versions)) {
		names[group.queue] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// siblings returns the other pods that ever named a group of the subject's.
func (v *view) siblings() []*podLife {
	return slices.DeleteFunc(slices.Clone(v.index.pods), func(other *podLife) bool {
		return other == v.subject || !v.sharesGroup(append(present(other.versions), other.first))
	})
}

func (v *view) sharesGroup(versions []*v1.Pod) bool {
	return slices.ContainsFunc(versions, func(other *v1.Pod) bool {
		return groupName(other) != "" && slices.ContainsFunc(v.versions, func(own *v1.Pod) bool { return groupName(own) == groupName(other) })
	})
}

// requested lists the resources of which a pod asks for some.
func (c *Case) requested(pod *v1.Pod) []v1.ResourceName {
	asked := c.requestsOf(pod)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(asked)), func(name v1.ResourceName) bool { return !isPositive(asked[name]) })
}

func isPositive(amount resource.Quantity) bool { return amount.Sign() > 0 }

// isPlaced reports whether a pod counts towards its group and its queue.
func isPlaced(pod *v1.Pod) bool {
	return pod != nil && pod.Spec.NodeName != "" && pod.DeletionTimestamp == nil
}
