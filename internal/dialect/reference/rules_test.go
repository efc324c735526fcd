package reference_test

import (
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/dialect/reference"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

// tenancy is the script of a scheduler with queues and gangs, on one node of 4 CPUs.
type tenancy struct{ *Script }

func cpuAmount(amount string) v1.ResourceList {
	return v1.ResourceList{v1.ResourceCPU: resource.MustParse(amount)}
}

func newTenancy() *tenancy {
	w := &tenancy{NewScript()}
	w.Promises.Dialect, w.Promises.PodInfoOps = reference.Dialect{}, true
	w.Create(Node("n", "4"))
	w.Starts = []history.Moment{w.Moment()}
	return w
}

// edit writes a configuration, which the scheduler then accepts or refuses.
func (w *tenancy) edit(queues string, accepted bool, inForce ...history.Queue) {
	text := "queues: [" + queues + "]"
	config := &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "scheduler-queues"}, Data: map[string]string{"queues.yaml": text}}
	w.Write(history.ByStep, config.Name, config)
	w.QueueConfigs = append(w.QueueConfigs, history.QueueConfig{At: w.Moment().At, Text: text, Accepted: accepted, Queues: inForce})
}

// add creates a pod. Its group is "queue=NAME" or "gang=MINIMUM".
func (w *tenancy) add(name, cpu, group, node string, rank int32) {
	p := Pod(name, cpu, On(node), Priority(rank))
	if kind, value, _ := strings.Cut(group, "="); kind == "queue" {
		p.Labels["schedshake.io/queue"] = value
	} else {
		p.Labels["schedshake.io/gang"], p.Annotations = "g", map[string]string{"schedshake.io/gang-min": value}
	}
	w.Create(p)
}

// retry ends the run with a forced retry that binds these pods.
func (w *tenancy) retry(binds ...string) {
	w.FinalSettle()
	for _, name := range binds {
		w.Bind(name, "n")
	}
	w.EndRetry()
}

func (w *tenancy) own(operations ...string) {
	for _, operation := range operations {
		words := append(strings.Fields(operation), "")
		w.PodInfoOps = append(w.PodInfoOps, history.PodInfoOp{ID: 1, Owner: words[0], Kind: words[1], To: words[2]})
	}
}

func either[T any](fault bool, faulty, legal T) T {
	if fault {
		return faulty
	}
	return legal
}

// Each story is told twice: with its fault, and as the nearest legal history.
func TestQueueRules(t *testing.T) {
	const nested = "{name: org, capability: {cpu: 3}}, {name: a, parent: org}, {name: b, parent: org}"
	for _, tc := range []struct {
		name, signature string
		story           func(w *tenancy, fault bool)
	}{
		{"an unlimited queue is defined", "no-nil-capability: after an edit was refused", func(w *tenancy, fault bool) {
			w.edit("{}", false, history.Queue{Name: "a", Capability: either(fault, nil, v1.ResourceList{})})
		}},
		{"sharing to read is legal", "no-shared-podinfo: written while shared", func(w *tenancy, fault bool) {
			w.own("queue new", "queue share nominator", "nominator read", either(fault, "queue read", "nominator drop"), "queue set")
		}},
		{"a hand-off can come back", "no-shared-podinfo: read after hand-off", func(w *tenancy, fault bool) {
			w.own("queue new", "queue move cycle", either(fault, "cycle read", "cycle move queue"), "queue read")
		}},
		{"a gauge counts only its places", "metrics-match: pending is too high", func(w *tenancy, fault bool) {
			w.add("p", "1", "queue=a", "", 0)
			w.Settle().Gauges = []history.Gauge{{Name: "pending", Counts: []history.Place{either(fault, history.Backoff, history.Unschedulable)}, Value: 1}}
		}},
		{"a parent may be filled exactly", "queue-quota: over the capability of an ancestor", func(w *tenancy, fault bool) {
			w.edit(nested, true)
			w.add("x", "2", "queue=a", "n", 0)
			w.Settle()
			w.add("p", either(fault, "1001m", "1"), "queue=b", "", 0)
			w.Bind("p", "n")
		}},
		{"a lowered limit may not have been seen", "queue-quota: over the capability of its own queue", func(w *tenancy, fault bool) {
			w.edit("{name: a}", true)
			w.Settle()
			w.edit("{name: a, capability: {cpu: 1}}", true)
			if fault {
				w.Settle()
			}
			w.add("p", "2", "queue=a", "", 0)
			w.Bind("p", "n")
		}},
		{"a sibling's guarantee is withheld", "queue-quota: over the capability of its own queue", func(w *tenancy, fault bool) {
			w.edit(nested+", {name: c, parent: org, guarantee: {cpu: 2}}", true)
			w.Settle()
			w.add("p", "2", either(fault, "queue=a", "queue=c"), "", 0)
			w.Bind("p", "n")
		}},
		{"a failed bind leaves a gang short", "gang-atomicity: bound short of the minimum", func(w *tenancy, fault bool) {
			w.add("p", "1", "gang=2", "", 0)
			w.add("q", "1", "gang=2", "", 0)
			w.Attempt("q", history.Attempt{Node: "n"})
			if w.Bind("p", "n"); !fault {
				w.Calls = append(w.Calls, history.Call{Moment: w.Moment(), Resource: "pods/binding", Namespace: "default", Name: "q", Failed: true})
			}
			w.Settle()
		}},
		{"bound members count", "gang-atomicity: bound short of the minimum", func(w *tenancy, fault bool) {
			w.add("x", "1", "gang=2", "n", 0)
			w.add("p", "1", either(fault, "gang=3", "gang=2"), "", 0)
			w.Bind("p", "n")
			w.Settle()
		}},
		{"only what was borrowed is reclaimed", "justified-eviction: priority and share", func(w *tenancy, fault bool) {
			w.edit("{name: a, deserved: {cpu: "+either(fault, "4", "3")+"}}, {name: b, deserved: {cpu: 1}}", true)
			w.add("x", "4", "queue=a", "n", 9)
			w.Settle()
			w.add("p", "1", "queue=b", "", 0)
			w.Preempt("p", "n", "x")
		}},
		{"a borrower may not reclaim", "justified-eviction: priority and share", func(w *tenancy, fault bool) {
			w.edit("{name: a}, {name: b, deserved: {cpu: 1}}", true)
			w.add("x", "4", "queue=a", "n", 9)
			w.Settle()
			w.add("p", either(fault, "2", "1"), "queue=b", "", 0)
			w.Preempt("p", "n", "x")
		}},
		{"a guarantee holds against other queues", "justified-eviction: guarantee", func(w *tenancy, fault bool) {
			w.edit("{name: a, guarantee: {cpu: 1}}, {name: b}", true)
			w.add("x", "4", "queue=a", "n", 0)
			w.Settle()
			w.add("p", "1", either(fault, "queue=b", "queue=a"), "", 9)
			w.Preempt("p", "n", "x")
		}},
		{"a refused edit leaves the last good tree", "no-false-unschedulable: rejected by Fit", func(w *tenancy, fault bool) {
			w.edit(nested, true)
			w.edit("{name: a, parent: a}", false)
			w.add("p", either(fault, "3", "4"), "queue=a", "", 0)
			w.retry()
		}},
		{"an incomplete gang waits", "no-false-unschedulable: rejected by Fit", func(w *tenancy, fault bool) {
			w.add("x", "1", "gang=2", "n", 0)
			w.add("p", "1", either(fault, "gang=2", "gang=3"), "", 0)
			w.retry()
		}},
		{"a retry may assemble a gang", "no-lost-wakeup: ", func(w *tenancy, fault bool) {
			w.add("p", "1", either(fault, "gang=1", "gang=2"), "", 0)
			w.add("q", "1", "gang=2", "", 0)
			w.retry("p", "q")
		}},
		{"usage is that of the cached pods", "cache-matches-api: a queue's usage is wrong", func(w *tenancy, fault bool) {
			w.edit("{name: a}", true)
			w.add("x", "1", "queue=a", "n", 0)
			used := cpuAmount(either(fault, "2", "1000m"))
			used[v1.ResourcePods] = resource.MustParse("1")
			w.Settle().Queues = []history.Queue{{Name: "a", Capability: v1.ResourceList{}, Used: used}}
		}},
		{"only a bad edit may be refused", "cache-matches-api: the queue tree is stale", func(w *tenancy, fault bool) {
			w.edit("{name: a}", true)
			w.edit("{name: a}, {name: b, parent: "+either(fault, "a", "missing")+"}", false)
			w.Settle().Queues = []history.Queue{{Name: "a", Capability: v1.ResourceList{}}}
		}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			name, _, _ := strings.Cut(tc.signature, ": ")
			faulty, legal := newTenancy(), newTenancy()
			tc.story(faulty, true)
			tc.story(legal, false)
			if findings, _ := faulty.Judge(name); len(findings) != 1 || !strings.HasPrefix(findings[0].Signature, tc.signature) {
				t.Errorf("with the fault: got %v, want %q", findings, tc.signature)
			}
			if findings, tally := legal.Judge(name); len(findings) > 0 || tally == (judge.Tally{}) {
				t.Errorf("without the fault: got %v, after the verdicts %+v", findings, tally)
			}
		})
	}
}
