package volcano

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/internal/judge"
)

// judgeRefusals is no-false-unschedulable for Volcano. Each session tries every pod, so
// it needs no retry: in the end, no pod waits that plainly fits a node, its queue and its
// ancestors, and that completes its group.
func (c *trial) judgeRefusals() {
	promised := c.promised
	if !promised.Rests || len(c.Settles) == 0 || c.Stall != nil {
		return
	}
	rest := c.Settles[len(c.Settles)-1]
	if !rest.Final || !rest.Drained {
		return
	}
	leaving := slices.ContainsFunc(c.index.Pods, func(pod *judge.PodLife) bool {
		current := pod.At(rest.Revision)
		return current != nil && current.Spec.NodeName != "" && (current.DeletionTimestamp != nil || evictedFor(current) != "")
	})
	for _, pod := range c.index.Pods {
		current := pod.At(rest.Revision)
		if !c.Schedulable(current) {
			continue
		}
		v, asksNothing := c.viewAt(pod, rest.Revision, nil), len(c.requested(current)) == 0
		if asksNothing && !promised.Backfills || !asksNothing && !promised.Allocates {
			continue
		}
		fitting := func() int {
			return slices.IndexFunc(c.index.NodeNames, func(name string) bool { return v.Objection(name) == nil && v.plainlyHasRoom(name) })
		}
		if fitting() < 0 {
			c.Holds()
			continue
		}
		// A session may keep room for other pods, if it expects some to come free or has
		// looked for victims. A view with a time takes each of those to be on every node.
		crowded := leaving || promised.EvictsFirst || asksNothing && (promised.Preempt || promised.Reclaim || promised.Gangwise)
		if crowded {
			v.To.At = rest.At
		}
		switch node, verdict := fitting(), v.admission(asksNothing, crowded); {
		case verdict == judge.HeldBack:
			c.Holds()
		case verdict == judge.Unsure || node < 0 || !c.Modelled(current):
			c.Undecided()
		default:
			kind := "a pod that fits is not allocated"
			if asksNothing {
				kind = "a pod that fits is not backfilled"
			} else if promised.EvictsFirst {
				kind += ", with preempt or reclaim before allocate"
			}
			c.Violated(kind, "pod %s fits node %s and its queue, but stays pending", pod, c.index.NodeNames[node])
		}
	}
}

// plainlyHasRoom needs a strict view. Volcano refuses a node that is overfull in any
// resource, whether or not the pod asks for it.
func (v *view) plainlyHasRoom(node string) bool {
	all := v.NodeVersions(node)
	if slices.Contains(all, nil) {
		return false
	}
	here := judge.Site{Name: node, Versions: all, Occupants: v.Occupants(node)}
	for _, o := range here.Occupants {
		for _, name := range v.requested(o.Versions[0]) {
			var total resource.Quantity
			for _, other := range here.Occupants {
				total.Add(v.Demand(other.Versions, name))
			}
			if against(v, all, func(version *v1.Node) bool { return total.Cmp(version.Status.Allocatable[name]) > 0 }) {
				return false
			}
		}
	}
	return v.LackOfRoom(here) == nil
}

// admission is what its group and its queues have to say about a pod that fits a node.
func (v *view) admission(asksNothing, crowded bool) judge.Admission {
	x, now := v.index, v.To.Revision
	group, tree := x.groups[groupName(v.Versions[0])].At(now), x.treeAt(now)
	if group == nil || tree[group.queue] == nil {
		return judge.HeldBack
	}
	placed, alive := 1, 1
	for _, sibling := range v.siblings() {
		if current := sibling.At(now); isPlaced(current) && evictedFor(current) == "" {
			placed++
		}
		if sibling.At(now) != nil || x.succeeded[sibling.First.UID].At(now) != nil {
			alive++
		}
	}
	switch isTree := v.promised.Tree; {
	case v.promised.Gangs && alive < group.minMember, isTree && !asksNothing && !tree[group.queue].open:
		return judge.HeldBack
	case placed < group.minMember || !group.plain:
		return judge.Unsure
	case !isTree || asksNothing && group.enqueued:
		return judge.Admitted
	case !tree[group.queue].open || !x.isSound(tree, now):
		return judge.Unsure
	}
	return v.roomInQueues(tree, group, crowded)
}

// isSound reports whether each queue leads to the root and each group is in a leaf. Volcano
// serves no queue at all otherwise.
func (x *index) isSound(tree queueTree, revision int) bool {
	for name := range tree {
		if tree.path(name) == nil {
			return false
		}
	}
	for _, versions := range x.groups {
		if group := versions.At(revision); group != nil && !tree.isLeaf(group.queue) {
			return false
		}
	}
	return true
}

// roomInQueues checks the subject's requests and, for a group that is still to be enqueued,
// its minResources on top of those of every other group.
func (v *view) roomInQueues(tree queueTree, group *groupVersion, crowded bool) judge.Admission {
	path, now := tree.path(group.queue), v.To.Revision
	names := v.requested(v.Versions[0])
	for name := range group.minResources {
		if !group.enqueued && name != v1.ResourcePods {
			names = append(names, name)
		}
	}
	verdict := judge.Admitted
	for level, queue := range path {
		within := func(other string) bool { return slices.Contains(tree.path(other), queue) }
		for _, name := range names {
			used, kept := v.Demand(v.Versions, name), resource.Quantity{}
			for _, pod := range v.index.Pods {
				if current := pod.At(now); pod != v.Subject && slices.ContainsFunc(v.queuesOf([]*v1.Pod{current}), within) {
					if isPlaced(current) {
						used.Add(v.Demand([]*v1.Pod{current}, name))
					} else if crowded {
						kept.Add(v.Demand([]*v1.Pod{current}, name))
					}
				}
			}
			for _, versions := range v.index.groups {
				if other := versions.At(now); !group.enqueued && other != nil && within(other.queue) {
					kept.Add(other.minResources[name])
				}
			}
			limit := tree.ceiling(path[level:], name)
			if limit != nil && used.Cmp(*limit) > 0 {
				return judge.HeldBack
			}
			// A root that limits some resources has none of the others.
			root := tree[rootQueue]
			if used.Add(kept); limit != nil && used.Cmp(*limit) > 0 || len(root.capability) > 0 && root.limit(name) == nil {
				verdict = judge.Unsure
			}
		}
	}
	return verdict
}
