package judge

import (
	"maps"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// deviceObjection: each of the pod's claims is allocated where the node can reach it,
// and reserved for the pod.
func (v *View) deviceObjection(node string) *Objection {
	for _, use := range v.Subject.First.Spec.ResourceClaims {
		name, _ := deviceClaimName(v.Versions[len(v.Versions)-1], use)
		if name == "" {
			continue
		}
		claims := v.index.deviceClaims.named(v.Subject.First.Namespace, name).During(v.From.Revision, v.To.Revision)
		reserved := slices.DeleteFunc(slices.Clone(claims), func(claim *resourcev1.ResourceClaim) bool {
			return claim == nil || claim.Status.Allocation == nil || !slices.ContainsFunc(claim.Status.ReservedFor, func(user resourcev1.ResourceClaimConsumerReference) bool {
				return user.UID == v.Subject.First.UID || user.Resource != "pods"
			})
		})
		if len(reserved) == 0 {
			return &Objection{"a device claim that is not reserved", "its claim " + name + " is not reserved for it"}
		}
		if Against(v, reserved, func(claim *resourcev1.ResourceClaim) bool {
			selector := claim.Status.Allocation.NodeSelector
			return selector != nil && Against(v, Present(v.NodeVersions(node)), func(n *v1.Node) bool { return !selectsNode(selector, n) })
		}) {
			return &Objection{"devices on another node", "the node cannot reach the devices of its claim " + name}
		}
	}
	return nil
}

// exclusiveDevices lists the devices that a claim has to itself.
func exclusiveDevices(claim *resourcev1.ResourceClaim) []string {
	if claim == nil || claim.Status.Allocation == nil {
		return nil
	}
	var devices []string
	for _, result := range claim.Status.Allocation.Devices.Results {
		if result.ShareID == nil && (result.AdminAccess == nil || !*result.AdminAccess) {
			devices = append(devices, result.Driver+"/"+result.Pool+"/"+result.Device)
		}
	}
	return devices
}

// checkAllocations: the scheduler allocates no device that another claim has, if it made
// that allocation itself or found it at its start. What it allocates is what the claim asks for.
func (c *Case) checkAllocations() {
	// own holds the process that made each claim's present allocation. A reply that is lost does not say that it failed.
	own := map[string]int{}
	for _, call := range c.Calls {
		if call.Writes == 0 {
			continue
		}
		old, _ := c.Writes[call.Revision].Old.(*resourcev1.ResourceClaim)
		next, _ := c.Writes[call.Revision].New.(*resourcev1.ResourceClaim)
		if devices := exclusiveDevices(next); len(devices) > 0 && len(exclusiveDevices(old)) == 0 {
			c.checkAllocation(call, devices, own)
			own[call.Namespace+"/"+call.Name] = call.Process
			if fault := c.misallocation(next, call.Revision); fault != "" && !c.index.exoticDevices {
				c.Violated("devices that do not suit their claim", "in the allocation of claim %s/%s, %s", call.Namespace, call.Name, fault)
			}
		}
	}
}

func (c *Case) checkAllocation(call history.Call, devices []string, own map[string]int) {
	for _, name := range c.index.deviceClaims.names {
		claim := c.index.deviceClaims.lives[name]
		process, made := own[name]
		for _, device := range devices {
			lacks := func(version *resourcev1.ResourceClaim) bool {
				return !slices.Contains(exclusiveDevices(version), device)
			}
			always := !slices.ContainsFunc(claim.During(c.Starts[call.Process].Revision, call.Revision), lacks)
			if always || made && process == call.Process && !lacks(claim.At(call.Revision)) {
				kind := "a device given out twice"
				if c.Promises.Errors && !c.turnedBackBy(call.At) {
					kind += ", though no binding had failed"
				}
				c.Violated(kind, "device %s was allocated to claim %s/%s, but claim %s has it", device, call.Namespace, call.Name, name)
				return
			}
		}
	}
	c.Holds()
}

// turnedBackBy reports whether an attempt that had found a node by some time failed, then or later.
func (c *Case) turnedBackBy(at time.Duration) bool {
	return slices.ContainsFunc(c.Attempts, func(attempt history.Attempt) bool {
		return attempt.Node != "" && attempt.Start <= at && slices.ContainsFunc(c.Requeues, func(r history.Requeue) bool {
			return r.Pod == attempt.Pod.UID && r.Start <= attempt.Start && attempt.End <= r.Failed
		})
	})
}

// devicesSupply reports whether a node that does not list an extended resource may meet a request
// for it with devices.
func (c *Case) devicesSupply(name v1.ResourceName) bool {
	return c.Promises.Gates.On("DRAExtendedResource") && slices.Contains(c.index.deviceResources, name)
}

// needsDevices reports whether a pod asks for such a resource.
func (c *Case) needsDevices(pod *v1.Pod) bool {
	return len(c.index.deviceResources) > 0 && slices.ContainsFunc(slices.Collect(maps.Keys(c.RequestsOf(pod))), c.devicesSupply)
}

// devicesTakeRoom reports whether a pod's devices may take processors or memory of its node,
// beyond its requests.
func (c *Case) devicesTakeRoom(pod *v1.Pod) bool {
	return c.Promises.Gates.On("DRANodeAllocatableResources") && (len(pod.Spec.ResourceClaims) > 0 || c.needsDevices(pod))
}
