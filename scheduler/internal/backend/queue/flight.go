package queue

import (
	"cmp"
	"context"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// flight is what happened to a pod since it was popped.
type flight struct {
	popped, updated *framework.PodInfo
	events          []*framework.Event

	changed, activated, assumed, deleted bool
}

func (f *flight) newest() *framework.PodInfo { return cmp.Or(f.updated, f.popped) }

// Wait blocks until a pod is active or ctx ends. Wait and Pop also run the backoff and flush timers,
// which matter only when the scheduling goroutine is free to act on them.
func (q *Queue) Wait(ctx context.Context) {
	for ready, next := q.poll(); !ready && q.changed.Wait(ctx, next); {
		ready, next = q.poll()
	}
}

func (q *Queue) poll() (ready bool, next time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.promote()
}

// promote activates the pods whose time has come, and says when the next one's will.
func (q *Queue) promote() (ready bool, next time.Time) {
	now := time.Now()
	var due []*entry
	consider := func(e *entry, at time.Time) {
		if at.After(now) {
			next = actor.Earlier(next, at)
		} else {
			due = append(due, e)
		}
	}
	for _, e := range q.places[Backoff] {
		consider(e, q.backoffEnd(e))
	}
	if q.config.FlushAfter > 0 {
		for _, e := range q.places[Unschedulable] {
			consider(e, e.failedAt.Add(q.config.FlushAfter))
		}
	}
	for _, e := range due {
		q.move(e, Active)
	}
	return len(q.places[Active]) > 0, next
}

// Pop puts the best active pod in flight, or returns nil if there is none. Higher priority goes first,
// then the tenant queue with the lower share, then the pod that has waited longest since it arrived or
// failed. Shares move with every bind, which is why the active pods are scanned and not kept in a heap.
//
// The caller must end the flight with Done or Requeue.
func (q *Queue) Pop(shares map[string]float64) *framework.PodInfo {
	q.mu.Lock()
	defer q.mu.Unlock()
	if ready, _ := q.promote(); !ready {
		return nil
	}
	e := slices.MinFunc(q.places[Active], func(a, b *entry) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(shares[a.tenant], shares[b.tenant]), a.since.Compare(b.since))
	})
	q.move(e, inFlight)
	e.flight = &flight{popped: e.pod.read()}
	if q.config.Popped != nil && len(q.places[Active]) > 0 && len(q.places[Active]) <= mostPassed {
		var passed []*v1.Pod
		for _, other := range q.places[Active] {
			passed = append(passed, other.pod.cell.info.Pod)
		}
		q.config.Popped(e.flight.popped.Pod, passed)
	}
	return e.flight.popped
}

// mostPassed keeps the reports of pops from growing with the square of the queue's length.
const mostPassed = 64

// Assumed records that a pod in flight now holds real room, so it needs no nomination.
func (q *Queue) Assumed(uid types.UID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if e := q.entries[uid]; e != nil && e.flight != nil {
		e.flight.assumed = true
		q.dropNomination(uid)
	}
}

// Done ends a flight for good: the pod is bound or gone.
func (q *Queue) Done(uid types.UID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if e := q.entries[uid]; e != nil && e.flight != nil {
		q.remove(e)
	}
}

// Failure is why an attempt did not bind its pod.
type Failure struct {
	// Rejectors are the plugins whose hints decide when to try again.
	Rejectors []string
	// Retry asks for another attempt after the backoff, with no event needed.
	Retry bool
	// Observed is the cache generation that the attempt saw.
	Observed uint64
	// Nominated is the node that the pod now claims, if any.
	Nominated string
}

// Requeue ends a flight and holds the pod for another attempt. pod is the caller's latest reading of it.
func (q *Queue) Requeue(pod *framework.PodInfo, failure Failure) {
	q.mu.Lock()
	defer q.mu.Unlock()
	e := q.entries[pod.Pod.UID]
	if e == nil || e.flight == nil {
		return
	}
	f := e.flight
	if f.deleted {
		q.remove(e)
		return
	}
	if q.config.Defects.Has(defect.StaleRequeue) {
		f.trustCallersReading()
	}
	// An update may have come after the caller's reading. If it is the older of the two, more are on
	// their way.
	pod = cmp.Or(f.updated, pod)
	q.set(e, pod)
	e.flight, e.failedAt, e.rejectors, e.observed = nil, time.Now(), failure.Rejectors, failure.Observed

	if !q.config.Defects.Has(defect.RequeueKeepsItsPlace) {
		e.since = e.failedAt
	}
	if e.errors++; !failure.Retry {
		e.errors, e.refusals = 0, e.refusals+1
	} else if q.config.Defects.Has(defect.BackoffNeverGrows) {
		e.errors = 1
	}
	helps := func(event *framework.Event) bool { return q.helps(event, e, pod) }
	switch {
	case f.activated:
		q.move(e, Active)
	case failure.Retry || f.changed || pod.Differs(f.popped) || slices.ContainsFunc(f.events, helps):
		q.wake(e)
	default:
		q.move(e, Unschedulable)
	}
	q.nominate(e, failure.Nominated)
}
