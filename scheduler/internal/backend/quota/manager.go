package quota

import (
	"context"
	"slices"
	"sync"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// Manager is safe for concurrent use. Its methods can wait at a point, so no caller may hold a sync.Mutex.
type Manager struct {
	defects defect.Set

	// layout is held for the whole of a reload, so admission never sees usage that is between parents.
	// Charges do not need it.
	layout  actor.Mutex
	tree    *Tree
	stalled bool

	mu       sync.Mutex
	accounts map[string]*account
}

// NewManager returns a Manager with no queues.
func NewManager(defects defect.Set) *Manager {
	return &Manager{defects: defects, layout: actor.NewMutex(), tree: &Tree{}, accounts: map[string]*account{}}
}

// Reload puts a configuration in force, or returns why not and keeps the last good tree. Either way it
// returns the tree that is in force afterwards.
func (m *Manager) Reload(ctx context.Context, text string) (*Tree, error) {
	specs, err := Parse(text)
	var next *Tree
	if err == nil {
		next, err = Build(specs, m.defects)
	}
	m.layout.Lock(ctx)
	defer m.layout.Unlock()
	if m.defects.Has(defect.BadQueueStallsAll) {
		m.stallWhileInvalid(err)
	}
	if err != nil {
		return m.tree, err
	}
	// Everything that moves is detached before anything is attached, or swapping a parent and its child
	// would form a cycle on the way.
	for _, q := range m.tree.Queues {
		if q.Parent != nil && !sameParent(q, next.Get(q.Name)) {
			a := m.account(q.Name)
			if m.defects.Has(defect.QueueLockInversion) {
				a.lockParentFirst(ctx)
			} else {
				a.lockWithParent(ctx)
			}
			a.detach(ctx)
		}
	}
	for _, q := range next.Queues {
		if q.Parent != nil && !sameParent(q, m.tree.Get(q.Name)) {
			m.account(q.Name).attach(ctx, m.account(q.Parent.Name))
		}
	}
	m.tree = next
	return next, nil
}

func sameParent(child, other *Queue) bool {
	return other != nil && other.Parent != nil && other.Parent.Name == child.Parent.Name
}

// Transfer moves usage from one version of a pod to the next. Either may be nil.
func (m *Manager) Transfer(ctx context.Context, old, pod *framework.PodInfo) {
	if old != nil && pod != nil && old.Queue == pod.Queue && slices.Equal(old.Requests, pod.Requests) {
		return
	}
	// Charging first errs towards refusing a pod, which the event that follows puts right.
	if pod != nil && pod.Queue != "" {
		m.account(pod.Queue).charge(ctx, pod.Requests)
	}
	if old != nil && old.Queue != "" {
		m.account(old.Queue).charge(ctx, resources.List(nil).Sub(old.Requests))
	}
}

// Level is one queue with its usage.
type Level struct {
	*Queue
	Used resources.List
}

// Path returns the named queue and then its ancestors, or nothing if it is not in the tree.
func (m *Manager) Path(ctx context.Context, name string) []Level {
	m.layout.Lock(ctx)
	defer m.layout.Unlock()
	if m.stalled {
		return nil
	}
	var path []Level
	for q := range m.tree.Get(name).Path() {
		path = append(path, Level{Queue: q, Used: m.account(q.Name).usage(ctx)})
	}
	return path
}

// Tree returns the tree in force.
func (m *Manager) Tree(ctx context.Context) *Tree {
	m.layout.Lock(ctx)
	defer m.layout.Unlock()
	return m.tree
}

// Shares returns how much of its deserved share each leaf uses, by its most used resource. A leaf that
// deserves nothing counts as having had its share.
func (m *Manager) Shares(ctx context.Context) map[string]float64 {
	tree := m.Tree(ctx)
	if len(tree.Queues) == 0 {
		return nil
	}
	shares := make(map[string]float64, len(tree.Queues))
	var leaves []*Queue
	var accounts []*account
	for _, q := range tree.Queues {
		if len(q.Children) == 0 {
			leaves, accounts = append(leaves, q), append(accounts, m.account(q.Name))
		}
	}
	for i, q := range leaves {
		if m.defects.Has(defect.UnlockedQuotaRead) {
			shares[q.Name] = share(accounts[i].usageUnlocked(), q.Deserved)
		} else {
			shares[q.Name] = share(accounts[i].usage(ctx), q.Deserved)
		}
	}
	return shares
}

func share(used, deserved resources.List) float64 {
	highest, deserves := 0.0, false
	for _, e := range deserved {
		if !e.Amount.IsZero() {
			highest, deserves = max(highest, used.Get(e.Name).Float()/e.Amount.Float()), true
		}
	}
	if !deserves {
		return 1
	}
	return highest
}

// Dump describes the tree in force, with usage. It never waits, and returns nil if a change is under way.
func (m *Manager) Dump() []hooks.Queue {
	if !m.layout.TryLock() {
		return nil
	}
	defer m.layout.Unlock()
	queues := m.tree.Describe()
	for i := range queues {
		a := m.account(queues[i].Name)
		if !a.mu.TryLock() {
			return nil
		}
		queues[i].Used = a.used.API()
		a.mu.Unlock()
	}
	return queues
}

// Describe lists the tree's queues, without usage.
func (t *Tree) Describe() []hooks.Queue {
	queues := make([]hooks.Queue, len(t.Queues))
	for i, q := range t.Queues {
		queues[i].Name = q.Name
		if q.Parent != nil {
			queues[i].Parent = q.Parent.Name
		}
		if q.Effective != nil {
			queues[i].Effective = q.Effective.Limits.API()
		}
	}
	return queues
}

func (m *Manager) account(name string) *account {
	m.mu.Lock()
	defer m.mu.Unlock()
	a := m.accounts[name]
	if a == nil {
		a = &account{name: name, mu: actor.NewMutex()}
		m.accounts[name] = a
	}
	return a
}
