package cluster

import (
	"cmp"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/scenario"
)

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
	backwards bool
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
	return t.selected(selection{namespace: namespace})
}

func (t *table) selected(s selection) []scenario.Object {
	var objects []scenario.Object
	for _, object := range t.objects {
		if s.matches(object) {
			objects = append(objects, object)
		}
	}
	slices.SortFunc(objects, func(a, b scenario.Object) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	if t.backwards {
		slices.Reverse(objects)
	}
	return objects
}
