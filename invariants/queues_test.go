package invariants_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/invariants"
)

// tenancy writes the History of a scheduler with queues and gangs, on one node of 4 CPUs.
type tenancy struct {
	history.History
	now    time.Duration
	node   *v1.Node
	config scenario.Object
	pods   []*v1.Pod
}

func cpuAmount(amount string) v1.ResourceList {
	return v1.ResourceList{v1.ResourceCPU: resource.MustParse(amount)}
}

func newTenancy() *tenancy {
	w := &tenancy{node: &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n"}, Status: v1.NodeStatus{Allocatable: cpuAmount("4")}}}
	w.node.Status.Allocatable[v1.ResourcePods] = resource.MustParse("10")
	w.Promises = history.Promises{
		SchedulerNames: []string{"s"}, Modelled: []string{"Capacity"},
		Resources: true, Preemption: true, Queues: true, Gangs: true, Attempts: true, PodInfoOps: true,
	}
	w.write(history.ByStep, "nodes", nil, w.node)
	w.Starts = []history.Moment{w.tick()}
	return w
}

func (w *tenancy) tick() history.Moment {
	w.now += time.Millisecond
	return history.Moment{At: w.now, Revision: len(w.Writes)}
}

func (w *tenancy) write(by history.Actor, resource string, old, next scenario.Object) {
	w.Writes = append(w.Writes, history.Write{At: w.tick().At, By: by, Resource: resource, Old: old, New: next})
}

// edit writes a configuration, which the scheduler then accepts or refuses.
func (w *tenancy) edit(queues string, accepted bool, inForce ...history.Queue) {
	text := "queues: [" + queues + "]"
	next := &v1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "scheduler-queues"}, Data: map[string]string{"queues.yaml": text}}
	w.write(history.ByStep, "configmaps", w.config, next)
	w.config = next
	w.QueueConfigs = append(w.QueueConfigs, history.QueueConfig{At: w.tick().At, Text: text, Accepted: accepted, Queues: inForce})
}

// add creates a pod. Its group is "queue=NAME" or "gang=MINIMUM".
func (w *tenancy) add(name, cpu, group, node string, priority int32) {
	pod := &v1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name, UID: types.UID(name)},
		Spec: v1.PodSpec{SchedulerName: "s", NodeName: node, Priority: &priority,
			Containers: []v1.Container{{Resources: v1.ResourceRequirements{Requests: cpuAmount(cpu)}}}},
	}
	if kind, value, _ := strings.Cut(group, "="); kind == "queue" {
		pod.Labels = map[string]string{"schedshake.io/queue": value}
	} else {
		pod.Labels, pod.Annotations = map[string]string{"schedshake.io/gang": "g"}, map[string]string{"schedshake.io/gang-min": value}
	}
	w.write(history.ByStep, "pods", nil, pod)
	w.pods = append(w.pods, pod)
}

func (w *tenancy) pod(name string) **v1.Pod {
	return &w.pods[slices.IndexFunc(w.pods, func(pod *v1.Pod) bool { return pod.Name == name })]
}

func (w *tenancy) attempt(name string, attempt history.Attempt) {
	attempt.Pod, attempt.Start, attempt.End = *w.pod(name), w.tick().At, w.tick().At
	w.Attempts = append(w.Attempts, attempt)
}

// call records a call of the scheduler, which fails if it has no effect.
func (w *tenancy) call(verb, resource, name string, effect func(*v1.Pod)) {
	call := history.Call{Moment: w.tick(), Verb: verb, Resource: resource, Namespace: "default", Name: name, Failed: effect == nil}
	if pod := w.pod(name); effect != nil {
		old := *pod
		*pod, call.Writes = old.DeepCopy(), 1
		effect(*pod)
		w.write(history.ByScheduler, "pods", old, *pod)
	}
	w.Calls = append(w.Calls, call)
}

func (w *tenancy) bind(name string) {
	w.attempt(name, history.Attempt{Node: "n"})
	w.call("create", "pods/binding", name, func(pod *v1.Pod) { pod.Spec.NodeName = "n" })
}

func (w *tenancy) evict(victim, preemptor string) {
	w.attempt(preemptor, history.Attempt{Nominated: "n", Victims: []types.UID{types.UID(victim)}})
	w.call("delete", "pods", victim, func(pod *v1.Pod) { pod.DeletionTimestamp = &metav1.Time{} })
}

// settle records a rest, with a faithful state that the caller may spoil.
func (w *tenancy) settle() *history.State {
	state := &history.State{Nodes: []history.CachedNode{{Name: "n", Node: w.node}}}
	for _, pod := range w.pods {
		if pod.Spec.NodeName == "" {
			state.Queued = append(state.Queued, history.QueuedPod{Pod: pod, Place: history.Unschedulable, Plugins: []string{"Capacity"}})
		} else {
			state.Nodes[0].Pods = append(state.Nodes[0].Pods, history.CachedPod{Pod: pod})
		}
	}
	w.Settles = append(w.Settles, history.Settle{Moment: w.tick(), Drained: true, Final: true, State: state})
	return state
}

// retry records the final settle, and the state after what the forced retry did.
func (w *tenancy) retry(binds ...string) {
	w.settle()
	for _, name := range binds {
		w.bind(name)
	}
	w.settle()
	last := len(w.Settles) - 1
	w.Retry, w.Settles = &w.Settles[last], w.Settles[:last]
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
			w.settle().Gauges = []history.Gauge{{Name: "pending", Counts: []history.Place{either(fault, history.Backoff, history.Unschedulable)}, Value: 1}}
		}},
		{"a parent may be filled exactly", "queue-quota: over the capability of an ancestor", func(w *tenancy, fault bool) {
			w.edit(nested, true)
			w.add("x", "2", "queue=a", "n", 0)
			w.settle()
			w.add("p", either(fault, "1001m", "1"), "queue=b", "", 0)
			w.bind("p")
		}},
		{"a lowered limit may not have been seen", "queue-quota: over the capability of its own queue", func(w *tenancy, fault bool) {
			w.edit("{name: a}", true)
			w.settle()
			w.edit("{name: a, capability: {cpu: 1}}", true)
			if fault {
				w.settle()
			}
			w.add("p", "2", "queue=a", "", 0)
			w.bind("p")
		}},
		{"a sibling's guarantee is withheld", "queue-quota: over the capability of its own queue", func(w *tenancy, fault bool) {
			w.edit(nested+", {name: c, parent: org, guarantee: {cpu: 2}}", true)
			w.settle()
			w.add("p", "2", either(fault, "queue=a", "queue=c"), "", 0)
			w.bind("p")
		}},
		{"a failed bind leaves a gang short", "gang-atomicity: bound short of the minimum", func(w *tenancy, fault bool) {
			w.add("p", "1", "gang=2", "", 0)
			w.add("q", "1", "gang=2", "", 0)
			w.attempt("q", history.Attempt{Node: "n"})
			if w.bind("p"); !fault {
				w.call("create", "pods/binding", "q", nil)
			}
			w.settle()
		}},
		{"bound members count", "gang-atomicity: bound short of the minimum", func(w *tenancy, fault bool) {
			w.add("x", "1", "gang=2", "n", 0)
			w.add("p", "1", either(fault, "gang=3", "gang=2"), "", 0)
			w.bind("p")
			w.settle()
		}},
		{"only what was borrowed is reclaimed", "justified-eviction: priority and share", func(w *tenancy, fault bool) {
			w.edit("{name: a, deserved: {cpu: "+either(fault, "4", "3")+"}}, {name: b, deserved: {cpu: 1}}", true)
			w.add("x", "4", "queue=a", "n", 9)
			w.settle()
			w.add("p", "1", "queue=b", "", 0)
			w.evict("x", "p")
		}},
		{"a borrower may not reclaim", "justified-eviction: priority and share", func(w *tenancy, fault bool) {
			w.edit("{name: a}, {name: b, deserved: {cpu: 1}}", true)
			w.add("x", "4", "queue=a", "n", 9)
			w.settle()
			w.add("p", either(fault, "2", "1"), "queue=b", "", 0)
			w.evict("x", "p")
		}},
		{"a guarantee holds against other queues", "justified-eviction: guarantee", func(w *tenancy, fault bool) {
			w.edit("{name: a, guarantee: {cpu: 1}}, {name: b}", true)
			w.add("x", "4", "queue=a", "n", 0)
			w.settle()
			w.add("p", "1", either(fault, "queue=b", "queue=a"), "", 9)
			w.evict("x", "p")
		}},
		{"a refused edit leaves the last good tree", "no-false-unschedulable: rejected by Capacity", func(w *tenancy, fault bool) {
			w.edit(nested, true)
			w.edit("{name: a, parent: a}", false)
			w.add("p", either(fault, "3", "4"), "queue=a", "", 0)
			w.retry()
		}},
		{"an incomplete gang waits", "no-false-unschedulable: rejected by Capacity", func(w *tenancy, fault bool) {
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
			w.settle().Queues = []history.Queue{{Name: "a", Capability: v1.ResourceList{}, Used: used}}
		}},
		{"only a bad edit may be refused", "cache-matches-api: the queue tree is stale", func(w *tenancy, fault bool) {
			w.edit("{name: a}", true)
			w.edit("{name: a}, {name: b, parent: "+either(fault, "a", "missing")+"}", false)
			w.settle().Queues = []history.Queue{{Name: "a", Capability: v1.ResourceList{}}}
		}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			name, _, _ := strings.Cut(tc.signature, ": ")
			rules := slices.DeleteFunc(invariants.All(), func(rule invariants.Rule) bool { return rule.Name != name })
			faulty, legal := newTenancy(), newTenancy()
			tc.story(faulty, true)
			tc.story(legal, false)
			if findings, _ := invariants.Judge(&faulty.History, rules); len(findings) != 1 || !strings.HasPrefix(findings[0].Signature, tc.signature) {
				t.Errorf("with the fault: got %v, want %q", findings, tc.signature)
			}
			if findings, tallies := invariants.Judge(&legal.History, rules); len(findings) > 0 || tallies[0] == (invariants.Tally{}) {
				t.Errorf("without the fault: got %v, after the verdicts %+v", findings, tallies[0])
			}
		})
	}
}
