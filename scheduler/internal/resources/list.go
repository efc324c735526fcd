package resources

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
)

// Entry is an amount of one resource.
type Entry struct {
	Name   v1.ResourceName
	Amount Amount
}

// List is amounts in name order. It is never changed once built, so it can be shared freely.
type List []Entry

// FromAPI converts a resource list. It keeps zeros, since a limit of zero differs from no limit.
func FromAPI(list v1.ResourceList) List {
	if len(list) == 0 {
		return nil
	}
	l := make(List, 0, len(list))
	for name, quantity := range list {
		l = append(l, Entry{name, FromQuantity(quantity)})
	}
	slices.SortFunc(l, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	return l
}

// API converts l back. The result is never nil.
func (l List) API() v1.ResourceList {
	list := make(v1.ResourceList, len(l))
	for _, e := range l {
		list[e.Name] = e.Amount.Quantity()
	}
	return list
}

// Lookup returns the amount of one resource, and whether l names it.
func (l List) Lookup(name v1.ResourceName) (Amount, bool) {
	for _, e := range l {
		if e.Name == name {
			return e.Amount, true
		}
	}
	return Amount{}, false
}

// Get returns the amount of one resource, or zero.
func (l List) Get(name v1.ResourceName) Amount {
	amount, _ := l.Lookup(name)
	return amount
}

// Add returns l + other, without zeros.
func (l List) Add(other List) List { return l.combine(other, Amount.Add) }

// Sub returns l - other, without zeros.
func (l List) Sub(other List) List { return l.combine(other, Amount.Sub) }

// Max returns the greater amount of each resource, without zeros.
func (l List) Max(other List) List {
	return l.combine(other, func(a, b Amount) Amount {
		if a.Exceeds(b) {
			return a
		}
		return b
	})
}

// With returns l with one resource set, even to zero.
func (l List) With(name v1.ResourceName, amount Amount) List {
	at, found := slices.BinarySearchFunc(l, name, func(e Entry, name v1.ResourceName) int { return cmp.Compare(e.Name, name) })
	rest := l[at:]
	if found {
		rest = rest[1:]
	}
	return slices.Concat(l[:at], List{{name, amount}}, rest)
}

func (l List) combine(other List, op func(a, b Amount) Amount) List {
	result := make(List, 0, max(len(l), len(other)))
	for len(l) > 0 || len(other) > 0 {
		var e Entry
		switch {
		case len(other) == 0 || len(l) > 0 && l[0].Name < other[0].Name:
			e, l = Entry{l[0].Name, op(l[0].Amount, Amount{})}, l[1:]
		case len(l) == 0 || other[0].Name < l[0].Name:
			e, other = Entry{other[0].Name, op(Amount{}, other[0].Amount)}, other[1:]
		default:
			e, l, other = Entry{l[0].Name, op(l[0].Amount, other[0].Amount)}, l[1:], other[1:]
		}
		if !e.Amount.IsZero() {
			result = append(result, e)
		}
	}
	return result
}

var onePod = List{{v1.ResourcePods, Milli(1000)}}

// OfPod returns what a pod needs at its peak, with no zeros and with 1 of "pods".
func OfPod(pod *v1.Pod) List {
	var running, startup List
	for i := range pod.Spec.InitContainers {
		container := &pod.Spec.InitContainers[i]
		// An init container runs beside the sidecars that were declared before it.
		if IsSidecar(container) {
			running = running.Add(held(pod, container, pod.Status.InitContainerStatuses))
		} else {
			startup = startup.Max(running.Add(FromAPI(container.Resources.Requests)))
		}
	}
	for i := range pod.Spec.Containers {
		running = running.Add(held(pod, &pod.Spec.Containers[i], pod.Status.ContainerStatuses))
	}
	if len(startup) > 0 {
		running = running.Max(startup)
	}
	if pod.Spec.Resources != nil {
		for _, e := range FromAPI(pod.Spec.Resources.Requests) {
			running = running.With(e.Name, e.Amount)
		}
	}
	return running.Add(onePod.Add(FromAPI(pod.Spec.Overhead)))
}

// held returns what a container takes. During a resize that is the larger of the old size and the new,
// unless the kubelet has turned the new one down for good.
func held(pod *v1.Pod, container *v1.Container, statuses []v1.ContainerStatus) List {
	asked := FromAPI(container.Resources.Requests)
	for i := range statuses {
		if status := &statuses[i]; status.Name == container.Name && status.Resources != nil {
			granted := FromAPI(status.Resources.Requests).Max(FromAPI(status.AllocatedResources))
			if resourcehelper.IsPodResizeInfeasible(pod) {
				return granted
			}
			return granted.Max(asked)
		}
	}
	return asked
}

// IsSidecar reports whether an init container keeps running beside the main ones.
func IsSidecar(container *v1.Container) bool {
	return container.RestartPolicy != nil && *container.RestartPolicy == v1.ContainerRestartPolicyAlways
}
