// Package queue holds pending pods until they are worth an attempt.
//
// From Add until Delete or Done, a pod is in exactly one place:
//
//	gated -> active -> in flight -> unschedulable -> backoff -> active
//
// An unschedulable pod leaves when a plugin that refused it says that an event may help, when the pod
// itself changes, or at the periodic flush. What happens while a pod is in flight is replayed when it
// comes back, so no wake-up falls between its snapshot and its return.
package queue

import (
	"cmp"
	"slices"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Place is where a pod is held, and so who owns its PodInfo.
type Place string

// The places.
const (
	Gated         Place = "gated"
	Active        Place = "active"
	Backoff       Place = "backoff"
	Unschedulable Place = "unschedulable"

	inFlight  Place = "in-flight"
	nominator Place = "nominator"
)

// Plugins is the part of the framework that the queue calls, under its lock.
type Plugins interface {
	PreEnqueue(*framework.PodInfo) framework.Status
	Hint(plugin string, pod *framework.PodInfo, event *framework.Event) bool
}

// Config configures a Queue.
type Config struct {
	Plugins Plugins
	// A pod's backoff starts at InitialBackoff and doubles with each error in a row, or else with each refusal,
	// up to MaxBackoff.
	InitialBackoff, MaxBackoff time.Duration
	// FlushAfter is how long a pod stays unschedulable with no event. Zero means for ever.
	FlushAfter time.Duration
	Access     func(hooks.Access)
	Popped     func(pod *v1.Pod, passed []*v1.Pod)
	Defects    defect.Set
}

// Queue is safe for concurrent use. Only one goroutine may Wait and Pop.
type Queue struct {
	config  Config
	changed actor.Signal

	mu          sync.Mutex
	entries     map[types.UID]*entry
	places      map[Place][]*entry // each in order of arrival
	nominations []*nomination
	gauges      map[Place]int
	handles     int
}

type entry struct {
	uid types.UID
	pod handle
	// These copies let Pop rank pods without going through their handles.
	priority int32
	tenant   string

	// since is when the pod arrived or last failed.
	since time.Time

	errors, refusals int
	failedAt         time.Time
	rejectors        []string
	observed         uint64 // the cache generation of the last attempt

	flight *flight // set while in flight
}

func (e *entry) place() Place { return e.pod.owner }

// New returns an empty queue.
func New(config Config) *Queue {
	return &Queue{
		config:  config,
		changed: actor.NewSignal(),
		entries: map[types.UID]*entry{},
		places:  map[Place][]*entry{},
		gauges:  map[Place]int{Gated: 0, Active: 0, Backoff: 0, Unschedulable: 0},
	}
}

// Add takes in a pod that has just become pending. It ignores a pod that it already holds.
func (q *Queue) Add(pod *framework.PodInfo) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.entries[pod.Pod.UID] != nil {
		return
	}
	e := &entry{uid: pod.Pod.UID, priority: pod.Priority, tenant: pod.Queue, since: time.Now()}
	place := Active
	if status := q.config.Plugins.PreEnqueue(pod); !status.OK() {
		place, e.rejectors = Gated, []string{status.Plugin}
	}
	e.pod = q.newHandle(pod, place)
	q.entries[e.uid] = e
	q.enter(e)
}

// Update replaces a pod's object. changed says that the pod may now be scheduled differently. An unknown
// pod is ignored: it was bound already, and the update is older than that.
func (q *Queue) Update(pod *framework.PodInfo, changed bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	e := q.entries[pod.Pod.UID]
	if e == nil {
		return
	}
	if e.flight != nil {
		// The attempt owns the PodInfo, so the update waits beside it.
		e.flight.updated = pod
		e.flight.changed = e.flight.changed || changed
		q.updateNominee(pod, changed)
		return
	}
	q.set(e, pod)
	before := e.pod
	switch {
	case e.place() == Gated && q.config.Plugins.PreEnqueue(pod).OK():
		e.rejectors = nil
		q.move(e, Active)
	case e.place() == Unschedulable && changed:
		q.wake(e)
	}
	if q.config.Defects.Has(defect.UpdateAfterHandoff) {
		pod = rereadAfterHandoff(before)
	}
	q.updateNominee(pod, changed)
}

// Delete drops a pod that is gone or bound. One that is in flight stays so until its attempt ends.
func (q *Queue) Delete(uid types.UID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	e := q.entries[uid]
	switch {
	case e == nil:
	case e.flight != nil:
		e.flight.deleted = true
		q.dropNomination(uid)
	case e.place() == Unschedulable && q.config.Defects.Has(defect.GaugeSkipsDelete):
		q.removeUncounted(e)
	default:
		q.remove(e)
	}
}

// Notify wakes the unschedulable pods that an event may help.
func (q *Queue) Notify(event framework.Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.notify(&event)
}

// Activate makes the chosen pods active at once, skipping any backoff. Gated pods stay gated.
func (q *Queue) Activate(chosen func(*framework.PodInfo) bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, e := range slices.Concat(q.places[Backoff], q.places[Unschedulable]) {
		if chosen(e.pod.read()) {
			q.move(e, Active)
		}
	}
	for _, e := range q.places[inFlight] {
		if chosen(e.flight.newest()) {
			e.flight.activated = true
		}
	}
}

// RetryUnschedulable makes every unschedulable pod active.
func (q *Queue) RetryUnschedulable() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, e := range slices.Clone(q.places[Unschedulable]) {
		q.move(e, Active)
	}
}

func (q *Queue) notify(event *framework.Event) {
	for _, e := range q.places[inFlight] {
		e.flight.events = append(e.flight.events, event)
	}
	for _, e := range slices.Clone(q.places[Unschedulable]) {
		if q.helps(event, e, e.pod.read()) {
			q.wake(e)
		}
	}
}

func (q *Queue) helps(event *framework.Event, e *entry, pod *framework.PodInfo) bool {
	switch {
	case event.Pod != nil && event.Pod.Pod.UID == e.uid,
		event.Since > e.observed,
		event.GaveUp != "" && event.GaveUp == pod.Gang && event.Bound+1 < pod.GangMin:
		return false
	case len(e.rejectors) == 0:
		// No plugin refused the pod, so there was no node to ask about.
		return event.Is(framework.NodeAdded)
	}
	return slices.ContainsFunc(e.rejectors, func(plugin string) bool { return q.config.Plugins.Hint(plugin, pod, event) })
}

// wake sends a pod to its next attempt, through what is left of its backoff.
func (q *Queue) wake(e *entry) {
	if q.backoffEnd(e).After(time.Now()) {
		q.move(e, Backoff)
	} else {
		q.move(e, Active)
	}
}

func (q *Queue) backoffEnd(e *entry) time.Time {
	backoff := q.config.InitialBackoff
	for n := 1; n < cmp.Or(e.errors, e.refusals) && backoff < q.config.MaxBackoff; n++ {
		backoff *= 2
	}
	return e.failedAt.Add(min(backoff, q.config.MaxBackoff))
}

func (q *Queue) set(e *entry, pod *framework.PodInfo) {
	e.pod.set(pod)
	e.priority, e.tenant = pod.Priority, pod.Queue
}

func (q *Queue) move(e *entry, to Place) {
	q.leave(e)
	e.pod = e.pod.move(to)
	q.enter(e)
}

func (q *Queue) remove(e *entry) {
	q.leave(e)
	q.discard(e)
}

func (q *Queue) discard(e *entry) {
	e.pod.drop()
	delete(q.entries, e.uid)
	q.dropNomination(e.uid)
}

func (q *Queue) enter(e *entry) {
	place := e.place()
	q.places[place] = append(q.places[place], e)
	if place != inFlight {
		q.gauges[place]++
		q.changed.Notify()
	}
}

func (q *Queue) leave(e *entry) {
	q.unlist(e)
	if e.place() != inFlight {
		q.gauges[e.place()]--
	}
}

func (q *Queue) unlist(e *entry) {
	list := q.places[e.place()]
	at := slices.Index(list, e)
	q.places[e.place()] = slices.Delete(list, at, at+1)
}
