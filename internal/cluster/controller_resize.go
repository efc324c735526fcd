package cluster

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/schedshake/schedshake/harness/history"
)

// This file plays the kubelet's part in an in-place resize. A real kubelet always
// reports its containers' resources. Ours starts to just before a pod's first resize,
// since the report would make every other pod twice as dear to copy.

// reportContainers makes the status agree with the spec. It replaces the lists, so the pod may be
// a shallow copy.
func reportContainers(pod *v1.Pod) {
	report := func(containers []v1.Container) (statuses []v1.ContainerStatus) {
		for _, container := range containers {
			statuses = append(statuses, v1.ContainerStatus{
				Name: container.Name, Image: container.Image, Ready: true,
				Resources: container.Resources.DeepCopy(), AllocatedResources: container.Resources.Requests.DeepCopy(),
			})
		}
		return statuses
	}
	pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses = report(pod.Spec.Containers), report(pod.Spec.InitContainers)
	// A kubelet that has reported the totals of the whole pod keeps them up to date.
	if pod.Status.Resources != nil || pod.Status.AllocatedResources != nil {
		options := resourcehelper.PodResourcesOptions{ExcludeOverhead: true}
		pod.Status.AllocatedResources = resourcehelper.PodRequests(pod, options)
		pod.Status.Resources = &v1.ResourceRequirements{Requests: pod.Status.AllocatedResources.DeepCopy(), Limits: resourcehelper.PodLimits(pod, options)}
	}
}

func isResize(old, next *v1.Pod) bool {
	return !slices.EqualFunc(containers(old), containers(next), func(a, b *v1.Container) bool { return same(&a.Resources, &b.Resources) })
}

// beforeResize returns the pod, with its containers reported if it runs.
func (k *controllers) beforeResize(pod *v1.Pod) *v1.Pod {
	if pod.Status.Phase != v1.PodRunning || len(pod.Status.ContainerStatuses) > 0 {
		return pod
	}
	next := *pod
	reportContainers(&next)
	k.cluster.commit(k.cluster.table(pods), pod, &next, history.ByController)
	return &next
}

func isResizePending(c v1.PodCondition) bool { return c.Type == v1.PodResizePending }

// actuate carries out a resize if the node has room, and else says why not.
func (k *controllers) actuate(pod *v1.Pod) {
	c := k.cluster
	node, _ := c.table(nodes).objects[key{name: pod.Spec.NodeName}].(*v1.Node)
	if node == nil || pod.Status.Phase != v1.PodRunning || pod.DeletionTimestamp != nil {
		return
	}
	asked := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	reason := ""
	for _, name := range []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory} {
		total, room := asked[name].DeepCopy(), node.Status.Allocatable[name]
		if total.Cmp(room) > 0 {
			reason = v1.PodReasonInfeasible
			break
		}
		for _, object := range c.table(pods).objects {
			if other := object.(*v1.Pod); other != pod && other.Spec.NodeName == node.Name && !finished(other) {
				total.Add(resourcehelper.PodRequests(other, resourcehelper.PodResourcesOptions{UseStatusResources: true})[name])
			}
		}
		if total.Cmp(room) > 0 {
			reason = v1.PodReasonDeferred
		}
	}
	next := *pod
	if reason == "" {
		reportContainers(&next)
		next.Status.Conditions = slices.DeleteFunc(slices.Clone(pod.Status.Conditions), isResizePending)
	} else if !slices.ContainsFunc(pod.Status.Conditions, func(c v1.PodCondition) bool { return isResizePending(c) && c.Reason == reason }) {
		setCondition(&next, v1.PodCondition{Type: v1.PodResizePending, Status: v1.ConditionTrue, Reason: reason})
	}
	if !same(pod, &next) {
		c.commit(c.table(pods), pod, &next, history.ByController)
	}
}

// retryResizes looks again at the deferred resizes on a node that a pod has left.
func (k *controllers) retryResizes(node string) {
	for _, object := range k.cluster.table(pods).list("") {
		if pod := object.(*v1.Pod); pod.Spec.NodeName == node && slices.ContainsFunc(pod.Status.Conditions, isResizePending) {
			later(k.slow, k.cluster.table(pods), pod, k.actuate)
		}
	}
}
