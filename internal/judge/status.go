package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/schedshake/schedshake/harness/history"
)

// truthfulStatus: the scheduler changes no part of a pod's status that belongs to
// the kubelet, and no write of its own leaves a bound pod marked as not scheduled.
// One that promises to do so marks each pod that it refuses, even if a write fails.
func truthfulStatus(c *Case) {
	c.checkRefusalsAreMarked()
	c.checkStatusCauses()
	c.checkHopelessNominations()
	for i, write := range c.Writes {
		old, _ := write.Old.(*v1.Pod)
		next, _ := write.New.(*v1.Pod)
		if write.By != history.ByScheduler || old == nil || next == nil {
			continue
		}
		pod := c.index.podsByUID[next.UID]
		later := Present(pod.During(i+1, len(c.Writes)))
		marks := boundButUnscheduled(next) && !boundButUnscheduled(old)
		if field := kubeletFieldChanged(&old.Status, &next.Status); field != "" && !c.mayWrite(next, field) {
			c.Violated("it wrote "+field, "the scheduler changed %s of pod %s, which is the kubelet's", field, pod)
		} else if marks && len(later) > 0 && boundButUnscheduled(later[len(later)-1]) {
			c.Violated("a bound pod is marked unscheduled", "pod %s is bound to node %s, but the scheduler then set PodScheduled=False", pod, next.Spec.NodeName)
		} else {
			c.Holds()
		}
	}
}

func (c *Case) checkRefusalsAreMarked() {
	for i := range c.Settles {
		settle := &c.Settles[i]
		if c.Promises.StatusWithin == 0 || !settle.Drained || settle.State == nil || c.Stall != nil {
			continue
		}
		for _, entry := range settle.State.Queued {
			switch pod := c.index.podsByUID[entry.Pod.UID]; {
			case pod == nil || entry.Place != history.Unschedulable || !c.Waiting(pod.At(settle.Revision)):
			case slices.ContainsFunc(pod.During(0, settle.Revision), markedRefused):
				c.Holds()
			case c.statusIsDue(pod, settle):
				c.Violated("a refused pod is not marked", "pod %s was refused, but its status does not say so", pod)
			default:
				c.Undecided()
			}
		}
	}
}

// markedRefused leaves out the mark that the API itself gives a gated pod.
func markedRefused(pod *v1.Pod) bool {
	return pod != nil && slices.ContainsFunc(pod.Status.Conditions, func(c v1.PodCondition) bool {
		return c.Type == v1.PodScheduled && c.Status == v1.ConditionFalse && c.Reason != v1.PodReasonSchedulingGated
	})
}

// statusIsDue reports whether the scheduler has had the time that it promises for writing a
// pod's status, with no attempt, failed call or pause to set it back.
func (c *Case) statusIsDue(pod *PodLife, settle *history.Settle) bool {
	since := settle.At - c.Promises.StatusWithin
	if last := c.lastAttempt(pod, settle.At); c.Promises.StatusWithin == 0 || last != nil && last.End > since || c.lastHandled(pod, settle.At) > since {
		return false
	}
	return !c.PausedBetween(since, settle.At) && !slices.ContainsFunc(c.Calls, func(call history.Call) bool {
		return call.Failed && Concerns(call, pod) && call.At > since && call.At <= settle.At
	})
}

// mayWrite reports whether the scheduler changes this part of a status on purpose.
func (c *Case) mayWrite(next *v1.Pod, field string) bool {
	return c.Promises.FailsPods && next.Status.Phase == v1.PodFailed ||
		c.forms.MayWrite != nil && c.forms.MayWrite(next, field)
}

func conditionOf(status *v1.PodStatus, kind v1.PodConditionType) v1.ConditionStatus {
	if i := slices.IndexFunc(status.Conditions, func(c v1.PodCondition) bool { return c.Type == kind }); i >= 0 {
		return status.Conditions[i].Status
	}
	return ""
}

func boundButUnscheduled(pod *v1.Pod) bool {
	return pod.Spec.NodeName != "" && conditionOf(&pod.Status, v1.PodScheduled) == v1.ConditionFalse
}

func kubeletFieldChanged(old, next *v1.PodStatus) string {
	switch {
	case old.Phase != next.Phase:
		return "the phase"
	case !old.StartTime.Equal(next.StartTime):
		return "the start time"
	case old.PodIP != next.PodIP || old.HostIP != next.HostIP:
		return "an address"
	case len(old.ContainerStatuses)+len(next.ContainerStatuses) > 0 && !equality.Semantic.DeepEqual(old.ContainerStatuses, next.ContainerStatuses):
		return "the container statuses"
	}
	for _, kind := range []v1.PodConditionType{v1.PodReady, v1.ContainersReady, v1.PodInitialized} {
		if conditionOf(old, kind) != conditionOf(next, kind) {
			return "the condition " + string(kind)
		}
	}
	return ""
}
