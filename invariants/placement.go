package invariants

import v1 "k8s.io/api/core/v1"

// legalPlacement: each bind fits the node's resources, taints and ports, the pod's
// node affinity, pod affinity, spread, volumes and devices, other pods' anti-affinity,
// and the room kept for nominated pods, in some view that the scheduler could have held.
// No device is given out twice.
func legalPlacement(c *Case) {
	for _, pod := range c.index.pods {
		if pod.bind == nil {
			continue
		}
		node := c.Writes[pod.bind.Revision].New.(*v1.Pod).Spec.NodeName
		v := c.viewUpTo(pod, pod.bind.Moment, pod.bind.Process)
		if len(v.versions) == 0 {
			c.Violated("a finished pod", "pod %s was bound to node %s after it had finished", pod, node)
			continue
		}
		found, filter := v.firstObjection(node, filters)
		// Volumes and devices are about what the scheduler itself has set up by the bind,
		// so they have no strict form and are not among the filters.
		if found == nil && c.Promises.Volumes {
			found = v.volumeObjection(node)
		}
		if found == nil && c.Promises.Devices {
			found = v.deviceObjection(node)
		}
		if found == nil && c.needsDevices(pod.first) {
			c.Undecided()
			continue
		} else if found == nil {
			c.Holds()
			continue
		}
		kind := found.kind
		if found.aboutAmounts() {
			kind += v.magnitude(node)
		}
		if inNativeGroup(pod.first) {
			kind += ", in a pod group"
		}
		phrase, illegal := v.volcanoPlacement(node, found, filter)
		if !illegal {
			c.Undecided()
			continue
		}
		c.Violated(kind+phrase+v.staleness(), "pod %s was bound to node %s, but %s", pod, node, found.text)
	}
	if c.Promises.Devices {
		c.checkAllocations()
	}
}

func (o *objection) aboutAmounts() bool {
	return o.kind == "resources" || o.kind == "room kept for a nominated pod"
}
