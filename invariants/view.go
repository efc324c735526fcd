package invariants

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// view stands for every picture of the cluster that the scheduler could have held
// when it decided about one pod. Each informer lags on its own, so each object
// may be in any version that was current between from and to.
//
// A lenient view objects only to what every picture forbids. A strict one objects
// to what any picture forbids, so its silence means that the pod plainly fits.
type view struct {
	*Case
	from, to history.Moment
	process  int
	// state is the scheduler's own state at from, if known.
	state  *history.State
	strict bool

	subject  *podLife
	versions []*v1.Pod
	// without holds pods that are taken to be gone.
	without []*podLife
	// surveys is set while one node after another is tried.
	surveys *surveys
}

// viewUpTo returns the lenient view for a decision about a pod that was made by the
// given moment. Its window opens at the last settle at which the decision cannot
// have begun yet.
func (c *Case) viewUpTo(pod *podLife, to history.Moment, process int) *view {
	v := &view{Case: c, from: c.Starts[process], to: to, process: process, subject: pod}
	for _, settle := range slices.Backward(c.Settles) {
		if settle.Process != process || settle.At >= to.At || !settle.Drained {
			continue
		}
		if pod.since[1] > settle.Revision || settle.State != nil && undecidedIn(settle.State, pod.first.UID) || c.Promises.Volcano.Rests && c.modelled(pod.first) {
			v.from, v.state = settle.Moment, settle.State
			break
		}
	}
	v.versions = present(pod.during(v.from.Revision, to.Revision))
	return v
}

// viewAt returns the strict view of a single revision. A pod that did not exist yet is
// taken as it was created.
func (c *Case) viewAt(pod *podLife, revision int, state *history.State) *view {
	at := history.Moment{At: -1, Revision: revision}
	return &view{Case: c, from: at, to: at, process: -1, state: state, strict: true, subject: pod, versions: []*v1.Pod{cmp.Or(pod.at(revision), pod.first)}}
}

func undecidedIn(state *history.State, uid types.UID) bool {
	queued := false
	for _, entry := range state.Queued {
		if entry.Pod.UID == uid {
			if entry.Place == history.InFlight {
				return false
			}
			queued = true
		}
	}
	return queued && assumedOn(state, uid) == ""
}

// assumedOn returns the node on which the scheduler has assumed a pod, if any.
func assumedOn(state *history.State, uid types.UID) string {
	for _, node := range state.Nodes {
		if slices.ContainsFunc(node.Pods, func(p history.CachedPod) bool { return p.Assumed && p.Pod.UID == uid }) {
			return node.Name
		}
	}
	return ""
}

// against reports whether the view must take it that a fault is there: it is in
// every version or, for a strict view, in any.
func against[T any](v *view, versions []T, fault func(T) bool) bool {
	for _, version := range versions {
		if fault(version) == v.strict {
			return v.strict
		}
	}
	return !v.strict && len(versions) > 0
}

// inFavour is the counterpart of against, for something that helps the pod.
func inFavour[T any](v *view, versions []T, help func(T) bool) bool {
	return len(versions) > 0 && !against(v, versions, func(version T) bool { return !help(version) })
}

func (v *view) nodeVersions(name string) []*v1.Node {
	return v.index.nodes[name].during(v.from.Revision, v.to.Revision)
}

// presence says how sure it is that the scheduler saw a pod on a node.
type presence int

const (
	absent presence = iota
	// possible: bound, assumed or nominated there in some picture.
	possible
	// mutual: this process placed it there, before or after the subject. Whichever
	// came second saw the other, which settles any rule that binds both alike.
	mutual
	certain
)

// occupant is another pod on a node.
type occupant struct {
	pod      *podLife
	versions []*v1.Pod
	presence presence
}

// hinders reports whether a pod this sure to be there counts against the subject.
// Pass mutual for a rule that binds both pods alike, and certain for any other.
func (v *view) hinders(o occupant, needed presence) bool {
	return o.presence >= needed || v.strict && o.presence > absent
}

// helps reports whether a pod this sure to be there counts for the subject.
func (v *view) helps(o occupant) bool {
	return o.presence == certain || !v.strict && o.presence > absent
}

func (v *view) occupants(node string) []occupant {
	candidates := v.index.podsByNode[node]
	if !v.Promises.Attempts {
		candidates = v.index.pods
	}
	var found []occupant
	for _, pod := range candidates {
		if o := v.occupant(pod, node); o.presence > absent {
			found = append(found, o)
		}
	}
	return found
}

func (v *view) occupant(pod *podLife, node string) occupant {
	all := v.versionsOf(pod)
	o := occupant{pod: pod, versions: present(all)}
	if len(o.versions) == 0 || pod == v.subject || slices.Contains(v.without, pod) {
		return o
	}
	last := all[len(all)-1]
	switch {
	case last != nil && all[0] != nil && all[0].Spec.NodeName == node:
		o.presence = certain
	case last != nil && last.Spec.NodeName == node && pod.bind != nil && !pod.bind.Failed && pod.bind.Process == v.process:
		// It may have been assumed before the window opened, as it was then.
		o.versions, o.presence = present(pod.during(0, v.to.Revision)), mutual
		if v.decidedFirst(pod) {
			o.presence = certain
		}
	case o.versions[len(o.versions)-1].Spec.NodeName == node || o.versions[0].Spec.NodeName == "" && v.mayBeHeld(o, node):
		o.presence = possible
	}
	return o
}

// decidedFirst reports whether all of a pod's attempts came before the subject's
// first attempt in the window that chose a node.
func (v *view) decidedFirst(pod *podLife) bool {
	for _, i := range v.subject.attempts {
		if attempt := &v.Attempts[i]; attempt.End >= v.from.At && (attempt.Node != "" || attempt.Nominated != "") {
			return len(pod.attempts) > 0 && pod.attempts[len(pod.attempts)-1] < i
		}
	}
	return false
}

// mayBeHeld reports whether the scheduler may have kept room for a pending pod.
func (v *view) mayBeHeld(o occupant, node string) bool {
	uid := o.pod.first.UID
	if !v.Promises.Attempts && v.to.At >= 0 && v.waiting(o.versions[0]) || v.state != nil && assumedOn(v.state, uid) == node {
		return true
	}
	// A nomination keeps room only from pods of no higher priority.
	outranks := priorityOf(o.pod.first) >= priorityOf(v.subject.first)
	if outranks && slices.ContainsFunc(o.versions, func(pod *v1.Pod) bool { return pod.Status.NominatedNodeName == node }) {
		return true
	}
	if outranks && v.state != nil && slices.Contains(v.state.Nominations, history.Nomination{Pod: uid, Node: node}) {
		return true
	}
	return slices.ContainsFunc(o.pod.attempts, func(i int) bool {
		attempt := &v.Attempts[i]
		// Without the state at the window's start, an earlier attempt may still hold.
		inWindow := attempt.Start <= v.to.At && (attempt.End >= v.from.At || v.state == nil)
		return inWindow && (attempt.Node == node || outranks && attempt.Nominated == node)
	})
}

// reserves reports whether a pod was nominated to the node, with a priority no lower
// than the subject's, in every picture.
func (v *view) reserves(o occupant, node string) bool {
	nominated := func(pod *v1.Pod) bool { return v.waiting(pod) && pod.Status.NominatedNodeName == node }
	return v.Promises.Nominations && v.Promises.Attempts && v.state != nil &&
		priorityOf(o.pod.first) >= priorityOf(v.subject.first) &&
		slices.Contains(v.state.Nominations, history.Nomination{Pod: o.pod.first.UID, Node: node}) &&
		!slices.ContainsFunc(v.versionsOf(o.pod), func(pod *v1.Pod) bool { return !nominated(pod) }) &&
		!slices.ContainsFunc(o.pod.attempts, func(i int) bool { return v.Attempts[i].End >= v.from.At && v.Attempts[i].Start <= v.to.At })
}

// versionsOf returns those of a pod in the view's window, "absent" included.
func (v *view) versionsOf(pod *podLife) []*v1.Pod { return pod.during(v.from.Revision, v.to.Revision) }

// nextRest returns the first drained settle of the view's process after its window, or nil.
func (v *view) nextRest() *history.Settle {
	for i, settle := range v.Settles {
		if settle.Process == v.process && settle.Drained && settle.At > v.to.At {
			return &v.Settles[i]
		}
	}
	return nil
}
