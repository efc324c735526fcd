package volcano

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"
)

// judgeQuotas is queue-quota for Volcano. A pod with requests is bound only if its
// queue is open and they fit the queue's capability. In a tree, the queue is a leaf, and
// they fit each ancestor too, less what is guaranteed to other branches. Pods with no
// requests are placed by backfill, which asks no queue.
func (c *trial) judgeQuotas() {
	if !c.promised.Capability {
		return
	}
	for _, pod := range c.index.Pods {
		if pod.Bind == nil {
			continue
		}
		v := c.viewUpTo(pod, pod.Bind.Moment, pod.Bind.Process)
		if !against(v, v.Versions, func(version *v1.Pod) bool { return len(c.requested(version)) > 0 }) {
			continue
		}
		trees, queues := v.trees(), v.queuesOf(v.Versions)
		var found *judge.Objection
		refused := against(v, trees, func(tree queueTree) bool {
			return against(v, queues, func(queue string) bool {
				found = v.overQuota(tree, queue, len(trees) == 1)
				return found != nil
			})
		})
		switch {
		case len(trees) == 0 || len(queues) == 0 || refused && c.evicts() && v.isCutOff():
			c.Undecided()
		case refused:
			c.Violated(found.Kind, "pod %s was bound, but %s", pod, found.Text)
		default:
			c.Holds()
		}
	}
}

// overQuota returns why a queue may not take the subject, or nil. A steady tree is the
// only one of the window.
func (v *view) overQuota(tree queueTree, name string, steady bool) *judge.Objection {
	home, isTree := tree[name], v.promised.Tree
	switch {
	case home == nil:
		return judge.Object("no such queue", "its queue "+name+" does not exist")
	case !home.open:
		return judge.Object("a queue that is not open", "its queue "+name+" is not open")
	case isTree && !tree.isLeaf(name):
		return judge.Object("not a leaf", "its queue "+name+" is not a leaf")
	}
	path := tree.path(name)
	if path == nil || !isTree {
		path = []*queueVersion{home}
	}
	steady = steady && v.staysInQueues(v.Versions, func(queue string) bool { return queue == name })
	for level, queue := range path {
		within := func(other string) bool {
			return other == queue.name || isTree && slices.Contains(tree.path(other), queue)
		}
		for _, resource := range v.requested(v.Versions[len(v.Versions)-1]) {
			limit, total := tree.ceiling(path[level:], resource), v.Demand(v.Versions, resource)
			if limit == nil || total.IsZero() {
				continue
			}
			// The proportion plugin lifts a limit that is below the guarantee.
			if total.Add(v.leastUsage(resource, within, steady)); total.Cmp(*limit) <= 0 || !isTree && total.Cmp(queue.guarantee[resource]) <= 0 {
				continue
			}
			kind := "over the capability of its own queue"
			if own := queue.limit(resource); own == nil || total.Cmp(*own) <= 0 {
				kind = "over what an ancestor leaves to its queue"
			} else if level > 0 {
				kind = "over the capability of an ancestor"
			}
			return judge.Object(kind, fmt.Sprintf("that takes queue %s to %s %s of %s", queue.name, total.String(), resource, limit.String()))
		}
	}
	return nil
}

// staysInQueues reports whether a pod's group, once it existed, was always in such a queue.
func (v *view) staysInQueues(versions []*v1.Pod, such func(queue string) bool) bool {
	groups := v.groupsOf(versions)
	if len(groups) > 0 && groups[0] == nil {
		groups = groups[1:]
	}
	return against(v, groups, func(group *groupVersion) bool { return group != nil && such(group.queue) })
}

// leastUsage adds up a resource over the other pods that were in such queues in every view.
// If nothing else changed, those that this process bound in the window count too: whichever
// was placed last saw the rest.
func (v *view) leastUsage(name v1.ResourceName, such func(queue string) bool, steady bool) (total resource.Quantity) {
	for _, pod := range v.index.Pods {
		all := v.VersionsOf(pod)
		if pod == v.Subject || !isPlaced(all[len(all)-1]) || !v.staysInQueues(all, such) || v.mayHaveEvicted(pod) {
			continue
		}
		if isPlaced(all[0]) && groupName(all[0]) != "" && v.groupsOf(all)[0] != nil {
			total.Add(v.Demand(all, name))
		} else if steady && pod.Bind != nil && !pod.Bind.Failed && pod.Bind.Process == v.Process && !isPlaced(all[0]) {
			total.Add(v.Demand(judge.Present(pod.During(0, v.To.Revision)), name))
		}
	}
	return total
}

// mayHaveEvicted reports whether the scheduler may have set out to evict a pod by the
// window's end. A victim stops counting when it is chosen, some time before the calls.
func (v *view) mayHaveEvicted(pod *judge.PodLife) bool {
	rest := v.NextRest()
	return v.evicts() && slices.ContainsFunc(v.Calls, func(call history.Call) bool {
		if !judge.Concerns(call, pod) || call.Verb != "delete" && call.Resource != "pods/status" || rest != nil && call.At > rest.At {
			return false
		}
		then := pod.At(call.Revision)
		return call.Revision >= pod.Since[1] && (then == nil || then.Spec.NodeName != "")
	})
}

// evicts reports whether Volcano has any action that does.
func (c *trial) evicts() bool {
	promised := c.promised
	return promised.Preempt || promised.Reclaim || !promised.Evictions
}

// isCutOff reports whether the process may have died with calls still to make.
func (v *view) isCutOff() bool {
	return v.NextRest() == nil && (v.Process+1 < len(v.Starts) || !v.Stopped)
}
