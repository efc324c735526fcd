package judge

import (
	"cmp"
	"slices"
	"sort"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// claimCheck asks whether the subject's claims for volumes and devices can be met on one node. A scheduler
// keeps its own plans for those beside what it has heard, so they are judged only where it has surely seen one
// revision and has no plan under way.
type claimCheck struct {
	*View
	Site
	pod      *v1.Pod
	node     *v1.Node
	revision int
	// doubt is set where schedulers may differ.
	doubt bool
}

func (v *View) claimsOn(s Site) *claimCheck {
	return &claimCheck{View: v, Site: s, pod: v.Versions[len(v.Versions)-1], node: s.Versions[len(s.Versions)-1], revision: v.claimRevision()}
}

func (v *View) claimRevision() int {
	if v.To.At < 0 {
		return v.To.Revision
	}
	return v.revisionAt(v.decided - deliveryTime)
}

// doubtful gives a strict view an objection where there is a doubt, and a lenient one none at all.
func (v *View) doubtful(s Site, check func(*claimCheck) *Objection) *Objection {
	if !v.Strict {
		return nil
	}
	c := v.claimsOn(s)
	c.doubt = len(s.Versions) > 1
	if found := check(c); found != nil || !c.doubt {
		return found
	}
	return &Objection{"its claims", "its claims may not be met there"}
}

func (v *View) mayLackStorage(s Site) *Objection {
	if !usesStorage(v.Subject.First) {
		return nil
	}
	return v.doubtful(s, (*claimCheck).lackOfStorage)
}

func (v *View) mayLackDevices(s Site) *Objection {
	if len(v.Subject.First.Spec.ResourceClaims) == 0 {
		return nil
	}
	return v.doubtful(s, (*claimCheck).lackOfDevices)
}

// claimObjection returns why the subject's claims surely cannot be met on a node, or nil.
func (v *View) claimObjection(node string) *Objection {
	versions, pod := v.NodeVersions(node), v.Subject.First
	if !usesStorage(pod) && len(pod.Spec.ResourceClaims) == 0 || len(versions) != 1 || versions[0] == nil || len(v.Versions) == 0 || !v.Decidable() {
		return nil
	}
	sure := *v
	sure.Strict = false
	c := sure.claimsOn(Site{node, versions, v.Occupants(node)})
	if found := cmp.Or(c.lackOfStorage(), c.lackOfDevices()); !c.doubt {
		return found
	}
	return nil
}

// sawClaimsAsTheyWere reports whether the attempt that began at v.decided went by the objects of claimRevision.
func (v *View) sawClaimsAsTheyWere() bool {
	if v.To.At < 0 {
		return true
	}
	from, to := v.claimRevision(), v.revisionAt(v.decided)
	if v.disturbed(v.lastRest(v.decided), v.To.At) || v.decided <= v.Starts[v.Process].At+startTime {
		return false
	}
	for _, revision := range v.index.claimWrites[sort.SearchInts(v.index.claimWrites, from+1):sort.SearchInts(v.index.claimWrites, to+1)] {
		if write := v.Writes[revision-1]; write.By != history.ByScheduler || write.At < v.decided {
			return false
		}
	}
	return !slices.ContainsFunc(v.index.Pods, func(other *PodLife) bool {
		return other != v.Subject && (usesStorage(other.First) || len(other.First.Spec.ResourceClaims) > 0) && v.wasBinding(other, v.decided-deliveryTime, v.To.At)
	})
}

// wasBinding reports whether a pod may have been between the choice of its node and its bind, at some time of a range.
func (c *Case) wasBinding(pod *PodLife, from, to time.Duration) bool {
	return slices.ContainsFunc(pod.Attempts, func(i int) bool {
		attempt, handled := &c.Attempts[i], c.lastHandled(pod, from)
		return attempt.Node != "" && attempt.Start <= to && handled < attempt.End && (pod.Bind == nil || pod.Bind.At >= from)
	})
}
