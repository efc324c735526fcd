package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// maxOutcomes is as many pods as are worth a line each.
const maxOutcomes = 60

// outcomesOf says where each pod ended up and why. Of the pods that were placed from the start it names
// only those that have gone.
func outcomesOf(h *history.History) (lines []string) {
	var order []types.UID
	last, ends := map[types.UID]*v1.Pod{}, map[types.UID]string{}
	for i, write := range h.Writes {
		old, _ := write.Old.(*v1.Pod)
		pod, ok := cmp.Or(write.New, write.Old).(*v1.Pod)
		if !ok {
			continue
		}
		leaves := old != nil && old.DeletionTimestamp == nil && (write.New == nil || pod.DeletionTimestamp != nil)
		switch last[pod.UID] = pod; {
		case old == nil:
			if order = append(order, pod.UID); pod.Spec.NodeName != "" && len(h.Starts) > 0 && i >= h.Starts[0].Revision {
				ends[pod.UID] = "was created on node " + pod.Spec.NodeName
			}
		case leaves && write.By == history.ByScheduler:
			ends[pod.UID] = "was evicted" + preemptorOf(h, pod, write.At)
		case leaves:
			ends[pod.UID] = strings.TrimPrefix(ends[pod.UID]+"; it was deleted", "; it ")
		case old.Spec.NodeName != pod.Spec.NodeName && write.By == history.ByScheduler:
			ends[pod.UID] = "was bound to node " + pod.Spec.NodeName + whyThere(h, pod)
		case old.Spec.NodeName != pod.Spec.NodeName:
			ends[pod.UID] = "was bound to node " + pod.Spec.NodeName + " by a step"
		}
	}
	for _, uid := range order {
		pod, end := last[uid], ends[uid]
		if end == "" && pod.Spec.NodeName == "" {
			end = "is pending: " + cmp.Or(whyPending(h, pod), "the scheduler gave no reason")
		}
		if end != "" {
			lines = append(lines, "pod "+pod.Namespace+"/"+pod.Name+" "+end)
		}
	}
	if len(lines) > maxOutcomes {
		lines = append(lines[:maxOutcomes], fmt.Sprintf("and %d more pods", len(lines)-maxOutcomes))
	}
	return lines
}

func preemptorOf(h *history.History, victim *v1.Pod, at time.Duration) string {
	for _, attempt := range slices.Backward(h.Attempts) {
		if attempt.Start <= at && attempt.Nominated != "" && attempt.Nominated == victim.Spec.NodeName {
			return " from node " + attempt.Nominated + " for pod " + attempt.Pod.Namespace + "/" + attempt.Pod.Name
		}
	}
	return ""
}

func whyThere(h *history.History, pod *v1.Pod) string {
	for _, attempt := range slices.Backward(h.Attempts) {
		if attempt.Pod.UID != pod.UID || attempt.Node != pod.Spec.NodeName {
			continue
		}
		ranked := slices.SortedStableFunc(slices.Values(attempt.Passed), func(a, b history.Verdict) int { return cmp.Compare(b.Total, a.Total) })
		switch {
		case attempt.Preferred == attempt.Node:
			return ", to which it was nominated"
		case attempt.Reused:
			return ", by the result of the pod before it"
		case len(ranked) == 1:
			return ", the only one that fitted"
		case len(ranked) > 1:
			return fmt.Sprintf(", the best of %d with %d points; the next had %d", len(ranked), ranked[0].Total, ranked[1].Total)
		}
		break
	}
	return ""
}

// whyPending returns "" if the scheduler has not said.
func whyPending(h *history.History, pod *v1.Pod) string {
	switch i := slices.IndexFunc(pod.Status.Conditions, func(c v1.PodCondition) bool { return c.Type == v1.PodScheduled }); {
	case !slices.Contains(h.Promises.SchedulerNames, pod.Spec.SchedulerName):
		return "it is for another scheduler, " + pod.Spec.SchedulerName
	case len(pod.Spec.SchedulingGates) > 0:
		return "it has scheduling gates"
	case i >= 0:
		return pod.Status.Conditions[i].Message
	}
	return ""
}
