package run

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// Fates says what became of the pods that were pending in a starting state, by name.
type Fates map[string]*Fate

// Fate is what became of one pod, over any number of runs.
type Fate struct {
	Bound bool `json:",omitempty"`
	// Reasons counts why it stayed pending.
	Reasons map[string]int `json:",omitempty"`
}

// maxReasons bounds those kept for a pod: their text counts nodes, and so varies without end.
const maxReasons = 16

func (f *Fates) add(other Fates) {
	for name, fate := range other {
		if *f == nil {
			*f = Fates{}
		}
		if (*f)[name] == nil {
			(*f)[name] = &Fate{Reasons: map[string]int{}}
		}
		sum := (*f)[name]
		sum.Bound = sum.Bound || fate.Bound
		for reason, n := range fate.Reasons {
			if sum.Reasons[reason] > 0 || len(sum.Reasons) < maxReasons {
				sum.Reasons[reason] += n
			}
		}
	}
}

// Unbound has a line for each pod that no run bound, with the commonest reason.
func (f Fates) Unbound() (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if fate := f[name]; !fate.Bound {
			commonest := ""
			for _, reason := range slices.Sorted(maps.Keys(fate.Reasons)) {
				if fate.Reasons[reason] > fate.Reasons[commonest] {
					commonest = reason
				}
			}
			lines = append(lines, "your pod "+name+" was never bound: "+cmp.Or(commonest, "the scheduler gave no reason"))
		}
	}
	return lines
}

// noNodes is a reason that says nothing about the pod.
const noNodes = "no nodes available"

func fatesOf(h *history.History) Fates {
	if len(h.Starts) == 0 {
		return nil
	}
	var fates Fates
	byUID := map[types.UID]*Fate{}
	because := func(fate *Fate, reason string) {
		if reason != "" && !strings.HasPrefix(reason, noNodes) {
			fate.Reasons = map[string]int{reason: 1}
		}
	}
	for i, write := range h.Writes {
		pod, ok := write.New.(*v1.Pod)
		if !ok {
			continue
		}
		fate := byUID[pod.UID]
		if i < h.Starts[0].Revision && fate == nil && pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && pod.Status.Phase == v1.PodPending {
			if fate = new(Fate); fates == nil {
				fates = Fates{}
			}
			fates[pod.Namespace+"/"+pod.Name], byUID[pod.UID] = fate, fate
		}
		switch {
		case fate == nil:
		case pod.Spec.NodeName != "":
			old, _ := write.Old.(*v1.Pod)
			fate.Bound = fate.Bound || write.By == history.ByScheduler && old != nil && old.Spec.NodeName == ""
		case write.By == history.ByScheduler || !slices.Contains(h.Promises.SchedulerNames, pod.Spec.SchedulerName) || len(pod.Spec.SchedulingGates) > 0:
			because(fate, whyPending(h, pod))
		}
	}
	// A scheduler does not write a reason that the pod came with.
	for _, attempt := range h.Attempts {
		if fate := byUID[attempt.Pod.UID]; fate != nil && fate.Reasons == nil && len(attempt.Rejections) > 0 {
			because(fate, "rejected by "+attempt.Rejections[0].Plugin)
		}
	}
	return fates
}
