package queue

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// nomination is a pending pod's claim on a node. It has a PodInfo of its own, because it outlives the
// moves of the queue's.
type nomination struct {
	uid  types.UID
	node string
	pod  handle
}

// Nominate sets the node that a pending pod claims, or clears it with "". It ignores a pod that is
// unknown, assumed or deleted. One that loses its node is woken, since the room that it waits for may go to another.
func (q *Queue) Nominate(uid types.UID, node string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	e := q.entries[uid]
	if e == nil || e.flight != nil && (e.flight.assumed || e.flight.deleted) {
		return
	}
	at := q.findNomination(uid)
	lost := at >= 0 && q.nominations[at].node != node
	if q.nominate(e, node); lost && e.flight == nil && e.place() == Unschedulable {
		q.wake(e)
	}
}

// Nominees returns the node that pod itself claims, and by node the other nominated pods that it has to
// leave room for: those of equal or higher priority.
func (q *Queue) Nominees(pod *framework.PodInfo) (own string, others map[string][]*framework.PodInfo) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, n := range q.nominations {
		if n.uid == pod.Pod.UID {
			own = n.node
		} else if nominee := n.pod.read(); nominee.Priority >= pod.Priority {
			if others == nil {
				others = map[string][]*framework.PodInfo{}
			}
			others[n.node] = append(others[n.node], nominee)
		}
	}
	return own, others
}

func (q *Queue) nominate(e *entry, node string) {
	if at := q.findNomination(e.uid); at >= 0 && q.nominations[at].node == node {
		return
	}
	q.dropNomination(e.uid)
	if node == "" {
		return
	}
	n := &nomination{uid: e.uid, node: node}
	switch {
	case e.flight != nil:
		n.pod = q.newHandle(e.flight.newest(), nominator)
	case q.config.Defects.Has(defect.NominatorSharesPodInfo):
		n.pod = shareWithNominator(e)
	default:
		n.pod = q.newHandle(e.pod.read(), nominator)
	}
	q.nominations = append(q.nominations, n)
}

func (q *Queue) updateNominee(pod *framework.PodInfo, changed bool) {
	at := q.findNomination(pod.Pod.UID)
	if at < 0 {
		return
	}
	n := q.nominations[at]
	old := n.pod.read()
	n.pod.set(pod)
	if changed {
		q.notify(&framework.Event{Kind: framework.NominationDropped, OldPod: old, Pod: pod})
	}
}

func (q *Queue) dropNomination(uid types.UID) {
	at := q.findNomination(uid)
	if at < 0 {
		return
	}
	n := q.nominations[at]
	q.nominations = slices.Delete(q.nominations, at, at+1)
	pod := n.pod.read()
	n.pod.drop()
	q.notify(&framework.Event{Kind: framework.NominationDropped, Pod: pod})
}

func (q *Queue) findNomination(uid types.UID) int {
	return slices.IndexFunc(q.nominations, func(n *nomination) bool { return n.uid == uid })
}
