package preemption

import (
	"cmp"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/internal/backend/quota"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// claim decides which pods one preemptor is entitled to evict.
type claim struct {
	pod  *framework.PodInfo
	tree *quota.Tree
	// home is the preemptor's queue, or nil.
	home *quota.Queue
	// contested are the resources that the preemptor may reclaim.
	contested []v1.ResourceName
	// usage leaves out assumed and terminating pods: nobody is evicted over room that a queue may never
	// get, or is already giving up.
	usage map[*quota.Queue]resources.List
}

func newClaim(cycle *framework.Cycle, tree *quota.Tree) claim {
	c := claim{pod: cycle.Pod, tree: tree, home: tree.Get(cycle.Pod.Queue)}
	if len(tree.Queues) == 0 {
		return c
	}
	c.usage = map[*quota.Queue]resources.List{}
	var own resources.List
	for pod := range cycle.Snapshot.Pods() {
		if pod.Terminating() {
			continue
		}
		if pod.Queue == c.pod.Queue {
			own = own.Add(pod.Requests)
		}
		for q := range tree.Get(pod.Queue).Path() {
			if !pod.Assumed() {
				c.usage[q] = c.usage[q].Add(pod.Requests)
			}
		}
	}
	if c.home == nil {
		return c
	}
	for _, request := range c.pod.Requests {
		deserved, set := fairShare(c.home, request.Name)
		if set && own.Get(request.Name).Add(request.Amount).Exceeds(deserved) {
			c.contested = nil // the preemptor would itself be borrowing
			break
		} else if set {
			c.contested = append(c.contested, request.Name)
		}
	}
	return c
}

// fairShare is what a queue deserves of a resource, which is never more than it may use.
func fairShare(q *quota.Queue, name v1.ResourceName) (amount resources.Amount, set bool) {
	ceiling := *q.Effective
	amount, set = q.Deserved.Lookup(name)
	if limit, limited := ceiling.Limits.Lookup(name); limited && amount.Exceeds(limit) {
		amount = limit
	}
	return amount, set
}

// candidates returns pods on a node that may all be evicted together, the most important first.
func (c claim) candidates(node *framework.NodeInfo) []*framework.PodInfo {
	pods := slices.Clone(node.Pods)
	// What a queue can spare goes to its least important pods: low priority, then young.
	slices.SortFunc(pods, func(a, b *framework.PodInfo) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(startOf(b), startOf(a)),
			b.Pod.CreationTimestamp.Compare(a.Pod.CreationTimestamp.Time), cmp.Compare(b.Key, a.Key))
	})
	c.usage = maps.Clone(c.usage)
	var candidates []*framework.PodInfo
	for _, pod := range pods {
		if pod.Assumed() || pod.Terminating() || c.guaranteed(pod) || pod.Priority >= c.pod.Priority && !c.borrowed(pod) {
			continue
		}
		candidates = append(candidates, pod)
		for q := range c.tree.Get(pod.Queue).Path() {
			c.usage[q] = c.usage[q].Sub(pod.Requests)
		}
	}
	slices.Reverse(candidates)
	return candidates
}

// branch returns a pod's queue and ancestors, up to the first that the preemptor shares.
func (c claim) branch(pod *framework.PodInfo) []*quota.Queue {
	var branch []*quota.Queue
	for q := range c.tree.Get(pod.Queue).Path() {
		if c.home.Under(q) {
			break
		}
		branch = append(branch, q)
	}
	return branch
}

// guaranteed reports whether evicting a pod would leave a queue of its branch under its guarantee.
func (c claim) guaranteed(pod *framework.PodInfo) bool {
	for _, q := range c.branch(pod) {
		for _, request := range pod.Requests {
			if q.Guarantee.Get(request.Name).Exceeds(c.usage[q].Get(request.Name).Sub(request.Amount)) {
				return true
			}
		}
	}
	return false
}

// borrowed reports whether a pod holds a contested resource of which every queue in its branch has more
// than its share. A queue with no share of a resource deserves none of it.
func (c claim) borrowed(pod *framework.PodInfo) bool {
	branch := c.branch(pod)
	return len(branch) > 0 && slices.ContainsFunc(c.contested, func(name v1.ResourceName) bool {
		return !pod.Requests.Get(name).IsZero() && !slices.ContainsFunc(branch, func(q *quota.Queue) bool {
			share, _ := fairShare(q, name)
			return !c.usage[q].Get(name).Exceeds(share)
		})
	})
}
