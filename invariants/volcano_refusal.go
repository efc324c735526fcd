package invariants

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// volcanoRefusals is no-false-unschedulable for Volcano. Each session tries every pod, so
// it needs no retry: in the end, no pod waits that plainly fits a node, its queue and its
// ancestors, and that completes its group.
func volcanoRefusals(c *Case) {
	promised := c.Promises.Volcano
	if !promised.Rests || len(c.Settles) == 0 || c.Stall != nil {
		return
	}
	rest := c.Settles[len(c.Settles)-1]
	if !rest.Final || !rest.Drained {
		return
	}
	leaving := slices.ContainsFunc(c.index.pods, func(pod *podLife) bool {
		current := pod.at(rest.Revision)
		return current != nil && current.Spec.NodeName != "" && (current.DeletionTimestamp != nil || evictedFor(current) != "")
	})
	for _, pod := range c.index.pods {
		current := pod.at(rest.Revision)
		if !c.schedulable(current) {
			continue
		}
		v, asksNothing := c.viewAt(pod, rest.Revision, nil), len(c.requested(current)) == 0
		if asksNothing && !promised.Backfills || !asksNothing && !promised.Allocates {
			continue
		}
		fitting := func() int {
			return slices.IndexFunc(c.index.nodeNames, func(name string) bool { return v.objection(name) == nil && v.plainlyHasRoom(name) })
		}
		if fitting() < 0 {
			c.Holds()
			continue
		}
		// A session may keep room for other pods, if it expects some to come free or has
		// looked for victims. A view with a time takes each of those to be on every node.
		crowded := leaving || promised.EvictsFirst || asksNothing && (promised.Preempt || promised.Reclaim)
		if crowded {
			v.to.At = rest.At
		}
		switch node, verdict := fitting(), v.volcanoAdmission(asksNothing, crowded); {
		case verdict == heldBack:
			c.Holds()
		case verdict == unsure || node < 0 || !c.modelled(current):
			c.Undecided()
		default:
			kind := "a pod that fits is not allocated"
			if asksNothing {
				kind = "a pod that fits is not backfilled"
			} else if promised.EvictsFirst {
				kind += ", with preempt or reclaim before allocate"
			}
			kind += v.overlooked(func(rest *view) bool { return rest.objection(c.index.nodeNames[node]) != nil })
			c.Violated(kind, "pod %s fits node %s and its queue, but stays pending", pod, c.index.nodeNames[node])
		}
	}
}

// plainlyHasRoom needs a strict view. Volcano refuses a node that is overfull in any
// resource, whether or not the pod asks for it.
func (v *view) plainlyHasRoom(node string) bool {
	all := v.nodeVersions(node)
	if slices.Contains(all, nil) {
		return false
	}
	here := site{node, all, v.occupants(node)}
	for _, o := range here.occupants {
		for _, name := range v.requested(o.versions[0]) {
			var total resource.Quantity
			for _, other := range here.occupants {
				total.Add(v.demand(other.versions, name))
			}
			if against(v, all, func(version *v1.Node) bool { return total.Cmp(version.Status.Allocatable[name]) > 0 }) {
				return false
			}
		}
	}
	return v.lackOfRoom(here) == nil
}

// volcanoAdmission is what its group and its queues have to say about a pod that fits a node.
func (v *view) volcanoAdmission(asksNothing, crowded bool) admission {
	x, now := v.index.volcano, v.to.Revision
	group, tree := x.groups[groupName(v.versions[0])].at(now), x.treeAt(now)
	if group == nil || tree[group.queue] == nil {
		return heldBack
	}
	placed, alive := 1, 1
	for _, sibling := range v.siblings() {
		if current := sibling.at(now); isPlaced(current) && evictedFor(current) == "" {
			placed++
		}
		if sibling.at(now) != nil || x.succeeded[sibling.first.UID].at(now) != nil {
			alive++
		}
	}
	switch isTree := v.Promises.Volcano.Tree; {
	case v.Promises.Volcano.Gangs && alive < group.minMember, isTree && !asksNothing && !tree[group.queue].open:
		return heldBack
	case placed < group.minMember || !group.plain:
		return unsure
	case !isTree || asksNothing && group.enqueued:
		return admitted
	case !tree[group.queue].open || !x.isSound(tree, now):
		return unsure
	}
	return v.roomInQueues(tree, group, crowded)
}

// isSound reports whether each queue leads to the root and each group is in a leaf. Volcano
// serves no queue at all otherwise.
func (x *volcanoIndex) isSound(tree volcanoTree, revision int) bool {
	for name := range tree {
		if tree.path(name) == nil {
			return false
		}
	}
	for _, versions := range x.groups {
		if group := versions.at(revision); group != nil && !tree.isLeaf(group.queue) {
			return false
		}
	}
	return true
}

// roomInQueues checks the subject's requests and, for a group that is still to be enqueued,
// its minResources on top of those of every other group.
func (v *view) roomInQueues(tree volcanoTree, group *volcanoGroup, crowded bool) admission {
	path, now := tree.path(group.queue), v.to.Revision
	names := v.requested(v.versions[0])
	for name := range group.minResources {
		if !group.enqueued && name != v1.ResourcePods {
			names = append(names, name)
		}
	}
	verdict := admitted
	for level, queue := range path {
		within := func(other string) bool { return slices.Contains(tree.path(other), queue) }
		for _, name := range names {
			used, kept := v.demand(v.versions, name), resource.Quantity{}
			for _, pod := range v.index.pods {
				if current := pod.at(now); pod != v.subject && slices.ContainsFunc(v.queuesOf([]*v1.Pod{current}), within) {
					if isPlaced(current) {
						used.Add(v.demand([]*v1.Pod{current}, name))
					} else if crowded {
						kept.Add(v.demand([]*v1.Pod{current}, name))
					}
				}
			}
			for _, versions := range v.index.volcano.groups {
				if other := versions.at(now); !group.enqueued && other != nil && within(other.queue) {
					kept.Add(other.minResources[name])
				}
			}
			limit := tree.ceiling(path[level:], name)
			if limit != nil && used.Cmp(*limit) > 0 {
				return heldBack
			}
			// A root that limits some resources has none of the others.
			root := tree[volcanoRoot]
			if used.Add(kept); limit != nil && used.Cmp(*limit) > 0 || len(root.capability) > 0 && root.limit(name) == nil {
				verdict = unsure
			}
		}
	}
	return verdict
}
