package cluster

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
)

// Dialect is a history.Dialect with controllers that have the run of the store.
type Dialect interface {
	// Controllers returns the function that hears of each write, those of the starting state too.
	Controllers(Store) func(history.Write)
}

// UseDialect adds a dialect's controllers, if it has any. It comes before Load.
func (c *Cluster) UseDialect(dialect history.Dialect) {
	switch dialect := dialect.(type) {
	case Dialect:
		c.controllers.ofDialect = dialect.Controllers(Store{c})
	case target.Controller:
		c.controllers.ofDialect = func(write history.Write) {
			for _, step := range dialect.Control(write) {
				c.controllers.quick.add(func() { c.control(step) })
			}
		}
	}
}

// control carries out a step for a controller.
func (c *Cluster) control(step scenario.Step) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, writes := step.Subject(); writes && !c.closed {
		c.stepActor = history.ByController
		_ = c.write(step) // Like any step, it may do nothing.
		c.stepActor = history.ByStep
	}
}

// Store is the cluster as a controller has it, under its lock. Stored objects must not be changed.
type Store struct{ cluster *Cluster }

// Get returns nil for an object that does not exist.
func (s Store) Get(resource schema.GroupResource, namespace, name string) scenario.Object {
	return s.cluster.table(resource).objects[key{namespace, name}]
}

// List returns a resource's objects in the API's order.
func (s Store) List(resource schema.GroupResource) []scenario.Object {
	return s.cluster.table(resource).list("")
}

// Soon calls do after a controller's reaction time, with the object as it then is, if it still exists.
func (s Store) Soon(resource schema.GroupResource, object scenario.Object, do func(scenario.Object)) {
	later(s.cluster.controllers.quick, s.cluster.table(resource), object, do)
}

// Create admits and stores a new object.
func (s Store) Create(resource schema.GroupResource, object scenario.Object) error {
	_, err := s.cluster.create(s.cluster.table(resource), object, history.ByController)
	return err
}

// Replace stores the next version of an object unchecked, or with nil removes it.
func (s Store) Replace(resource schema.GroupResource, old, next scenario.Object) {
	s.cluster.commit(s.cluster.table(resource), old, next, history.ByController)
}
