package history

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Examination holds what a scheduler at rest said that it would do with some pods.
type Examination struct {
	// Rest is the settle at which it was asked.
	Rest *Settle
	// Answers holds one for each witness: a pending pod, or one that is like a pod of the run.
	Answers     []Answer
	Comparisons []Comparison
}

// Answer holds a verdict on a pod for each node, in the order of their names.
type Answer struct {
	Pod      *v1.Pod
	Verdicts []Verdict
}

// Verdict is what the plugins say of one pod on one node.
type Verdict struct {
	Node string
	// Plugin is the one that refuses the node, for the Reason. It is empty if the pod fits.
	Plugin, Reason string
	// Skipped lists the plugins whose filters did not run, in the answer to a what-if.
	Skipped []string
	// Scores holds each plugin's points, weighted, and Total what the scheduler ranks the node by.
	Scores []Score
	Total  int64
}

// Score is the points that a plugin gives a node.
type Score struct {
	Plugin string
	Points int64
}

// Oracle names two ways of asking that must give the same answer.
type Oracle string

// The oracles. Each says what the second answer is, beside that of the running scheduler.
const (
	// Fresh is that of a scheduler which has just started on the same objects.
	Fresh Oracle = "fresh"
	// CountedOut is that of a fresh scheduler that never saw a pod, which the running one only
	// counts out. In CountedIn the running one has the pod, and that fresh one only counts it in.
	CountedOut Oracle = "counted out"
	CountedIn  Oracle = "counted in"
	// Disguised is that of a fresh scheduler on objects that have other names, come in another order,
	// and have an unrelated node and pod among them.
	Disguised Oracle = "disguised"
	// Unabridged is its own, with no filter skipped.
	Unabridged Oracle = "unabridged"
)

// Comparison is two answers about one pod.
type Comparison struct {
	Oracle Oracle
	Pod    *v1.Pod
	// Other is the pod that is counted out or in.
	Other         *v1.Pod
	First, Second []Verdict
	// Unsteady lists the plugins that do not even agree with themselves.
	Unsteady []string
}

// Trial is a pod that was created at rest, for the running scheduler and then for a fresh one. It is no
// part of the history's writes.
type Trial struct {
	Pod *v1.Pod
	// Setup holds what was created and deleted for it, in order. The pod's own creation is last, unless it was there already.
	Setup []scenario.Step
	// Role says why it was chosen, such as "a waiting pod".
	Role string
	// After names what came before, where that alone may explain a difference.
	After string
	// Running and Fresh name the node that each bound it to, if any.
	Running, Fresh string
	// Spoiled says that the two may rightly differ, as when the cluster changed meanwhile.
	Spoiled bool
}
