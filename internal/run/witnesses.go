package run

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// A few witnesses cover most of a generated scenario's pods, and each costs as much as an attempt.
const maxWitnesses, maxVictims = 5, 4

// witnessesOf returns pending pods as they are, and then pods like the newest of the others, gone ones too.
func witnessesOf(h *history.History, schedulers []string) []*v1.Pod {
	var pending, others []*v1.Pod
	seen, namespaces := map[types.UID]bool{}, map[string]bool{}
	for _, write := range h.Writes {
		if namespace, ok := cmp.Or(write.New, write.Old).(*v1.Namespace); ok {
			namespaces[namespace.Name] = write.New != nil
		}
	}
	for _, write := range slices.Backward(h.Writes) {
		pod, ok := cmp.Or(write.New, write.Old).(*v1.Pod)
		if !ok || seen[pod.UID] || !slices.Contains(schedulers, pod.Spec.SchedulerName) || !namespaces[pod.Namespace] {
			continue
		}
		if seen[pod.UID] = true; write.New != nil && pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && len(pod.Spec.SchedulingGates) == 0 {
			pending = append(pending, pod)
		} else if len(others) < maxWitnesses && !slices.ContainsFunc(others, func(other *v1.Pod) bool { return other.Name == pod.Name+witnessSuffix }) {
			others = append(others, podLike(pod, witnessSuffix))
		}
	}
	// Pending pods are mostly refused, which says less, so they leave room for the others.
	pending = pending[:min(len(pending), max(2, maxWitnesses-len(others)))]
	return append(pending, others[:min(len(others), maxWitnesses-len(pending))]...)
}

const witnessSuffix = "-again"

// podLike returns a new pod that was made from the same template.
func podLike(pod *v1.Pod, suffix string) *v1.Pod {
	like := (&v1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: pod.Namespace, Name: pod.Name + suffix, UID: pod.UID + types.UID(suffix), CreationTimestamp: metav1.Now(),
			Labels: pod.Labels, Annotations: pod.Annotations, OwnerReferences: pod.OwnerReferences,
		},
		Spec: pod.Spec, Status: v1.PodStatus{Phase: v1.PodPending, QOSClass: pod.Status.QOSClass},
	}).DeepCopy()
	like.Spec.NodeName, like.Spec.SchedulingGates = "", nil
	return like
}

// weightless returns a pod like this one that asks for no processor and no memory, so that it gets past
// a full node to the other plugins. It returns nil if the pod asks for neither.
func weightless(pod *v1.Pod) *v1.Pod {
	like, asked := podLike(pod, "-weightless"), pod.Spec.Resources != nil
	like.Spec.Resources, like.Status.QOSClass = nil, v1.PodQOSBestEffort
	for _, container := range slices.Concat(like.Spec.InitContainers, like.Spec.Containers) {
		for _, name := range []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory} {
			_, asks := container.Resources.Requests[name]
			asked = asked || asks
			delete(container.Resources.Requests, name)
			delete(container.Resources.Limits, name)
		}
	}
	if !asked {
		return nil
	}
	return like
}

// victimsAmong returns a few of the pods that hold room on a node.
func victimsAmong(state *history.State) (victims []*v1.Pod) {
	for _, node := range state.Nodes {
		for _, pod := range node.Pods {
			if node.Node != nil {
				victims = append(victims, pod.Pod)
			}
		}
	}
	slices.SortFunc(victims, func(a, b *v1.Pod) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace))
	})
	return victims[:min(len(victims), maxVictims)]
}
