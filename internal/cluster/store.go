// Package cluster simulates a Kubernetes cluster as a scheduler sees it: an API
// server, a kubelet and a few controllers, with faults that a scenario can
// switch on. A Cluster lives in one synctest bubble.
package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// Cluster is the store and everything around it.
type Cluster struct {
	start time.Time
	api   *API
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

type key struct{ namespace, name string }

func keyOf(o scenario.Object) key { return key{o.GetNamespace(), o.GetName()} }

func (k key) String() string {
	if k.namespace == "" {
		return k.name
	}
	return k.namespace + "/" + k.name
}

// table holds the objects of one resource.
type table struct {
	resource schema.GroupResource
	// custom is nil unless a CRD defines the resource.
	custom *definition
	// kind is empty until an object has been stored.
	kind     string
	objects  map[key]scenario.Object
	watchers []*watcher
	// revisions lists the writes to this table, for watches that start in the past.
	revisions []int
	// compacted is the oldest revision that a watch may start from.
	compacted int
}

var (
	pods       = schema.GroupResource{Resource: "pods"}
	nodes      = schema.GroupResource{Resource: "nodes"}
	namespaces = schema.GroupResource{Resource: "namespaces"}
	classes    = schema.GroupResource{Group: "scheduling.k8s.io", Resource: "priorityclasses"}
	budgets    = schema.GroupResource{Group: "policy", Resource: "poddisruptionbudgets"}
)

func (c *Cluster) table(resource schema.GroupResource) *table {
	t := c.tables[resource]
	if t == nil {
		t = &table{resource: resource}
		c.tables[resource] = t
	}
	return t
}

func (c *Cluster) tableFor(kind schema.GroupVersionKind) *table {
	if d := c.api.definitionOf(kind.GroupKind()); d != nil {
		return c.table(d.resource)
	}
	plural, _ := meta.UnsafeGuessKindToResource(kind)
	return c.table(plural.GroupResource())
}

func (t *table) get(k key) (scenario.Object, error) {
	if object := t.objects[k]; object != nil {
		return object, nil
	}
	return nil, apierrors.NewNotFound(t.resource, k.name)
}

// list returns the objects of a namespace, or of all, in the API's order.
func (t *table) list(namespace string) []scenario.Object {
	var objects []scenario.Object
	for k, object := range t.objects {
		if namespace == "" || k.namespace == namespace {
			objects = append(objects, object)
		}
	}
	slices.SortFunc(objects, func(a, b scenario.Object) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	return objects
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

func clone[T scenario.Object](object T) T { return object.DeepCopyObject().(T) }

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

// Record fills in the cluster's part of a history. The run must be over.
func (c *Cluster) Record(h *history.History) {
	c.RecordWrites(h)
	c.mu.Lock()
	defer c.mu.Unlock()
	h.Calls, h.Delivered = c.calls, len(c.delivered)
	for _, d := range c.delivered {
		if !same(d.original, d.handedOut) {
			h.Mutations = append(h.Mutations, history.Mutation{Before: d.original, After: d.handedOut})
		}
	}
}

// delivery is a private copy that went to an informer.
type delivery struct{ original, handedOut scenario.Object }
