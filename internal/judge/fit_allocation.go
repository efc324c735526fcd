package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

const devicePlugin = "DynamicResources"

func modelsDevices(p *history.Promises) bool {
	return p.Devices && slices.Contains(p.Modelled, devicePlugin)
}

// deviceClaimName returns "" if the pod's status says that it needs none, and false if its claim has not been made.
func deviceClaimName(pod *v1.Pod, use v1.PodResourceClaim) (string, bool) {
	if use.ResourceClaimName != nil {
		return *use.ResourceClaimName, true
	}
	for _, status := range pod.Status.ResourceClaimStatuses {
		if status.Name == use.Name {
			return ptr.Deref(status.ResourceClaimName, ""), true
		}
	}
	return "", false
}

// lackOfDevices: each claim is allocated where the node can reach it, or free devices there can meet them all.
func (c *claimCheck) lackOfDevices() *Objection {
	search := allocation{Case: c.Case, revision: c.revision}
	for _, use := range c.pod.Spec.ResourceClaims {
		name, made := deviceClaimName(c.pod, use)
		switch claim := c.index.deviceClaims.named(c.pod.Namespace, name).At(c.revision); {
		case made && name == "":
		case claim == nil || claim.DeletionTimestamp != nil || use.ResourceClaimName == nil && !metav1.IsControlledBy(claim, c.pod):
			// The status that names a claim may have come late.
			c.doubt = c.doubt || use.ResourceClaimName == nil && len(c.View.Versions) > 1
			return &Objection{"a missing device claim", "it has no claim for " + use.Name}
		case claim.Status.Allocation == nil:
			c.doubt = c.doubt || slices.ContainsFunc(search.wishes, func(w wish) bool { return w.claim == claim })
			search.wishes = append(search.wishes, wishesOf(claim)...)
		case claim.Status.Allocation.NodeSelector != nil && !selectsNode(claim.Status.Allocation.NodeSelector, c.node):
			return &Objection{"devices on another node", "the node cannot reach the devices of its claim " + name}
		default:
			c.doubt = c.doubt || len(claim.Status.ReservedFor) >= resourcev1.ResourceClaimReservedForMaxSize
		}
	}
	if len(search.wishes) == 0 {
		return nil
	}
	search.offers = c.offers()
	met := search.meets(search.wishes, nil)
	if c.doubt = c.doubt || search.doubt; !met {
		return &Objection{"too few devices", "the node has no free devices that meet its claims"}
	}
	return nil
}

// offer is a device.
type offer struct {
	id, driver string
	*resourcev1.Device
	taken bool
}

func offersIn(slice *resourcev1.ResourceSlice) (offers []offer) {
	for i, device := range slice.Spec.Devices {
		offers = append(offers, offer{id: slice.Spec.Driver + "/" + slice.Spec.Pool.Name + "/" + device.Name, driver: slice.Spec.Driver, Device: &slice.Spec.Devices[i]})
	}
	return offers
}

// offers returns the devices that the node can reach. A pool that is being replaced is a matter of doubt.
func (c *claimCheck) offers() (offers []offer) {
	all, taken := c.index.deviceSlices.at(c.revision), sets.New[string]()
	for _, claim := range c.index.deviceClaims.at(c.revision) {
		taken.Insert(exclusiveDevices(claim)...)
	}
	for _, slice := range all {
		spec := &slice.Spec
		if ptr.Deref(spec.NodeName, "") != c.Name && !ptr.Deref(spec.AllNodes, false) && (spec.NodeSelector == nil || !selectsNode(spec.NodeSelector, c.node)) {
			continue
		}
		missing := spec.Pool.ResourceSliceCount
		for _, other := range all {
			if other.Spec.Driver == spec.Driver && other.Spec.Pool.Name == spec.Pool.Name {
				missing, c.doubt = missing-1, c.doubt || other.Spec.Pool != spec.Pool
			}
		}
		for _, o := range offersIn(slice) {
			c.doubt = c.doubt || slices.ContainsFunc(offers, func(other offer) bool { return other.id == o.id })
			o.taken = taken.Has(o.id)
			offers = append(offers, o)
		}
		c.doubt = c.doubt || missing != 0
	}
	return offers
}

// wish is one request of a claim, with the ways to meet it in their order. A way's name is as in an allocation.
type wish struct {
	claim *resourcev1.ResourceClaim
	ways  []resourcev1.DeviceSubRequest
}

func wishesOf(claim *resourcev1.ResourceClaim) (wishes []wish) {
	for _, request := range claim.Spec.Devices.Requests {
		w := wish{claim: claim}
		if e := request.Exactly; e != nil {
			w.ways = append(w.ways, resourcev1.DeviceSubRequest{
				Name: request.Name, DeviceClassName: e.DeviceClassName, Selectors: e.Selectors, AllocationMode: e.AllocationMode, Count: e.Count, Tolerations: e.Tolerations,
			})
		}
		for _, way := range request.FirstAvailable {
			way.Name = request.Name + "/" + way.Name
			w.ways = append(w.ways, way)
		}
		wishes = append(wishes, w)
	}
	return wishes
}

// pick is a device that is given to a request.
type pick struct {
	claim *resourcev1.ResourceClaim
	way   string
	offer
}

// allocation tries every way to give devices to wishes.
type allocation struct {
	*Case
	revision int
	wishes   []wish
	offers   []offer
	tries    int
	doubt    bool
}

// maxTries ends a search that only a node with dozens of devices needs.
const maxTries = 10_000

func (a *allocation) meets(wishes []wish, picks []pick) bool {
	if len(wishes) == 0 {
		return true
	}
	claim := wishes[0].claim
	for _, way := range wishes[0].ways {
		a.doubt = a.doubt || len(wishes[0].ways) > 1 && a.index.deviceClasses.named("", way.DeviceClassName).At(a.revision) == nil
	}
	return slices.ContainsFunc(wishes[0].ways, func(way resourcev1.DeviceSubRequest) bool {
		selected := slices.DeleteFunc(slices.Clone(a.offers), func(o offer) bool { return !a.selects(way, o) })
		count := max(way.Count, 1)
		if way.AllocationMode == resourcev1.DeviceAllocationModeAll {
			count = max(int64(len(selected)), 1)
		}
		var choose func(from []offer, count int64, picks []pick) bool
		choose = func(from []offer, count int64, picks []pick) bool {
			if a.tries++; a.tries > maxTries || len(picks) > resourcev1.AllocationResultsMaxSize {
				a.doubt = true
				return false
			} else if count == 0 || count > int64(len(from)) {
				return count == 0 && a.meets(wishes[1:], picks)
			}
			next := pick{claim, way.Name, from[0]}
			return !next.taken && a.tolerated(way, next.offer) && agrees(next, picks) && choose(from[1:], count-1, append(slices.Clip(picks), next)) || choose(from[1:], count, picks)
		}
		return choose(selected, count, picks)
	})
}
