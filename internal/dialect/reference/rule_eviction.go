package reference

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/internal/judge"
)

// entitlement returns why the subject had no right to evict the victim in any view, or
// nil. With queues, a guarantee can protect a pod of lower priority, and borrowing can
// expose one of higher priority. fellows are the attempt's victims, this one among them.
func (v view) entitlement(victim *judge.PodLife, fellows []*judge.PodLife) *judge.Objection {
	lower := judge.PriorityOf(victim.First) < judge.PriorityOf(v.Subject.First)
	versions := judge.Present(v.VersionsOf(victim))
	found := judge.Object("priority", "whose priority is no higher")
	for _, tree := range v.treesInForce(v.Process, v.From.At, v.To.At) {
		for _, preemptor := range v.Versions {
			for _, pod := range versions {
				branch := branchOf(tree.find(queueOf(pod)), tree.find(queueOf(preemptor)))
				switch {
				case tree.flaw != nil:
					return nil
				case !lower && !v.reclaims(tree, preemptor, pod, branch):
				case v.breaksGuarantee(tree, pod, branch, fellows):
					found = judge.Object("guarantee", "though that left its queue under its guarantee")
				default:
					return nil
				}
			}
		}
	}
	if found.Kind == "priority" {
		found = judge.Object("priority and share", "whose priority is no higher, and whose queue had no share to take back from it")
	}
	return found
}

// branchOf returns a victim's queue and its ancestors, short of any that the preemptor shares.
func branchOf(victim, preemptor *tenant) []*tenant {
	var branch []*tenant
	for q := victim; q != nil && !preemptor.within(q); q = q.parent {
		branch = append(branch, q)
	}
	return branch
}

// stayingIn selects the pods that count when room is taken from a queue.
func stayingIn(tree *queueTree, q *tenant) func(*v1.Pod) bool {
	return func(pod *v1.Pod) bool { return pod.DeletionTimestamp == nil && tree.find(queueOf(pod)).within(q) }
}

// asked lists the resources of which a pod asks for, or holds, some.
func (v *view) asked(pod *v1.Pod) []v1.ResourceName {
	requests := v.HeldBy(pod)
	names := slices.DeleteFunc(slices.Collect(maps.Keys(requests)), func(name v1.ResourceName) bool {
		amount := requests[name]
		return amount.IsZero()
	})
	return append(names, v1.ResourcePods)
}

// reclaims reports whether the preemptor may have been within its share, and the victim
// may have held what its branch had borrowed.
func (v view) reclaims(tree *queueTree, preemptor, victim *v1.Pod, branch []*tenant) bool {
	home := tree.find(queueOf(preemptor))
	if home == nil || len(branch) == 0 {
		return false
	}
	least, most, borrowed := v, v, false
	least.Strict, most.Strict = false, true
	for _, name := range v.asked(preemptor) {
		share, named := home.share(name)
		if !named {
			continue
		}
		wanted := v.Demand([]*v1.Pod{preemptor}, name)
		wanted.Add(least.usage(name, stayingIn(tree, home)))
		if above(wanted, share) {
			return false
		}
		borrowed = borrowed || slices.Contains(v.asked(victim), name) && !slices.ContainsFunc(branch, func(q *tenant) bool {
			share, _ := q.share(name)
			return !above(most.usage(name, stayingIn(tree, q)), share)
		})
	}
	return borrowed
}

// breaksGuarantee reports whether the victims certainly took a queue of the branch under
// its guarantee, in a resource that this victim holds.
func (v view) breaksGuarantee(tree *queueTree, victim *v1.Pod, branch []*tenant, fellows []*judge.PodLife) bool {
	v.Strict, v.Without = true, fellows
	return slices.ContainsFunc(branch, func(q *tenant) bool {
		return slices.ContainsFunc(v.asked(victim), func(name v1.ResourceName) bool {
			floor, set := q.guarantee[name]
			return set && above(floor, v.usage(name, stayingIn(tree, q)))
		})
	})
}

// queuesMayProtect reports whether queues may have limited the choice of victims on a
// node, so that priority alone does not say who could have been evicted there.
func (v *view) queuesMayProtect(node string) bool {
	return slices.ContainsFunc(v.Occupants(node), func(o judge.Occupant) bool { return slices.ContainsFunc(o.Versions, namesQueue) })
}
