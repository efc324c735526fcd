package volcano

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/cluster"
)

var (
	pods   = schema.GroupResource{Resource: "pods"}
	queues = schema.GroupResource{Group: "scheduling.volcano.sh", Resource: "queues"}
	groups = schema.GroupResource{Group: "scheduling.volcano.sh", Resource: "podgroups"}
)

const closedByParent = "volcano.sh/closed-by-parent"

// controllers plays Volcano's controllers of queues and pod groups. Its scheduler places nothing
// without them, so they act on a starting state too.
type controllers struct{ cluster.Store }

// Controllers implements cluster.Dialect.
func (Promises) Controllers(store cluster.Store) func(history.Write) {
	return controllers{store}.observe
}

func (k controllers) observe(write history.Write) {
	switch write.Resource {
	case pods.Resource:
		if pod, ok := write.New.(*v1.Pod); ok && write.Old == nil && lacksGroup(pod) {
			k.Soon(pods, pod, k.giveGroup)
		}
		if write.New == nil {
			group := k.Get(groups, write.Old.GetNamespace(), ownGroupName(write.Old))
			if group != nil {
				k.Soon(groups, group, k.collectGroup)
			}
		}
	case queues.Resource, groups.Resource:
		// Usage and conditions are all that the scheduler changes, and no state follows from those.
		if write.By == history.ByScheduler && write.Old != nil {
			return
		}
		for _, queue := range k.List(queues) {
			if state, _ := k.stateDue(queue); state != textAt(queue, "status", "state") {
				k.Soon(queues, queue, k.syncQueue)
			}
		}
	}
}

func textAt(object scenario.Object, path ...string) string {
	loose, ok := object.(*unstructured.Unstructured)
	if !ok {
		return ""
	}
	text, _, _ := unstructured.NestedString(loose.Object, path...)
	return text
}

// stateDue returns the state that a queue should be in, and whether its parent is
// what closes it.
func (k controllers) stateDue(queue scenario.Object) (state string, byParent bool) {
	state = cmp.Or(textAt(queue, "status", "state"), "Open")
	if queue.GetName() == "root" {
		return "Open", false
	}
	shut := func(state string) bool { return state == "Closing" || state == "Closed" }
	parent := textAt(k.Get(queues, "", cmp.Or(textAt(queue, "spec", "parent"), "root")), "status", "state")
	byParent = queue.GetAnnotations()[closedByParent] == "true"
	switch {
	case shut(parent) && !shut(state):
		state, byParent = "Closing", true
	case parent == "Open" && shut(state) && byParent && !k.inCycle(queue):
		return "Open", false
	case state != "Open" && !shut(state):
		return "Unknown", false
	}
	holds := func(group scenario.Object) bool { return textAt(group, "spec", "queue") == queue.GetName() }
	if state == "Closing" && !slices.ContainsFunc(k.List(groups), holds) {
		state = "Closed"
	}
	return state, byParent
}

// inCycle reports whether a queue is its own ancestor. Such queues could close and
// open each other for ever.
func (k controllers) inCycle(queue scenario.Object) bool {
	at := queue
	for range k.List(queues) {
		if at = k.Get(queues, "", textAt(at, "spec", "parent")); at == queue {
			return true
		}
	}
	return false
}

func (k controllers) syncQueue(queue scenario.Object) {
	state, byParent := k.stateDue(queue)
	next, ok := queue.DeepCopyObject().(*unstructured.Unstructured)
	if !ok || state == textAt(queue, "status", "state") || unstructured.SetNestedField(next.Object, state, "status", "state") != nil {
		return
	}
	if byParent {
		next.SetAnnotations(annotated(next.GetAnnotations(), closedByParent, "true"))
	} else if next.GetAnnotations()[closedByParent] != "" {
		next.SetAnnotations(annotated(next.GetAnnotations(), closedByParent, "false"))
	}
	k.Replace(queues, queue, next)
}

func lacksGroup(pod *v1.Pod) bool {
	return pod.Spec.SchedulerName == name && pod.Annotations[groupAnnotation] == ""
}

func ownGroupName(pod scenario.Object) string { return "podgroup-" + string(pod.GetUID()) }

// giveGroup puts a pod that names no group into one of its own.
func (k controllers) giveGroup(object scenario.Object) {
	pod := object.(*v1.Pod)
	if !lacksGroup(pod) {
		return
	}
	needs := map[string]any{"pods": "1"}
	for name, amount := range resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{}) {
		needs[string(name)] = amount.String()
	}
	spec := map[string]any{"minMember": int64(1), "minResources": needs, "queue": cmp.Or(pod.Annotations[queueAnnotation], "default")}
	if pod.Spec.PriorityClassName != "" {
		spec["priorityClassName"] = pod.Spec.PriorityClassName
	}
	group := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": groups.Group + "/v1beta1", "kind": "PodGroup", "spec": spec, "status": map[string]any{"phase": "Pending"},
	}}
	group.SetNamespace(pod.Namespace)
	group.SetName(ownGroupName(pod))
	group.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(pod, v1.SchemeGroupVersion.WithKind("Pod"))})
	if err := k.Create(groups, group); err != nil {
		return
	}
	next := *pod
	next.Annotations = annotated(pod.Annotations, groupAnnotation, group.GetName())
	k.Replace(pods, pod, &next)
}

// collectGroup removes the group of a pod that has gone, as the garbage collector does.
func (k controllers) collectGroup(group scenario.Object) {
	k.Replace(groups, group, nil)
}

func annotated(annotations map[string]string, key, value string) map[string]string {
	return labels.Merge(annotations, labels.Set{key: value})
}
