package judge

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Demand returns the least that a pod takes of a resource in any version, or for a
// strict view the most. Quantity arithmetic is exact at any size.
func (v *View) Demand(versions []*v1.Pod, name v1.ResourceName) resource.Quantity {
	if name == v1.ResourcePods {
		return *resource.NewQuantity(1, resource.DecimalSI)
	}
	result := v.RequestsOf(versions[0])[name]
	for _, pod := range versions {
		held := v.holdingOf(pod)
		for _, amount := range []resource.Quantity{v.RequestsOf(pod)[name], held.least[name], held.most[name]} {
			if order := amount.Cmp(result); order != 0 && order > 0 == v.Strict {
				result = amount
			}
		}
	}
	if v.Strict {
		return roundedUp(name, result)
	}
	return result.DeepCopy()
}

// counts reports whether the view must take a resource into account. A scheduler may go on
// counting one of Kubernetes' own though it is told to ignore it.
func (v *View) counts(name v1.ResourceName) bool {
	group, _, extended := strings.Cut(string(name), "/")
	ignored := v.Promises.IgnoredResources
	return !slices.Contains(ignored, string(name)) && !slices.Contains(ignored, group) || v.Strict && (!extended || strings.HasSuffix(group, "kubernetes.io"))
}

func (v *View) LackOfRoom(s Site) *Objection {
	asked := v.RequestsOf(v.Versions[len(v.Versions)-1])
	for _, name := range append(slices.Sorted(maps.Keys(asked)), v1.ResourcePods) {
		request := v.Demand(v.Versions, name)
		if request.IsZero() || !v.counts(name) {
			continue
		}
		exceeds := func(total resource.Quantity) bool {
			return Against(v, s.Versions, func(node *v1.Node) bool {
				room := node.Status.Allocatable[name]
				if v.Strict {
					return total.Cmp(room) > 0
				}
				return total.Cmp(roundedUp(name, room)) > 0 && (!room.IsZero() || !v.devicesSupply(name))
			})
		}
		placed, withNominees := request.DeepCopy(), request.DeepCopy()
		for _, o := range s.Occupants {
			if v.hinders(o, mutual) {
				placed.Add(v.Demand(o.Versions, name))
			}
		}
		// A nominee binds only the subject, so pods that may have come later stay out.
		for _, o := range s.Occupants {
			if o.Presence == Certain || v.reserves(o, s.Name) {
				withNominees.Add(v.Demand(o.Versions, name))
			}
		}
		room := s.Versions[len(s.Versions)-1].Status.Allocatable[name]
		if exceeds(placed) {
			return &Objection{"resources", fmt.Sprintf("that takes %s to %s of %s", name, placed.String(), room.String())}
		}
		if exceeds(withNominees) {
			return &Objection{"room kept for a nominated pod", fmt.Sprintf("with nominated pods that takes %s to %s of %s", name, withNominees.String(), room.String())}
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
