// Package cluster simulates a Kubernetes cluster as a scheduler sees it: an API
// server, a kubelet and a few controllers, with faults that a scenario can
// switch on. A Cluster lives in one synctest bubble.
package cluster

import (
	"slices"
	"strconv"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// Cluster is the store and everything around it.
type Cluster struct {
	start time.Time
	api   *API
	gates history.Gates
	// pause is called at each point, with no lock held.
	pause func(point, key string)

	mu     sync.Mutex
	tables map[schema.GroupResource]*table
	// Stored objects never change, so the writes can share them.
	writes    []history.Write
	calls     []history.Call
	relists   []history.Relist
	delivered []delivery
	unserved  map[string]int
	uids      int
	// loadedUIDs holds those that the starting state brought with it.
	loadedUIDs map[types.UID]bool
	// schedulerName takes the place of the default scheduler's in new pods.
	schedulerName string
	processes     int
	// stepActor is who the writes of a step count for.
	stepActor history.Actor
	// busy counts the calls under way and the jobs on conveyors.
	busy        int
	closed      bool
	faults      faults
	controllers controllers
}

// New returns a cluster that holds the default namespaces and nothing else.
func New(pause func(point, key string)) *Cluster {
	c := &Cluster{start: time.Now(), api: plainAPI, pause: pause, tables: map[schema.GroupResource]*table{}, loadedUIDs: map[types.UID]bool{}}
	c.controllers = newControllers(c)
	c.ensureNamespace("default")
	c.ensureNamespace("kube-system")
	return c
}

func (c *Cluster) revision() int { return len(c.writes) }

func (c *Cluster) moment() history.Moment {
	return history.Moment{At: time.Since(c.start), Revision: c.revision()}
}

// commit makes one write and takes ownership of next, which is nil for a removal.
func (c *Cluster) commit(t *table, old, next scenario.Object, by history.Actor) {
	write := history.Write{At: time.Since(c.start), By: by, Resource: t.resource.Resource, Old: old, New: next}
	c.writes = append(c.writes, write)
	t.revisions = append(t.revisions, c.revision())
	if next == nil {
		delete(t.objects, keyOf(old))
	} else {
		if t.objects == nil {
			t.objects, t.kind = map[key]scenario.Object{}, scenario.Manifest{Object: next}.Kind().Kind
		}
		next.SetResourceVersion(strconv.Itoa(c.revision()))
		t.objects[keyOf(next)] = next
	}
	for _, w := range t.watchers {
		w.offer(c.revision())
	}
	c.controllers.observe(write)
}

// Now returns the present moment.
func (c *Cluster) Now() history.Moment {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.moment()
}

// Idle reports whether every write has been delivered and acted on, every broken
// watch is back, and no call is under way or likely to be tried again.
func (c *Cluster) Idle() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.busy == 0 && len(c.faults.broken) == 0 && time.Now().After(c.faults.retriesUntil)
}

// Placements counts the scheduler's binds and deletions so far.
func (c *Cluster) Placements() (binds, evictions int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, call := range c.calls {
		switch {
		case call.Writes == 0:
		case call.Resource == "pods/binding":
			binds++
		case call.Resource == "pods/eviction" || call.Resource == "pods" && call.Verb == "delete":
			evictions++
		}
	}
	return binds, evictions
}

// Actions counts the scheduler's calls so far, but for those about events and leases.
func (c *Cluster) Actions() (n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, call := range c.calls {
		if call.Resource != "events" && call.Resource != "leases" {
			n++
		}
	}
	return n
}

// Close stops the controllers.
func (c *Cluster) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
}

// RecordWrites fills in the writes and relists of a history, at any time.
func (c *Cluster) RecordWrites(h *history.History) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h.Writes, h.Relists = c.writes, c.relists
}

// Record fills in the cluster's part of a history.
func (c *Cluster) Record(h *history.History) {
	c.RecordWrites(h)
	c.mu.Lock()
	defer c.mu.Unlock()
	h.Calls, h.Delivered = slices.Clone(c.calls), len(c.delivered)
	for _, d := range c.delivered {
		if !same(d.original, d.handedOut) {
			h.Mutations = append(h.Mutations, history.Mutation{Before: d.original, After: d.handedOut})
		}
	}
}
