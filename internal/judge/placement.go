package judge

import (
	"cmp"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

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
		// Volumes and devices are judged by what the scheduler has set up by the bind, and by what it saw.
		if found == nil && c.Promises.Volumes {
			found = v.volumeObjection(node)
		}
		if found == nil && c.Promises.Devices {
			found = v.deviceObjection(node)
		}
		if last := c.lastAttempt(pod, pod.Bind.At); found == nil && last != nil && last.Node == node && last.Start >= c.Starts[pod.Bind.Process].At {
			seen := c.viewOf(pod, last)
			if found = seen.claimObjection(node); found == nil && c.Promises.Prompt && !inNativeGroup(pod.First) {
				found, filter = seen.FirstObjection(node, Filters)
			}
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
	if c.Promises.Volumes {
		c.checkChosenVolumes()
	}
	if c.examined() {
		for _, answer := range c.Examination.Answers {
			c.judgeAdmissions(answer)
		}
	}
}

// judgeAdmissions: the filters let a witness onto no node that it does not fit.
func (c *Case) judgeAdmissions(answer history.Answer) {
	v := c.witnessView(answer.Pod)
	v.Strict, v.state, v.surveys = false, nil, new(surveys)
	for _, verdict := range answer.Verdicts {
		if verdict.Plugin != "" {
			continue
		}
		if found := cmp.Or(v.Objection(verdict.Node), v.claimObjection(verdict.Node)); found != nil {
			c.Violated(found.Kind, "pod %s would be let onto node %s, but %s", v.Subject, verdict.Node, found.Text)
		} else {
			c.Holds()
		}
	}
}
