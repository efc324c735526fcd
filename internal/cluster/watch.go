package cluster

import (
	"context"
	"slices"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run/lane"
)

// maxBacklog is how many undelivered events close a watch, so that a stalled
// reader costs bounded memory. Its informer resumes from the last that it saw.
const maxBacklog = 50_000

// watcher implements watch.Interface.
type watcher struct {
	client    *Client
	table     *table
	selection selection
	form      form
	events    chan watch.Event
	stopped   chan struct{}
	stop      sync.Once

	// The cluster's lock guards the rest.
	conveyor conveyor
	// seen is the revision of the last event delivered.
	seen int
	// ended means that undelivered events are lost.
	ended bool
}

func (c *Cluster) watch(client *Client, t *table, s selection, options metav1.ListOptions, f form) (*watcher, error) {
	w := &watcher{
		client: client, table: t, selection: s, form: f, seen: c.revision(),
		events: make(chan watch.Event), stopped: make(chan struct{}),
		conveyor: conveyor{cluster: c, lane: watchLane(t.resource.Resource)},
	}
	initial := options.SendInitialEvents != nil && *options.SendInitialEvents
	if initial || options.SendInitialEvents == nil && (options.ResourceVersion == "" || options.ResourceVersion == "0") {
		for _, object := range t.selected(s) {
			w.enqueue(watch.Added, object, c.revision())
		}
	} else if options.ResourceVersion != "" && options.ResourceVersion != "0" {
		from, err := strconv.Atoi(options.ResourceVersion)
		if err != nil {
			return nil, apierrors.NewBadRequest("bad resourceVersion " + options.ResourceVersion)
		}
		if from < t.compacted {
			w.expire()
			return w, nil
		}
		w.seen = from
		first, _ := slices.BinarySearch(t.revisions, from+1)
		for _, revision := range t.revisions[first:] {
			w.offer(revision)
		}
	}
	t.watchers = append(t.watchers, w)
	return w, nil
}

// watchLane gives the resources that scenarios write a lane each.
func watchLane(resource string) int {
	own := []string{"pods", "nodes", "namespaces", "poddisruptionbudgets", "configmaps", "priorityclasses"}
	if i := slices.Index(own, resource); i >= 0 {
		return lane.Watch + i
	}
	hash := 0
	for _, b := range []byte(resource) {
		hash = (hash*31 + int(b)) % (lane.Target - lane.Watch - len(own))
	}
	return lane.Watch + len(own) + hash
}

// offer queues the event that a write means for this watcher, if any.
func (w *watcher) offer(revision int) {
	write := w.client.cluster.writes[revision-1]
	switch was, is := w.selection.matches(write.Old), w.selection.matches(write.New); {
	case was && is:
		w.enqueue(watch.Modified, write.New, revision)
	case is:
		w.enqueue(watch.Added, write.New, revision)
	case was:
		last := clone(write.Old)
		last.SetResourceVersion(strconv.Itoa(revision))
		w.enqueue(watch.Deleted, last, revision)
	}
}

func (w *watcher) enqueue(kind watch.EventType, object scenario.Object, revision int) {
	c := w.client.cluster
	if w.ended {
		return
	}
	if len(w.conveyor.jobs) >= maxBacklog {
		w.end(nil)
		return
	}
	event := watch.Event{Type: kind, Object: c.handOut(object, w.form)}
	w.conveyor.add(func() {
		resource := w.table.resource.Resource
		c.pause("deliver "+resource, keyOf(object).String())
		for {
			c.mu.Lock()
			ended, lag := w.ended, c.faults.holdBack(resource)
			if !ended && lag <= 0 {
				w.seen = revision
			}
			c.mu.Unlock()
			if ended {
				return
			}
			if lag <= 0 {
				w.send(event)
				return
			}
			lane.Sleep(lag)
		}
	})
}

func (w *watcher) send(event watch.Event) {
	select {
	case w.events <- event:
	case <-w.stopped:
	}
}

// end drops what is undelivered, and closes the watch after the last event, if any.
func (w *watcher) end(last *watch.Event) {
	w.ended = true
	w.conveyor.add(func() {
		if last != nil {
			w.send(*last)
		}
		close(w.events)
	})
}

// expire ends the watch as the API does when its version is too old.
func (w *watcher) expire() {
	status := apierrors.NewResourceExpired("too old resource version").Status()
	w.end(&watch.Event{Type: watch.Error, Object: &status})
}

// endWith stops the watch when a context ends. One whose process has died is left to its reader,
// which would otherwise have two reasons to wake at once.
func (w *watcher) endWith(ctx context.Context) {
	context.AfterFunc(ctx, func() {
		c := w.client.cluster
		c.mu.Lock()
		revoked := w.client.revoked
		c.mu.Unlock()
		if !revoked {
			w.Stop()
		}
	})
}

func (w *watcher) ResultChan() <-chan watch.Event { return w.events }

func (w *watcher) Stop() {
	w.stop.Do(func() {
		close(w.stopped)
		c := w.client.cluster
		c.mu.Lock()
		defer c.mu.Unlock()
		if !w.ended && len(w.conveyor.jobs) == 0 {
			w.ended = true
			close(w.events)
		} else if !w.ended {
			w.end(nil)
		}
		w.table.watchers = slices.DeleteFunc(w.table.watchers, func(other *watcher) bool { return other == w })
	})
}

func (cl *Client) watch(r request, options metav1.ListOptions) (watch.Interface, error) {
	var result *watcher
	r.verb = "watch"
	r.seen, _ = strconv.Atoi(options.ResourceVersion) // With none, it has seen nothing.
	_, err := cl.call(r, func(t *table) (runtime.Object, error) {
		w, err := cl.cluster.watch(cl, t, r.selection, options, r.form)
		result = w
		return nil, err
	})
	switch {
	case err != nil && result != nil:
		result.Stop()
		fallthrough
	case err != nil:
		return nil, err
	case r.ctx != nil && r.form != encoded:
		result.endWith(r.ctx)
	}
	return result, nil
}
