package judge

import (
	"cmp"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
)

// View stands for every picture of the cluster that the scheduler could have held
// when it decided about one pod. Each informer lags on its own, so each object
// may be in any version that was current between from and to.
//
// A lenient view objects only to what every picture forbids. A strict one objects
// to what any picture forbids, so its silence means that the pod plainly fits.
type View struct {
	*Case
	From, To history.Moment
	Process  int
	// state is the scheduler's own state at from, if known.
	state  *history.State
	Strict bool

	Subject  *PodLife
	Versions []*v1.Pod
	// Without holds pods that are taken to be gone.
	Without []*PodLife
	// decided is when the attempt began, for a view of one.
	decided time.Duration
	// refused says that the view is for an attempt's refusals, of which a later attempt tells nothing.
	refused bool
	// surveys is set while one node after another is tried.
	surveys *surveys
}

// ViewUpTo returns the lenient view for a decision about a pod that was made by the
// given moment. Its window opens at the last settle at which the decision cannot
// have begun yet.
func (c *Case) ViewUpTo(pod *PodLife, to history.Moment, process int) *View {
	v := &View{Case: c, From: c.Starts[process], To: to, Process: process, Subject: pod}
	for _, settle := range slices.Backward(c.Settles) {
		if settle.Process != process || settle.At >= to.At || !settle.Drained {
			continue
		}
		if pod.Since[1] > settle.Revision || settle.State != nil && (undecidedIn(settle.State, pod.First.UID) || restsOnItsNode(&settle, pod)) ||
			c.forms.Rests && c.Modelled(pod.First) {
			v.From, v.state = settle.Moment, settle.State
			break
		}
	}
	v.Versions = Present(pod.During(v.From.Revision, to.Revision))
	return v
}

// viewOf returns the lenient view for one attempt. If nothing has held up a write, the attempt has seen all but the last.
func (c *Case) viewOf(pod *PodLife, attempt *history.Attempt) *View {
	v := c.ViewUpTo(pod, history.Moment{At: attempt.End, Revision: c.revisionAt(attempt.End)}, c.processAt(attempt.Start))
	if v.decided = attempt.Start; !c.disturbed(c.lastRest(attempt.Start), attempt.End) {
		v.From.Revision = max(v.From.Revision, c.revisionAt(attempt.Start-deliveryTime))
	}
	return v
}

// ViewAt returns the strict view of a single revision. A pod that did not exist yet is
// taken as it was created.
func (c *Case) ViewAt(pod *PodLife, revision int, state *history.State) *View {
	at := history.Moment{At: -1, Revision: revision}
	return &View{Case: c, From: at, To: at, Process: -1, state: state, Strict: true, Subject: pod, Versions: []*v1.Pod{cmp.Or(pod.At(revision), pod.First)}}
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

// restsOnItsNode reports whether a pod is bound, and no cycle for its resize can have begun.
func restsOnItsNode(settle *history.Settle, pod *PodLife) bool {
	current := pod.At(settle.Revision)
	return current != nil && current.Spec.NodeName != "" && entryOf(settle.State, pod) == nil && assumedOn(settle.State, current.UID) == ""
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

// Against reports whether the view must take it that a fault is there: it is in
// every version or, for a strict view, in any.
func Against[T any](v *View, versions []T, fault func(T) bool) bool {
	for _, version := range versions {
		if fault(version) == v.Strict {
			return v.Strict
		}
	}
	return !v.Strict && len(versions) > 0
}

// inFavour is the counterpart of against, for something that helps the pod.
func inFavour[T any](v *View, versions []T, help func(T) bool) bool {
	return len(versions) > 0 && !Against(v, versions, func(version T) bool { return !help(version) })
}

func (v *View) NodeVersions(name string) []*v1.Node {
	return v.index.Nodes[name].During(v.From.Revision, v.To.Revision)
}

// Presence says how sure it is that the scheduler saw a pod on a node.
type presence int

const (
	Absent presence = iota
	// possible: bound, assumed or nominated there in some picture.
	possible
	// mutual: this process placed it there, before or after the subject. Whichever
	// came second saw the other, which settles any rule that binds both alike.
	mutual
	Certain
)

// Occupant is another pod on a node.
type Occupant struct {
	pod      *PodLife
	Versions []*v1.Pod
	Presence presence
	// nominee says that it can only have been nominated there.
	nominee bool
}

// hinders reports whether a pod this sure to be there counts against the subject.
// Pass mutual for a rule that binds both pods alike, and certain for any other.
func (v *View) hinders(o Occupant, needed presence) bool {
	return o.Presence >= needed || v.Strict && o.Presence > Absent
}

// helps reports whether a pod this sure to be there counts for the subject.
func (v *View) helps(o Occupant) bool {
	return o.Presence == Certain || !v.Strict && o.Presence > Absent && !o.nominee
}

func (v *View) Occupants(node string) []Occupant {
	candidates := v.index.podsByNode[node]
	if !v.Promises.Attempts {
		candidates = v.index.Pods
	}
	var found []Occupant
	for _, pod := range candidates {
		if o := v.Occupant(pod, node); o.Presence > Absent {
			found = append(found, o)
		}
	}
	return found
}

func (v *View) Occupant(pod *PodLife, node string) Occupant {
	all := v.VersionsOf(pod)
	o := Occupant{pod: pod, Versions: Present(all)}
	if pod == v.Subject || slices.Contains(v.Without, pod) {
		return o
	}
	if len(o.Versions) == 0 {
		if late := v.assumedAsItWent(pod, node); late != nil {
			o.Versions, o.Presence = []*v1.Pod{late}, possible
		}
		return o
	}
	last := all[len(all)-1]
	switch {
	case last != nil && all[0] != nil && all[0].Spec.NodeName == node:
		o.Presence = Certain
	case last != nil && last.Spec.NodeName == node && pod.Bind != nil && !pod.Bind.Failed && pod.Bind.Process == v.Process:
		// It may have been assumed before the window opened, as it was then.
		o.Versions, o.Presence = Present(pod.During(0, v.To.Revision)), mutual
		if !v.refused && v.decidedFirst(pod) {
			o.Presence = Certain
		}
	case o.Versions[len(o.Versions)-1].Spec.NodeName == node || o.Versions[0].Spec.NodeName == "" && v.mayBeAssumed(o, node):
		o.Presence = possible
		for _, i := range pod.Attempts {
			if attempt := &v.Attempts[i]; attempt.Node == node && attempt.Start <= v.To.At && o.Versions[0].Spec.NodeName == "" {
				// The cache keeps an assumed pod as it was, until its bind is seen.
				o.Versions = append([]*v1.Pod{attempt.Pod}, o.Versions...)
			}
		}
	case o.Versions[0].Spec.NodeName == "" && v.mayBeNominated(o, node):
		o.Presence, o.nominee = possible, v.Promises.Nominations
	}
	return o
}

// assumedAsItWent returns a pod that has gone if an attempt's view may still hold it. A deletion that is seen
// during the pod's own cycle frees nothing, and its room is kept until its binding fails.
func (v *View) assumedAsItWent(pod *PodLife, node string) *v1.Pod {
	for _, i := range pod.Attempts {
		attempt := &v.Attempts[i]
		failed := func(r history.Requeue) bool {
			return r.Pod == pod.First.UID && r.Start >= attempt.Start && r.Failed < v.decided-deliveryTime
		}
		if attempt.Node == node && attempt.End <= v.decided && pod.At(v.revisionAt(attempt.End+deliveryTime)) == nil && !slices.ContainsFunc(v.Requeues, failed) {
			return attempt.Pod
		}
	}
	return nil
}

// decidedFirst reports whether all of a pod's attempts came before the subject's
// first attempt in the window that chose a node.
func (v *View) decidedFirst(pod *PodLife) bool {
	for _, i := range v.Subject.Attempts {
		if attempt := &v.Attempts[i]; attempt.End >= v.From.At && (attempt.Node != "" || attempt.Nominated != "") {
			return len(pod.Attempts) > 0 && pod.Attempts[len(pod.Attempts)-1] < i
		}
	}
	return false
}

// mayBeAssumed reports whether the scheduler may have taken a pending pod to be on a node.
func (v *View) mayBeAssumed(o Occupant, node string) bool {
	return !v.Promises.Attempts && v.To.At >= 0 && v.Waiting(o.Versions[0]) || v.state != nil && assumedOn(v.state, o.pod.First.UID) == node ||
		v.mayHaveSeen(o.pod, func(attempt *history.Attempt) bool { return attempt.Node == node })
}

// mayBeNominated reports whether the scheduler may have kept room for a pending pod, which it does only from pods of no higher priority.
func (v *View) mayBeNominated(o Occupant, node string) bool {
	return PriorityOf(o.pod.First) >= PriorityOf(v.Subject.First) &&
		(slices.ContainsFunc(o.Versions, func(pod *v1.Pod) bool { return pod.Status.NominatedNodeName == node }) ||
			v.state != nil && slices.Contains(v.state.Nominations, history.Nomination{Pod: o.pod.First.UID, Node: node}) ||
			v.mayHaveSeen(o.pod, func(attempt *history.Attempt) bool { return attempt.Nominated == node }))
}

// mayHaveSeen reports whether such an attempt of a pod may still have held in the view's window.
func (v *View) mayHaveSeen(pod *PodLife, such func(*history.Attempt) bool) bool {
	return slices.ContainsFunc(pod.Attempts, func(i int) bool {
		// Without the state at the window's start, an earlier attempt may still hold.
		attempt := &v.Attempts[i]
		return attempt.Start <= v.To.At && (attempt.End >= v.From.At || v.state == nil) && such(attempt)
	})
}

// reserves reports whether a pod was nominated to the node, with a priority no lower
// than the subject's, in every picture.
func (v *View) reserves(o Occupant, node string) bool {
	nominated := func(pod *v1.Pod) bool { return v.Waiting(pod) && pod.Status.NominatedNodeName == node }
	// The members of a group are tried together, and keep no room from each other.
	return v.Promises.Nominations && v.Promises.Attempts && v.state != nil && !goTogether(o.pod, v.Subject) &&
		PriorityOf(o.pod.First) >= PriorityOf(v.Subject.First) &&
		slices.Contains(v.state.Nominations, history.Nomination{Pod: o.pod.First.UID, Node: node}) &&
		!slices.ContainsFunc(v.VersionsOf(o.pod), func(pod *v1.Pod) bool { return !nominated(pod) }) &&
		!slices.ContainsFunc(o.pod.Attempts, func(i int) bool { return v.Attempts[i].End >= v.From.At && v.Attempts[i].Start <= v.To.At })
}

// VersionsOf returns those of a pod in the view's window, "absent" included.
func (v *View) VersionsOf(pod *PodLife) []*v1.Pod { return pod.During(v.From.Revision, v.To.Revision) }

// NextRest returns the first drained settle of the view's process after its window, or nil.
func (v *View) NextRest() *history.Settle {
	for i, settle := range v.Settles {
		if settle.Process == v.Process && settle.Drained && settle.At > v.To.At {
			return &v.Settles[i]
		}
	}
	return nil
}
