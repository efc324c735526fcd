package judge

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// Dialect is a history.Dialect with forms of the rules of its own.
type Dialect interface {
	Forms(*Case) Forms
}

// Forms is how the rules differ for one kind of scheduler, in one Case. Any field may be unset.
type Forms struct {
	// Rules holds checks that come before the general ones, by the name of their rule.
	Rules map[string]func()

	// Rests says that at a drained settle every decision has been carried out.
	Rests bool
	// Placement returns what closes the kind of an illegal bind, and false if it may be legal after all.
	Placement func(v *View, node string, found *Objection, objecting []Filter) (phrase string, illegal bool)
	// MayWrite reports whether the scheduler changes a part of a pod's status on purpose.
	MayWrite func(next *v1.Pod, field string) bool

	// CompareState judges the dialect's part of the scheduler's state at rest.
	CompareState func(*history.Settle)
	// Admission says whether a pod that fits a node may be placed.
	Admission func(*history.Settle, *PodLife) Admission
	// WaitsForOthers reports whether a pod may wait for other pods, so that whether it fits can
	// depend on the order of attempts.
	WaitsForOthers func(pod *v1.Pod, revision int) bool
	// Times reports whether the dialect has a say in when a pod is tried.
	Times func(*v1.Pod) bool
	// Entitlement returns why the view's subject had no right to evict the victim. If it does not
	// decide, priority does.
	Entitlement func(v *View, victim *PodLife, fellows []*PodLife) (found *Objection, decided bool)
	// Protects reports whether more than priority may have limited the choice of victims on a node.
	Protects func(v *View, node string) bool
}

// Admission is what a dialect's queues and groups have to say about a pod that fits a node.
type Admission int

// The answers. Unsure is for a group whose members fit one by one: only a search could say if all do.
const (
	Admitted Admission = iota
	HeldBack
	Unsure
)

// Index returns the history as the rules arrange it.
func (c *Case) Index() *Index { return c.index }

// Object returns an objection.
func Object(kind, text string) *Objection { return &Objection{kind, text} }

// ofDialect is the check of a rule that only a dialect can give a form.
func ofDialect(*Case) {}
