package reference

import (
	"math"
	"slices"
	"strconv"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

const (
	gangLabel         = "schedshake.io/gang"
	gangMinAnnotation = "schedshake.io/gang-min"
)

func inGang(pod *v1.Pod) bool { return pod != nil && pod.Labels[gangLabel] != "" }

func sameGang(a, b *v1.Pod) bool {
	return inGang(a) && inGang(b) && a.Namespace == b.Namespace && a.Labels[gangLabel] == b.Labels[gangLabel]
}

// gangMinimum returns how many members a pod needs, itself included. A member that
// states no positive number can never have enough.
func gangMinimum(pod *v1.Pod) int {
	if !inGang(pod) {
		return 1
	}
	if minimum, err := strconv.Atoi(pod.Annotations[gangMinAnnotation]); err == nil && minimum > 0 {
		return minimum
	}
	return math.MaxInt
}

// judgeGangs: a member of a gang is bound only if, with it, its minimum is reached
// by members that were bound or that the scheduler set out to bind. A bind that fails,
// a deletion or a restart can legally leave a gang short.
func (c *trial) judgeGangs() {
	if !c.Promises.Attempts {
		return
	}
	for _, pod := range c.index.Pods {
		if pod.Bind == nil || !slices.ContainsFunc(pod.Versions, inGang) {
			continue
		}
		v := c.viewUpTo(pod, pod.Bind.Moment, pod.Bind.Process)
		var members int
		var excused bool
		short := against(v, v.Versions, func(version *v1.Pod) bool {
			var interrupted int
			members, interrupted = v.gangAround(version)
			excused = excused || members+interrupted >= gangMinimum(version)
			return members < gangMinimum(version)
		})
		switch last := v.Versions; {
		case !short:
			c.Holds()
		case excused:
			c.Undecided()
		default:
			c.Violated("bound short of the minimum", "pod %s was bound as one of %d in its gang, whose minimum is %q",
				pod, members, last[len(last)-1].Annotations[gangMinAnnotation])
		}
	}
}

// gangAround counts the members that the subject could rely on, itself included, and
// those that had a node but may have been deleted or cut off before their bind.
func (v *view) gangAround(subject *v1.Pod) (members, interrupted int) {
	cutOff := v.NextRest() == nil
	members = 1
	for _, pod := range v.index.Pods {
		all := v.VersionsOf(pod)
		versions := slices.DeleteFunc(slices.Clone(all), func(other *v1.Pod) bool { return !sameGang(subject, other) })
		if pod == v.Subject || len(versions) == 0 {
			continue
		}
		placed, called := v.setOutToBind(pod)
		switch last := all[len(all)-1]; {
		case called || slices.ContainsFunc(versions, func(other *v1.Pod) bool { return other.Spec.NodeName != "" && other.DeletionTimestamp == nil }):
			members++
		case placed && (cutOff || last == nil || last.DeletionTimestamp != nil):
			interrupted++
		}
	}
	return members, interrupted
}

// setOutToBind reports whether a node was chosen for a pod by the window's end, and
// whether a bind call followed that choice, no earlier than the window's start.
func (v *view) setOutToBind(pod *judge.PodLife) (placed, called bool) {
	for n, i := range pod.Attempts {
		attempt, next := &v.Attempts[i], time.Duration(math.MaxInt64)
		if n+1 < len(pod.Attempts) {
			next = v.Attempts[pod.Attempts[n+1]].Start
		}
		if attempt.Node == "" || attempt.End > v.To.At || next < v.From.At {
			continue
		}
		placed = true
		if slices.ContainsFunc(v.Calls, func(call history.Call) bool {
			return call.Resource == "pods/binding" && judge.Concerns(call, pod) && call.At >= max(attempt.End, v.From.At) && call.At < next
		}) {
			return true, true
		}
	}
	return placed, false
}

// gangIsShort reports whether a pod needs more than the bound members of its gang. Such a
// pod waits legally, and whether its gang fits can depend on the order of attempts.
func (c *trial) gangIsShort(pod *v1.Pod, revision int) bool {
	return c.countSiblings(pod, revision, func(_ *judge.PodLife, other *v1.Pod) bool { return other.Spec.NodeName != "" })+1 < gangMinimum(pod)
}

func (c *trial) countSiblings(pod *v1.Pod, revision int, counts func(*judge.PodLife, *v1.Pod) bool) int {
	count := 0
	if !inGang(pod) {
		return count
	}
	for _, sibling := range c.index.Pods {
		if other := sibling.At(revision); sameGang(pod, other) && other.UID != pod.UID && other.DeletionTimestamp == nil && counts(sibling, other) {
			count++
		}
	}
	return count
}
