package judge

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// noUnexplainedError: no attempt ends in an error, though a retry may get past it, unless a fault or a
// pause came before, something that it worked on changed under it, or its claim is at fault.
func noUnexplainedError(c *Case) {
	if !c.Promises.Errors {
		return
	}
	judge := func(uid types.UID, start, end time.Duration, text, plugin, stage string, filtered bool) {
		switch pod := c.index.podsByUID[uid]; {
		case text == "" || pod == nil || c.errorHasCause(pod, start, end):
			c.Holds()
		case plugin == devicePlugin && filtered && c.claimMayBeFaulty(pod, c.revisionAt(end)):
			c.Holds()
		case (plugin == "" || plugin == devicePlugin) && c.groupMayBeFaulty(pod, c.revisionAt(end)):
			c.Holds()
		case plugin == topologyPlugin && c.domainMayBeLost(pod, c.revisionAt(end)):
			c.Holds()
		default:
			if stage == "" && namesAClaimTwice(pod.First, plugin) {
				stage += ", for a pod that names a claim twice"
			}
			c.Violated("from "+cmp.Or(plugin, "the scheduler itself")+stage, "an attempt of pod %s ended in an error that no fault had caused: %s", pod, text)
		}
	}
	for _, attempt := range c.Attempts {
		stage, filtered := " in PostFilter", len(attempt.Rejections) == 0 || attempt.Rejections[0].Node != ""
		if !filtered {
			stage += ", after a refusal in PreFilter"
		}
		judge(attempt.Pod.UID, attempt.Start, attempt.End, attempt.Error, attempt.Plugin, stage, filtered)
	}
	for _, requeue := range c.Requeues {
		judge(requeue.Pod, requeue.Start, requeue.Failed, requeue.Error, requeue.Plugin, "", true)
	}
}

// namesAClaimTwice goes by the kind of claim that the plugin writes.
func namesAClaimTwice(pod *v1.Pod, plugin string) bool {
	var names []string
	if slices.Contains(storagePlugins, plugin) {
		names = claimNames(pod)
	}
	for _, use := range pod.Spec.ResourceClaims {
		if plugin == devicePlugin && use.ResourceClaimName != nil {
			names = append(names, *use.ResourceClaimName)
		}
	}
	return len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}

// claimMayBeFaulty reports whether a claim of the pod may ask for too many devices, or for all of them under a
// constraint, or have a selector that fails. kube-scheduler answers those with an error on purpose.
func (c *Case) claimMayBeFaulty(pod *PodLife, revision int) bool {
	v := c.ViewAt(pod, revision, nil)
	for _, use := range pod.First.Spec.ResourceClaims {
		name, _ := deviceClaimName(v.Versions[0], use)
		for _, claim := range Present(c.index.deviceClaims.named(pod.First.Namespace, name).During(0, revision)) {
			total, all := int64(0), false
			for _, w := range wishesOf(claim) {
				for _, way := range w.ways {
					total, all = total+min(way.Count, math.MaxInt32), all || way.AllocationMode == resourcev1.DeviceAllocationModeAll
				}
			}
			if total > resourcev1.AllocationResultsMaxSize || all && len(claim.Spec.Devices.Constraints) > 0 {
				return true
			}
		}
	}
	return c.index.exoticDevices || slices.ContainsFunc(c.index.NodeNames, func(name string) bool {
		node := c.index.Nodes[name].At(revision)
		if node == nil {
			return false
		}
		check := v.claimsOn(Site{Name: name, Versions: []*v1.Node{node}})
		check.lackOfDevices()
		return check.doubt
	})
}

// groupMayBeFaulty reports whether a member of the pod's group has had a faulty claim, or has differed from the group or
// another member in what they must share. Either is an error for all of them, on purpose.
func (c *Case) groupMayBeFaulty(pod *PodLife, revision int) bool {
	return inNativeGroup(pod.First) && slices.ContainsFunc(c.index.Pods, func(other *PodLife) bool {
		if !goTogether(pod, other) || other.Since[1] > revision {
			return false
		}
		priorities, ours, theirs := append(c.priorities(other), PriorityOf(pod.First)), &pod.First.Spec, &other.First.Spec
		return slices.Min(priorities) != slices.Max(priorities) || ours.SchedulerName != theirs.SchedulerName || !ptr.Equal(ours.PreemptionPolicy, theirs.PreemptionPolicy) ||
			len(theirs.ResourceClaims) > 0 && c.claimMayBeFaulty(other, revision)
	})
}

const topologyPlugin = "TopologyPlacementGenerator"

// domainMayBeLost reports whether the placed members of the pod's group may be in no one domain, through no fault of the scheduler's:
// one was bound by somebody else, or its node or the group has changed. That is an error on purpose.
func (c *Case) domainMayBeLost(pod *PodLife, revision int) bool {
	group := nativeGroupOf(pod.First)
	recreated := slices.ContainsFunc(c.Writes[:revision], func(w history.Write) bool { return w.By == history.ByStep && w.Old != nil && group.isSubjectOf(w) })
	return slices.ContainsFunc(c.index.Pods, func(other *PodLife) bool {
		return goTogether(pod, other) && slices.ContainsFunc(other.Nodes, func(name string) bool {
			node := c.index.Nodes[name]
			return recreated || node == nil || slices.ContainsFunc(Present(other.During(0, revision)), func(p *v1.Pod) bool { return p.Spec.NodeName == name && other.Bind == nil }) ||
				slices.ContainsFunc(node.During(other.Since[1], revision), func(n *v1.Node) bool {
					return n == nil || node.At(revision) == nil || !maps.Equal(n.Labels, node.At(revision).Labels)
				})
		})
	})
}

// failsByItself reports whether a pod has met its third error since the last step's write. What has changed under
// those attempts can only have followed from them.
func (c *Case) failsByItself(pod *PodLife, by time.Duration) bool {
	errors, since := 0, time.Duration(0)
	for _, write := range c.Writes[:c.revisionAt(by)] {
		if write.By == history.ByStep {
			since = write.At
		}
	}
	for _, requeue := range c.Requeues {
		if requeue.Pod == pod.First.UID && requeue.Error != "" && requeue.Start >= since && requeue.Failed <= by && !c.disturbed(c.lastRest(requeue.Start), requeue.Failed) {
			errors++
		}
	}
	return errors >= 3
}

func (c *Case) errorHasCause(pod *PodLife, start, end time.Duration) bool {
	if c.disturbed(c.lastRest(start), end) || !c.Waiting(pod.At(c.revisionAt(end))) {
		return true
	}
	// An attempt does not race with its own writes.
	rivalled := slices.ContainsFunc(c.Attempts, func(other history.Attempt) bool {
		return other.Start <= end && (other.Pod.UID != pod.First.UID && (other.Node != "" || other.End >= start-deliveryTime) || other.End < start && other.Node != "")
	})
	return !c.failsByItself(pod, end) && slices.ContainsFunc(c.writesBetween(start-deliveryTime, end), func(write history.Write) bool {
		if write.Old == nil {
			return false
		}
		// Each informer hears of a write in its own time, and one may not have when the attempt began.
		lostRace := func(call history.Call) bool {
			return call.Failed && start <= call.At && call.At <= end && call.Name == write.Old.GetName() && (write.At < start || write.By != history.ByScheduler || rivalled)
		}
		return write.New == nil || write.By != history.ByScheduler && write.At >= start || slices.ContainsFunc(c.Calls, lostRace)
	})
}
