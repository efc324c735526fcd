package judge

import v1 "k8s.io/api/core/v1"

// legalPlacement: each bind fits the node's resources, taints and ports, the pod's
// node affinity, pod affinity, spread, volumes and devices, other pods' anti-affinity,
// and the room kept for nominated pods, in some view that the scheduler could have held.
// No device is given out twice.
func legalPlacement(c *Case) {
	for _, pod := range c.index.Pods {
		if pod.Bind == nil {
			continue
		}
		node := c.Writes[pod.Bind.Revision].New.(*v1.Pod).Spec.NodeName
		v := c.ViewUpTo(pod, pod.Bind.Moment, pod.Bind.Process)
		if len(v.Versions) == 0 {
			c.Violated("a finished pod", "pod %s was bound to node %s after it had finished", pod, node)
			continue
		}
		found, filter := v.FirstObjection(node, Filters)
		// Volumes and devices are about what the scheduler itself has set up by the bind,
		// so they have no strict form and are not among the filters.
		if found == nil && c.Promises.Volumes {
			found = v.volumeObjection(node)
		}
		if found == nil && c.Promises.Devices {
			found = v.deviceObjection(node)
		}
		if found == nil && c.needsDevices(pod.First) {
			c.Undecided()
			continue
		} else if found == nil {
			c.Holds()
			continue
		}
		phrase, illegal := "", true
		if c.forms.Placement != nil {
			phrase, illegal = c.forms.Placement(v, node, found, filter)
		}
		if !illegal {
			c.Undecided()
			continue
		}
		c.Violated(found.Kind+phrase, "pod %s was bound to node %s, but %s", pod, node, found.Text)
	}
	if c.Promises.Devices {
		c.checkAllocations()
	}
}
