package cluster

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Objects returns every object, in the API's order within each resource. They are shared.
func (c *Cluster) Objects() (all []scenario.Object) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tables := slices.SortedFunc(maps.Values(c.tables), func(a, b *table) int { return cmp.Compare(a.resource.String(), b.resource.String()) })
	for _, t := range tables {
		all = append(all, t.list("")...)
	}
	return all
}

// Still returns a cluster with the same API that holds these objects as they are, and has no controllers
// and no pauses. If backwards is set, its lists come in the opposite order.
func (c *Cluster) Still(objects []scenario.Object, backwards bool) *Cluster {
	c.mu.Lock()
	defer c.mu.Unlock()
	still := &Cluster{
		start: c.start, gates: c.gates, pause: func(string, string) {}, tables: map[schema.GroupResource]*table{},
		writes: slices.Clip(c.writes), uids: c.uids, schedulerName: c.schedulerName,
	}
	still.Define(c.api)
	still.controllers = newControllers(still)
	still.controllers.loading = true
	for _, object := range objects {
		kind := scenario.Manifest{Object: object}.Kind()
		t := still.tableFor(kind)
		if t.objects == nil {
			t.objects, t.kind, t.backwards = map[key]scenario.Object{}, kind.Kind, backwards
		}
		t.objects[keyOf(object)] = object
	}
	return still
}
