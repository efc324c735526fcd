// Package quota keeps the tree of tenant queues: what each may use, and what each does use.
//
// A Tree is one validated configuration and never changes. The Manager holds the Tree in force and an
// account of usage for each queue. docs/reference-scheduler.md defines the semantics.
package quota

import (
	"errors"
	"fmt"
	"iter"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// Queue is one queue of a Tree.
type Queue struct {
	Name     string
	Parent   *Queue // nil at the top level
	Children []*Queue
	// Deserved includes the guarantee of any resource that the configuration's deserved leaves out.
	Deserved, Guarantee resources.List
	// Effective is the ceiling that is enforced.
	Effective *Ceiling

	capability resources.List
}

// Ceiling limits the resources that it names, and no others.
type Ceiling struct{ Limits resources.List }

// Breached returns a requested resource that would pass the ceiling on top of used.
func (c *Ceiling) Breached(used, request resources.List) (v1.ResourceName, bool) {
	if c == nil {
		return "", false
	}
	for _, e := range request {
		if limit, set := c.Limits.Lookup(e.Name); set && used.Get(e.Name).Add(e.Amount).Exceeds(limit) {
			return e.Name, true
		}
	}
	return "", false
}

// Path yields the queue and then each of its ancestors.
func (q *Queue) Path() iter.Seq[*Queue] {
	return func(yield func(*Queue) bool) {
		for at := q; at != nil && yield(at); {
			at = at.Parent
		}
	}
}

// Under reports whether q is ancestor or one of its descendants. A nil q is under nothing.
func (q *Queue) Under(ancestor *Queue) bool {
	for at := range q.Path() {
		if at == ancestor {
			return true
		}
	}
	return false
}

// Tree is a forest of queues. The zero Tree has none.
type Tree struct {
	// Queues is in the order of the configuration.
	Queues []*Queue
	byName map[string]*Queue
}

// Get returns the named queue, or nil.
func (t *Tree) Get(name string) *Queue { return t.byName[name] }

var errAboveParent = errors.New("is above an ancestor's")

// Build validates specs and works out each queue's effective capability.
func Build(specs []Spec, defects defect.Set) (*Tree, error) {
	t := &Tree{byName: make(map[string]*Queue, len(specs))}
	for _, spec := range specs {
		if t.byName[spec.Name] != nil {
			return nil, fmt.Errorf("queue %q is defined twice", spec.Name)
		}
		q, err := newQueue(spec)
		if err != nil {
			return nil, err
		}
		t.Queues, t.byName[q.Name] = append(t.Queues, q), q
	}
	top, err := t.link(specs)
	if err != nil {
		return nil, err
	}
	err = limit(top, nil, nil)
	if errors.Is(err, errAboveParent) && defects.Has(defect.HalfBuiltQueueTree) {
		return keepHalfBuilt(t)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func newQueue(spec Spec) (*Queue, error) {
	if spec.Name == "" {
		return nil, errors.New("a queue has no name")
	}
	q := &Queue{Name: spec.Name, Deserved: spec.Deserved, Guarantee: spec.Guarantee, capability: spec.Capability}
	for _, floor := range spec.Guarantee {
		if deserved, set := q.Deserved.Lookup(floor.Name); !set {
			q.Deserved = q.Deserved.With(floor.Name, floor.Amount)
		} else if floor.Amount.Exceeds(deserved) {
			return nil, fmt.Errorf("queue %q: guarantee of %s is above its deserved share", q.Name, floor.Name)
		}
	}
	for _, share := range q.Deserved {
		if capability, set := q.capability.Lookup(share.Name); set && share.Amount.Exceeds(capability) {
			return nil, fmt.Errorf("queue %q: deserved share or guarantee of %s is above its capability", q.Name, share.Name)
		}
	}
	return q, nil
}

// link joins queues to their parents and returns those at the top level.
func (t *Tree) link(specs []Spec) (top []*Queue, err error) {
	for i, q := range t.Queues {
		if specs[i].Parent == "" {
			top = append(top, q)
			continue
		}
		parent := t.byName[specs[i].Parent]
		if parent == nil {
			return nil, fmt.Errorf("queue %q: parent %q does not exist", q.Name, specs[i].Parent)
		}
		// The links made so far have no cycle, so this walk ends.
		if parent.Under(q) {
			return nil, fmt.Errorf("queue %q is its own ancestor", q.Name)
		}
		q.Parent, parent.Children = parent, append(parent.Children, q)
	}
	return top, nil
}

// limit sets the effective capability of siblings and their descendants. room is their parent's, and
// declared is the nearest configured capability above them.
func limit(siblings []*Queue, room, declared resources.List) error {
	var guaranteed resources.List
	for _, q := range siblings {
		guaranteed = guaranteed.Add(q.Guarantee)
	}
	for _, ceiling := range room {
		if guaranteed.Get(ceiling.Name).Exceeds(ceiling.Amount) {
			return fmt.Errorf("queue %q: its children are guaranteed more %s than it may use", siblings[0].Parent.Name, ceiling.Name)
		}
	}
	for _, q := range siblings {
		var limits resources.List
		for _, ceiling := range room {
			withheld := guaranteed.Get(ceiling.Name).Sub(q.Guarantee.Get(ceiling.Name))
			limits = append(limits, resources.Entry{Name: ceiling.Name, Amount: ceiling.Amount.Sub(withheld)})
		}
		nearest := declared
		for _, own := range q.capability {
			if above, set := declared.Lookup(own.Name); set && own.Amount.Exceeds(above) {
				return fmt.Errorf("queue %q: capability of %s %w", q.Name, own.Name, errAboveParent)
			}
			nearest = nearest.With(own.Name, own.Amount)
			if inherited, set := limits.Lookup(own.Name); !set || inherited.Exceeds(own.Amount) {
				limits = limits.With(own.Name, own.Amount)
			}
		}
		q.Effective = &Ceiling{Limits: limits}
		if err := limit(q.Children, limits, nearest); err != nil {
			return err
		}
	}
	return nil
}
