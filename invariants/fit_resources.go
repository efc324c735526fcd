package invariants

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"
	resourcehelper "k8s.io/component-helpers/resource"
)

type requestsKey struct {
	uid        types.UID
	generation int64
}

// requestsOf returns what a pod's spec asks for in all. The list is shared.
func (c *Case) requestsOf(pod *v1.Pod) v1.ResourceList {
	key := requestsKey{pod.UID, pod.Generation}
	requests, ok := c.index.requests[key]
	if !ok {
		requests = resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
		c.index.requests[key] = requests
	}
	return requests
}

// heldBy returns what a bound pod holds, which during a resize may differ from
// what it asks for.
func (c *Case) heldBy(pod *v1.Pod) v1.ResourceList {
	if len(pod.Status.ContainerStatuses) == 0 {
		return c.requestsOf(pod)
	}
	return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{UseStatusResources: true})
}

// demand returns the least that a pod takes of a resource in any version, or for a
// strict view the most. Quantity arithmetic is exact at any size.
func (v *view) demand(versions []*v1.Pod, name v1.ResourceName) resource.Quantity {
	if name == v1.ResourcePods {
		return *resource.NewQuantity(1, resource.DecimalSI)
	}
	result := v.requestsOf(versions[0])[name]
	for _, pod := range versions {
		for _, amount := range []resource.Quantity{v.requestsOf(pod)[name], v.heldBy(pod)[name]} {
			if order := amount.Cmp(result); order != 0 && order > 0 == v.strict {
				result = amount
			}
		}
	}
	return result.DeepCopy()
}

func (c *Case) counts(name v1.ResourceName) bool {
	group, _, _ := strings.Cut(string(name), "/")
	return !slices.Contains(c.Promises.IgnoredResources, string(name)) && !slices.Contains(c.Promises.IgnoredResources, group)
}

func (v *view) lackOfRoom(s site) *objection {
	asked := v.requestsOf(v.versions[len(v.versions)-1])
	for _, name := range append(slices.Sorted(maps.Keys(asked)), v1.ResourcePods) {
		request := v.demand(v.versions, name)
		if request.IsZero() || !v.counts(name) {
			continue
		}
		exceeds := func(total resource.Quantity) bool {
			return against(v, s.versions, func(node *v1.Node) bool { return total.Cmp(node.Status.Allocatable[name]) > 0 })
		}
		placed, withNominees := request.DeepCopy(), request.DeepCopy()
		for _, o := range s.occupants {
			if v.hinders(o, mutual) {
				placed.Add(v.demand(o.versions, name))
			}
		}
		// A nominee binds only the subject, so pods that may have come later stay out.
		for _, o := range s.occupants {
			if o.presence == certain || v.reserves(o, s.name) {
				withNominees.Add(v.demand(o.versions, name))
			}
		}
		room := s.versions[len(s.versions)-1].Status.Allocatable[name]
		if exceeds(placed) {
			return &objection{"resources", fmt.Sprintf("that takes %s to %s of %s", name, placed.String(), room.String())}
		}
		if exceeds(withNominees) {
			return &objection{"room kept for a nominated pod", fmt.Sprintf("with nominated pods that takes %s to %s of %s", name, withNominees.String(), room.String())}
		}
	}
	return nil
}

// fitsInt64 reports whether an amount fits the 64-bit counters that schedulers keep,
// in millicores for CPU and in whole units otherwise.
func fitsInt64(name v1.ResourceName, amount resource.Quantity) bool {
	if name == v1.ResourceCPU {
		return amount.CmpInt64(math.MaxInt64/1000) <= 0
	}
	return amount.CmpInt64(math.MaxInt64) <= 0
}

// magnitude is the part of a signature that keeps faults of enormous amounts apart
// from faults of ordinary ones. It is empty if everything on the nodes is ordinary.
func (v *view) magnitude(nodes ...string) string {
	const enormous = ", with amounts beyond int64"
	if v.index.volcano != nil {
		return "" // Its limits are others: see hasEnormous.
	}
	for _, node := range nodes {
		total := v1.ResourceList{}
		add := func(versions []*v1.Pod) {
			generation := int64(-1)
			for _, pod := range versions {
				if pod.Generation != generation {
					addTo(total, v.requestsOf(pod))
				}
				generation = pod.Generation
				// Until a resize is done, the pod holds what it asked for before.
				if held := v.heldBy(pod); !allFitInt64(held) {
					addTo(total, held)
				}
			}
		}
		add(v.versions)
		for _, pod := range v.index.podsByNode[node] {
			if pod != v.subject {
				add(present(v.versionsOf(pod)))
			}
		}
		if !allFitInt64(total) || slices.ContainsFunc(present(v.nodeVersions(node)), func(n *v1.Node) bool { return !allFitInt64(n.Status.Allocatable) }) {
			return enormous
		}
	}
	return ""
}

func allFitInt64(list v1.ResourceList) bool {
	for name, amount := range list {
		if !fitsInt64(name, amount) {
			return false
		}
	}
	return true
}

func addTo(total, list v1.ResourceList) {
	for name, amount := range list {
		sum := total[name].DeepCopy()
		sum.Add(amount)
		total[name] = sum
	}
}
