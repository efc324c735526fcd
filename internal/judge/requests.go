package judge

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// What a pod takes of a node is worked out here from what the API says its fields mean, and not
// by the library that schedulers use, so that a mistake in that cannot agree with itself.

type requestsKey struct {
	uid        types.UID
	generation int64
}

// RequestsOf returns what a pod's spec asks for in all. The list is shared.
func (c *Case) RequestsOf(pod *v1.Pod) v1.ResourceList {
	key := requestsKey{pod.UID, pod.Generation}
	requests, ok := c.index.requests[key]
	if !ok {
		requests = c.podTotal(pod, func(container *v1.Container) v1.ResourceList { return container.Resources.Requests })
		c.index.requests[key] = requests
	}
	return requests
}

func isSidecar(container *v1.Container) bool {
	return container.RestartPolicy != nil && *container.RestartPolicy == v1.ContainerRestartPolicyAlways
}

// podTotal is the most that the containers need at one time: each init container runs beside the
// sidecars before it, and the others beside all sidecars. A request of the pod's own stands in
// place of theirs, and the overhead comes on top.
func (c *Case) podTotal(pod *v1.Pod, needs func(*v1.Container) v1.ResourceList) v1.ResourceList {
	running, peak := v1.ResourceList{}, v1.ResourceList{}
	for i := range pod.Spec.InitContainers {
		if container := &pod.Spec.InitContainers[i]; isSidecar(container) {
			AddTo(running, needs(container))
		} else {
			beside := running.DeepCopy()
			AddTo(beside, needs(container))
			peak = larger(peak, beside)
		}
	}
	for i := range pod.Spec.Containers {
		AddTo(running, needs(&pod.Spec.Containers[i]))
	}
	total := larger(running, peak)
	if pod.Spec.Resources != nil && c.Promises.Gates.On("PodLevelResources") {
		maps.Copy(total, pod.Spec.Resources.Requests)
	}
	AddTo(total, pod.Spec.Overhead)
	return total
}

// holding is what a bound pod holds. During a resize that is the larger of what it asks for and
// what its kubelet reports, or the report alone if the resize is infeasible. The API leaves open
// whether to compare container by container or in total, and which report counts where those of
// the pod and of its containers differ, so any amount from least to most is right.
type holding struct{ least, most v1.ResourceList }

// holdingOf returns lists that are shared.
func (c *Case) holdingOf(pod *v1.Pod) holding {
	if len(pod.Status.ContainerStatuses) == 0 {
		return c.workOutHolding(pod)
	}
	h, ok := c.index.holdings[pod]
	if !ok {
		h = c.workOutHolding(pod)
		c.index.holdings[pod] = h
	}
	return h
}

func (c *Case) workOutHolding(pod *v1.Pod) holding {
	status, asked := &pod.Status, c.RequestsOf(pod)
	ownReport := c.Promises.Gates.On("InPlacePodLevelResourcesVerticalScaling") && (status.Resources != nil || status.AllocatedResources != nil)
	if len(status.ContainerStatuses)+len(status.InitContainerStatuses) == 0 && !ownReport || !c.Promises.Gates.On("InPlacePodVerticalScaling") {
		return holding{asked, asked}
	}
	infeasible := slices.ContainsFunc(status.Conditions, func(c v1.PodCondition) bool {
		return c.Type == v1.PodResizePending && c.Reason == v1.PodReasonInfeasible
	})
	wanted := func(list v1.ResourceList) v1.ResourceList {
		if infeasible {
			return nil
		}
		return list
	}
	reports := slices.Concat(status.ContainerStatuses, status.InitContainerStatuses)
	total := func(needs func(spec v1.ResourceList, report v1.ContainerStatus) v1.ResourceList) v1.ResourceList {
		return c.podTotal(pod, func(container *v1.Container) v1.ResourceList {
			var report v1.ContainerStatus
			if i := slices.IndexFunc(reports, func(r v1.ContainerStatus) bool { return r.Name == container.Name }); i >= 0 {
				report = reports[i]
			}
			return needs(container.Resources.Requests, report)
		})
	}
	h := holding{least: wanted(asked), most: total(func(spec v1.ResourceList, report v1.ContainerStatus) v1.ResourceList {
		if report.Resources == nil {
			return larger(spec, report.AllocatedResources)
		}
		return larger(wanted(spec), report.AllocatedResources, report.Resources.Requests)
	})}
	for _, allocated := range []bool{true, false} {
		h.least = larger(h.least, total(func(spec v1.ResourceList, report v1.ContainerStatus) v1.ResourceList {
			switch {
			case report.Resources == nil:
				return wanted(spec)
			case allocated:
				return report.AllocatedResources
			}
			return report.Resources.Requests
		}))
	}
	if ownReport {
		whole := larger(status.AllocatedResources, ptr.Deref(status.Resources, v1.ResourceRequirements{}).Requests)
		// Releases differ on whether that report includes the overhead.
		least := larger(whole, wanted(asked))
		AddTo(whole, pod.Spec.Overhead)
		h.most = larger(h.most, whole, least)
		for name, amount := range h.least {
			if amount.Cmp(least[name]) > 0 {
				h.least[name] = least[name]
			}
		}
	}
	return h
}

// HeldBy returns the most that a bound pod may be taken to hold.
func (c *Case) HeldBy(pod *v1.Pod) v1.ResourceList { return c.holdingOf(pod).most }

// larger returns a new list with the largest amount of each resource.
func larger(lists ...v1.ResourceList) v1.ResourceList {
	result := v1.ResourceList{}
	for _, list := range lists {
		for name, amount := range list {
			if have, ok := result[name]; !ok || amount.Cmp(have) > 0 {
				result[name] = amount
			}
		}
	}
	return result
}

func AddTo(total, list v1.ResourceList) {
	for name, amount := range list {
		sum := total[name].DeepCopy()
		sum.Add(amount)
		total[name] = sum
	}
}

// roundedUp returns an amount in the units in which it can be had: millicores, and otherwise whole
// ones. 0.2Gi is no whole number of bytes, and a scheduler may count it either way.
func roundedUp(name v1.ResourceName, amount resource.Quantity) resource.Quantity {
	if amount = amount.DeepCopy(); name == v1.ResourceCPU {
		amount.RoundUp(resource.Milli)
	} else {
		amount.RoundUp(0)
	}
	return amount
}
