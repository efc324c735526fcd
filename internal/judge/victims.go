package judge

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

const cannotFit = "a node that it cannot fit"

// bestVictims: on the nodes and pods that an attempt saw, its victims are those that are left when each pod
// that the preemptor can do with is spared, in the promised order. No other node has better victims. If no
// call fails, they all go. It does not turn to another node while they do.
func bestVictims(c *Case) {
	if !c.Promises.RanksVictims || !c.Promises.Preemption || !c.Stopped {
		return
	}
	evictions, judged := c.Evictions(), map[*PodLife]*history.Attempt{}
	for i := range c.Attempts {
		attempt := &c.Attempts[i]
		preemptor := c.index.podsByUID[attempt.Pod.UID]
		if attempt.Saw == nil || preemptor == nil {
			continue
		}
		if last := judged[preemptor]; last != nil && last.Nominated == attempt.Nominated && c.onlyRetriedSince(last, attempt) {
			continue
		}
		judged[preemptor] = attempt
		v := c.viewOf(preemptor, attempt)
		if inNativeGroup(attempt.Pod) || slices.ContainsFunc(attempt.Saw, holdsMember) {
			// A group is a victim as a whole, and with a priority of its own.
			c.Undecided()
		} else if node := v.nodeBeingCleared(attempt); node != "" && node != attempt.Nominated {
			c.Violated("it preempts twice", "pod %s preempted on node %s, while a victim was still leaving its nominated node %s", preemptor, attempt.Nominated, node)
		} else if v.forms.Protects != nil && v.forms.Protects(v, attempt.Nominated) {
			// The order of victims is not promised there.
			continue
		} else if found, decided := v.judgePlans(attempt, attempt, evictions); found != nil {
			alone := *attempt
			alone.Nominees = nil
			if other, _ := v.judgePlans(attempt, &alone, evictions); other == nil || found.Kind == cannotFit && other.Kind != cannotFit {
				found.Kind = "a nominee is not counted"
			}
			c.Violated(found.Kind, "pod %s preempted on node %s, but %s", preemptor, attempt.Nominated, found.Text)
		} else if decided {
			c.Holds()
		} else {
			c.Undecided()
		}
	}
}

// onlyRetriedSince reports whether two attempts saw the same pods on the same nodes, with no step and no eviction
// from the first to the end of the second. A loop of such retries gets one verdict.
func (c *Case) onlyRetriedSince(first, second *history.Attempt) bool {
	samePods := func(a, b history.CachedNode) bool {
		return a.Name == b.Name && slices.EqualFunc(a.Pods, b.Pods, func(p, q history.CachedPod) bool { return p.Pod.UID == q.Pod.UID })
	}
	return slices.EqualFunc(first.Saw, second.Saw, samePods) && !slices.ContainsFunc(c.writesBetween(first.Start-deliveryTime, second.End+deliveryTime), func(write history.Write) bool {
		return write.By == history.ByStep || write.Resource == "pods" && (write.New == nil || write.New.GetDeletionTimestamp() != nil)
	})
}

// nodeBeingCleared returns the preemptor's nominated node, if the attempt saw a victim leaving it and did not rule it out.
func (v *View) nodeBeingCleared(attempt *history.Attempt) string {
	node := attempt.Pod.Status.NominatedNodeName
	leaving := func(seen history.CachedPod) bool {
		return seen.Pod.DeletionTimestamp != nil && PriorityOf(seen.Pod) < PriorityOf(attempt.Pod) && !inNativeGroup(seen.Pod) &&
			slices.ContainsFunc(seen.Pod.Status.Conditions, func(c v1.PodCondition) bool {
				return c.Type == v1.DisruptionTarget && c.Status == v1.ConditionTrue && c.Reason == v1.PodReasonPreemptionByScheduler
			})
	}
	// The window ends after the attempt's own nomination is written.
	moved := func(pod *v1.Pod) bool {
		return pod == nil || pod.Status.NominatedNodeName != node && pod.Status.NominatedNodeName != attempt.Nominated
	}
	// A scheduler that counts terminating pods as gone plans afresh each time.
	if v.Promises.AwaitsTerminating || slices.ContainsFunc(v.VersionsOf(v.Subject), moved) ||
		!slices.ContainsFunc(attempt.Rejections, func(r history.Rejection) bool { return r.Node == node && !r.Unresolvable }) ||
		!slices.ContainsFunc(attempt.Saw, func(seen history.CachedNode) bool {
			return seen.Name == node && slices.ContainsFunc(seen.Pods, leaving)
		}) {
		return ""
	}
	return node
}

// judgePlans tries the budgets as they were at each revision of the window, and objects only if it would at all of them.
// saw gives the nodes, pods and nominees.
func (v *View) judgePlans(attempt, saw *history.Attempt, evictions []Eviction) (found *Objection, decided bool) {
	latest := v.Subject.At(v.To.Revision)
	if v.Promises.OtherFilters || !v.Decidable() || len(attempt.Saw) > sampledAbove || latest == nil || differs(attempt.Pod, latest) ||
		v.changed("namespaces") && v.index.selectsNamespaces {
		return nil, false
	}
	for revision := v.From.Revision; revision <= v.To.Revision; revision++ {
		if revision == v.From.Revision || v.Writes[revision-1].Resource == "poddisruptionbudgets" {
			if found, decided = v.judgePlan(attempt, v.sightOf(saw, revision), evictions); found == nil {
				return nil, decided
			}
		}
	}
	return found, true
}

func (v *View) changed(resource string) bool {
	return slices.ContainsFunc(v.Writes[v.From.Revision:v.To.Revision], func(write history.Write) bool { return write.Resource == resource })
}

func (v *View) judgePlan(attempt *history.Attempt, seen sight, evictions []Eviction) (*Objection, bool) {
	plans, known := seen.plansFor(attempt.Nominated)
	if !known {
		return nil, false
	} else if len(plans) == 0 {
		return &Objection{cannotFit, "it does not fit there without the pods of lower priority"}, true
	}
	example := plans[0]
	for _, e := range evictions {
		if v.isOnlyCause(attempt, e) {
			if plans = slices.DeleteFunc(plans, func(p plan) bool { return !p.takes(e.Victim.First.UID) }); len(plans) == 0 {
				return &Objection{"a victim that should be spared", fmt.Sprintf("it evicted pod %s, where the order of victims gives %s", e.Victim, example)}, true
			}
		}
	}
	if rest := v.NextRest(); rest != nil && !slices.ContainsFunc(v.Calls, func(call history.Call) bool { return call.Failed && attempt.Start <= call.At && call.At <= rest.At }) {
		stays := func(victim *v1.Pod) bool {
			pod := v.index.podsByUID[victim.UID]
			then, now := pod.At(v.From.Revision), pod.At(rest.Revision)
			return then != nil && then.Spec.NodeName != "" && now != nil && now.DeletionTimestamp == nil
		}
		if plans = slices.DeleteFunc(plans, func(p plan) bool { return slices.ContainsFunc(p.victims, stays) }); len(plans) == 0 {
			return &Objection{"too few victims", fmt.Sprintf("it did not evict all of %s", example)}, true
		}
	}
	chosen := slices.MinFunc(plans, func(a, b plan) int { return slices.Compare(a.least, b.least) })
	for _, rejection := range attempt.Rejections {
		if rejection.Unresolvable || rejection.Node == "" || v.forms.Protects != nil && v.forms.Protects(v, rejection.Node) {
			continue
		}
		// A node that needs no victim has lost a nominee since the filters refused it, and is no candidate.
		if others, _ := seen.plansFor(rejection.Node); len(others) > 0 && !slices.ContainsFunc(others, func(p plan) bool { return len(p.victims) == 0 }) {
			other := slices.MaxFunc(others, func(a, b plan) int { return slices.Compare(a.most, b.most) })
			if slices.Compare(other.most, chosen.least) < 0 {
				criterion := 0
				for other.most[criterion] == chosen.least[criterion] {
					criterion++
				}
				return &Objection{"another node is better by " + criteria[criterion], fmt.Sprintf("by %s, %s on node %s would have been better than %s", criteria[criterion], other, rejection.Node, chosen)}, true
			}
		}
	}
	return nil, true
}

func holdsMember(node history.CachedNode) bool {
	return slices.ContainsFunc(node.Pods, func(seen history.CachedPod) bool { return inNativeGroup(seen.Pod) })
}
