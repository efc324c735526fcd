package volcano_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/schedshake/schedshake/internal/dialect/volcano"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/harness/history"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func volcanoObject(kind, metadata, spec, status string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	text := fmt.Sprintf("{apiVersion: scheduling.volcano.sh/v1beta1, kind: %s, metadata: {%s}, spec: {%s}, status: {%s}}", kind, metadata, spec, status)
	if err := yaml.Unmarshal([]byte(text), object); err != nil {
		panic(err)
	}
	return object
}

func openQueue(name, spec string) *unstructured.Unstructured {
	return volcanoObject("Queue", "name: "+name, spec, "state: Open")
}

func closedQueue(name string) *unstructured.Unstructured {
	return volcanoObject("Queue", "name: "+name, "", "state: Closed")
}

func podGroup(name, spec string) *unstructured.Unstructured {
	return volcanoObject("PodGroup", "namespace: default, name: "+name, spec, "phase: Inqueue")
}

func memberOf(group string) func(*v1.Pod) {
	return func(p *v1.Pod) { metav1.SetMetaDataAnnotation(&p.ObjectMeta, "scheduling.k8s.io/group-name", group) }
}

func put(s *Script, object *unstructured.Unstructured) {
	s.Write(history.ByStep, object.GetName(), object)
}

// rest is a settle of a scheduler that shows no state.
func rest(s *Script) {
	s.Settles = append(s.Settles, history.Settle{Moment: s.Moment(), Drained: true})
}

func evictFor(s *Script, action string, victims ...string) {
	for _, victim := range victims {
		s.Call("update", "pods/status", victim, Edited(s, victim, func(p *v1.Pod) {
			p.Status.Conditions = []v1.PodCondition{{Type: v1.PodReady, Status: v1.ConditionFalse, Reason: "Evict", Message: "because of " + action}}
		}))
	}
	at := s.Moment().At
	for _, victim := range victims {
		s.Call("delete", "pods", victim, Edited(s, victim, Terminating)).At = at
	}
}

// tryVolcano starts each trial with a node of 4 CPUs, the groups ga in queue a and gb in
// queue b, and a scheduler that promises everything. It ends each at rest.
func tryVolcano(t *testing.T, rule string, trials []Trial) {
	t.Helper()
	for i, each := range trials {
		trials[i].Write = func(s *Script) {
			s.Promises.Attempts, s.Promises.Preemption, s.Promises.Nominations = false, false, false
			s.Promises.Dialect = &volcano.Promises{
				Rests: true, Gangs: true, Capability: true, Tree: true, Evictions: true, Preempt: true, Reclaim: true, Gangwise: true, Priority: true,
				PreemptSparesGangs: true, ReclaimSparesGangs: true, Guarantee: true, Deserved: true, Allocates: true, Backfills: true,
			}
			s.Create(Node("n", "4"), openQueue("root", ""), openQueue("a", ""), openQueue("b", ""), podGroup("ga", "queue: a"), podGroup("gb", "queue: b"))
			each.Write(s)
			rest(s)
			s.Attempts, s.Settles[len(s.Settles)-1].Final = nil, true
		}
	}
	Try(t, rule, trials)
}

func TestVolcanoQueueQuota(t *testing.T) {
	// second binds 2 CPUs in queue a, while 2 are in use in a group.
	second := func(holder string, queues ...*unstructured.Unstructured) func(*Script) {
		return func(s *Script) {
			for _, queue := range queues {
				put(s, queue)
			}
			s.Create(Pod("held", "2", memberOf(holder), On("n")), Pod("p", "2", memberOf("ga")))
			rest(s)
			s.Bind("p", "n")
		}
	}
	under := func(cpus, b string) []*unstructured.Unstructured {
		return []*unstructured.Unstructured{openQueue("top", "capability: {cpu: "+cpus+"}"), openQueue("a", "parent: top"), openQueue("b", "parent: top, "+b)}
	}
	tight := openQueue("a", "capability: {cpu: 3}")
	tryVolcano(t, "queue-quota", []Trial{
		{"over", "over the capability of its own queue", second("ga", tight)},
		{"exactly full", "", second("ga", openQueue("a", "capability: {cpu: 4}"))},
		{"another queue's usage", "", second("gb", tight)},
		{"zero is no limit", "", second("ga", openQueue("a", "capability: {cpu: 0}"))},
		{"over a parent", "over the capability of an ancestor", second("gb", under("3", "")...)},
		{"a parent exactly full", "", second("gb", under("4", "")...)},
		{"a parent in flat mode", "", func(s *Script) { promised(s).Tree = false; second("gb", under("3", "")...)(s) }},
		{"a sibling's guarantee", "over what an ancestor leaves to its queue", second("ga", under("5", "guarantee: {resource: {cpu: 2}}")...)},
		{"beside a sibling's guarantee", "", second("ga", under("5", "guarantee: {resource: {cpu: 1}}")...)},
		{"closed", "a queue that is not open", second("gb", closedQueue("a"))},
		{"a parent", "not a leaf", second("gb", openQueue("b", "parent: a"))},
		{"no queue", "no such queue", func(s *Script) { s.Remove("a"); second("gb")(s) }},
		{"backfill asks no queue", "", func(s *Script) {
			put(s, closedQueue("b"))
			s.Create(Pod("idle", "0", memberOf("gb")))
			second("gb")(s)
			s.Bind("idle", "n")
		}},
		{"lowered during the decision", "", func(s *Script) {
			s.Create(Pod("p", "4", memberOf("ga")))
			rest(s)
			put(s, tight)
			s.Bind("p", "n")
		}},
		{"two in one session", "over the capability of its own queue", func(s *Script) {
			put(s, tight)
			rest(s)
			s.Create(Pod("p", "2", memberOf("ga")), Pod("q", "2", memberOf("ga")))
			s.Bind("p", "n")
			s.Bind("q", "n")
		}},
		{"a victim only later", "over the capability of its own queue", func(s *Script) { second("ga", tight)(s); rest(s); evictFor(s, "preempt", "held") }},
		{"a victim stops counting", "", func(s *Script) { second("ga", tight)(s); evictFor(s, "preempt", "held") }},
	})
}

func TestVolcanoGangAtomicity(t *testing.T) {
	const short = "a pod group below its minimum"
	pair := func(mate *v1.Pod, before, after func(*Script)) func(*Script) {
		return func(s *Script) {
			put(s, podGroup("ga", "queue: a, minMember: 2"))
			s.Create(Pod("p", "1", memberOf("ga")), mate)
			rest(s)
			before(s)
			s.Bind("p", "n")
			after(s)
		}
	}
	mate := func(edits ...func(*v1.Pod)) *v1.Pod { return Pod("q", "1", append(edits, memberOf("ga"))...) }
	ended := func(phase v1.PodPhase) func(*v1.Pod) { return func(p *v1.Pod) { p.Status.Phase = phase } }
	nothing := func(*Script) {}
	tryVolcano(t, "gang-atomicity", []Trial{
		{"alone", short, pair(mate(), nothing, nothing)},
		{"both", "", pair(mate(), nothing, func(s *Script) { s.Bind("q", "n") })},
		{"the other only later", short, pair(mate(), nothing, func(s *Script) { rest(s); s.Bind("q", "n") })},
		{"the other's bind fails", "", pair(mate(), nothing, func(s *Script) {
			s.Calls = append(s.Calls, history.Call{Moment: s.Moment(), Verb: "create", Resource: "pods/binding", Namespace: "default", Name: "q", Failed: true})
		})},
		{"the other is placed", "", pair(mate(On("n")), nothing, nothing)},
		{"the other is leaving", short, pair(mate(On("n"), Terminating), nothing, nothing)},
		{"the other succeeded", "", pair(mate(On("n"), ended(v1.PodSucceeded)), nothing, nothing)},
		{"the other failed", short, pair(mate(On("n"), ended(v1.PodFailed)), nothing, nothing)},
		{"the other asks for nothing", "", pair(mate(Asks("0")), nothing, nothing)},
		{"another group's pod", short, pair(Pod("q", "1", memberOf("gb"), On("n")), nothing, nothing)},
		{"the minimum was lowered", "", pair(mate(), func(s *Script) { put(s, podGroup("ga", "queue: a, minMember: 1")) }, nothing)},
		{"the session was held up", Undecided, pair(mate(), func(s *Script) {
			s.Pauses = append(s.Pauses, history.Pause{At: s.Moment().At, For: time.Millisecond})
		}, nothing)},
		{"no group", "a pod group that does not exist", func(s *Script) { s.Create(Pod("p", "1", memberOf("none"))); s.Bind("p", "n") }},
	})
}

func TestVolcanoEvictions(t *testing.T) {
	// full has v and w of group ga fill the node, makes an edit, and evicts for p of group gb.
	full := func(action string, edit func(*Script), victims ...string) func(*Script) {
		return func(s *Script) {
			s.Create(Pod("v", "2", memberOf("ga"), On("n")), Pod("w", "2", memberOf("ga"), On("n")), Pod("p", "2", memberOf("gb")),
				&schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: "high"}, Value: 9})
			if strings.HasSuffix(action, "preempt") {
				put(s, podGroup("gb", "queue: a, priorityClassName: high"))
			}
			edit(s)
			rest(s)
			evictFor(s, action, append(victims, "v")...)
		}
	}
	with := func(object *unstructured.Unstructured) func(*Script) { return func(s *Script) { put(s, object) } }
	claimant := func(edits ...func(*v1.Pod)) func(*Script) {
		return func(s *Script) { s.Remove("p"); s.Create(Pod("q", "2", append(edits, memberOf("gb"))...)) }
	}
	guarantee := func(cpus string) func(*Script) { return with(openQueue("a", "guarantee: {resource: {cpu: "+cpus+"}}")) }
	nothing := func(*Script) {}
	tryVolcano(t, "justified-eviction", []Trial{
		{"reclaim", "", full("reclaim", nothing)},
		{"preempt", "", full("preempt", nothing)},
		{"no action", "no preemptor", full("whim", nothing)},
		{"reclaim inside a queue", "reclaim for no pod", full("reclaim", with(podGroup("gb", "queue: a")))},
		{"preempt across queues", "preempt for no pod", full("preempt", with(podGroup("gb", "queue: b, priorityClassName: high")))},
		{"equal priority", "preempt for no higher priority", full("preempt", with(podGroup("gb", "queue: a")))},
		{"equal priority, not promised", "", full("preempt", func(s *Script) { put(s, podGroup("gb", "queue: a")); promised(s).Priority = false })},
		{"higher in its own group", "", full("preempt", func(s *Script) { s.Remove("p"); s.Create(Pod("q", "2", memberOf("ga"), Priority(1))) })},
		{"never", "reclaim against the preemption policy", full("reclaim", claimant(func(p *v1.Pod) { p.Spec.PreemptionPolicy = ptr.To(v1.PreemptNever) }))},
		{"too large", "reclaim on a node of no use", full("reclaim", claimant(Asks("5")))},
		{"never, for a gang", "gangreclaim against the preemption policy", full("gangreclaim", claimant(func(p *v1.Pod) { p.Spec.PreemptionPolicy = ptr.To(v1.PreemptNever) }))},
		{"for a gang, with no plain reclaim", "", full("gangreclaim", func(s *Script) { promised(s).Reclaim = false })},
		{"a whole group", "", full("gangpreempt", with(podGroup("ga", "queue: a, minMember: 2")), "w")},
		{"an action for gangs that does not run", "no preemptor", full("gangpreempt", func(s *Script) { promised(s).Gangwise = false })},
		{"as large as the node", "", full("reclaim", claimant(Asks("4")), "w")},
		{"there was room", "reclaim not needed", full("reclaim", func(s *Script) { s.Remove("w") })},
		{"marked", "not preemptable", full("reclaim", func(s *Script) {
			Change(s, "v", func(p *v1.Pod) { p.Annotations["volcano.sh/preemptable"] = "false" })
		})},
		{"not reclaimable", "reclaim from a queue that is not reclaimable", full("reclaim", with(openQueue("a", "reclaimable: false")))},
		{"down to the guarantee", "", full("reclaim", guarantee("2"))},
		{"below the guarantee", "reclaim below the guarantee", full("reclaim", guarantee("3"))},
		{"below the guarantee together", "reclaim below the guarantee", full("reclaim", guarantee("2"), "w")},
		{"by another tier", "reclaim below the guarantee, with a tier that offers victims without the capacity plugin",
			full("reclaim", func(s *Script) { guarantee("3")(s); promised(s).OtherTier = true })},
		{"within its share", "reclaim within the deserved share", full("reclaim", with(openQueue("a", "deserved: {cpu: 4}")))},
		{"ending below its share", "", full("reclaim", with(openQueue("a", "deserved: {cpu: 3}")))},
		{"below minMember", "preempt below minMember", full("preempt", with(podGroup("ga", "queue: a, minMember: 2")))},
		{"down to minMember", "", full("preempt", with(podGroup("ga", "queue: a, minMember: 1")))},
		{"finished since the snapshot", "", func(s *Script) {
			s.Create(Pod("v", "4", memberOf("ga"), On("n")), Pod("p", "2", memberOf("gb")))
			rest(s)
			Change(s, "v", func(p *v1.Pod) { p.Status.Phase = v1.PodSucceeded })
			evictFor(s, "reclaim", "v")
		}},
		{"a new pod of the same name", "a new pod under the victim's name", func(s *Script) {
			full("reclaim", nothing)(s)
			s.Remove("v")
			s.Create(Pod("v", "1", memberOf("ga")))
			s.Call("delete", "pods", "v", nil)
		}},
	})
}

func TestVolcanoRefusals(t *testing.T) {
	const starved = "a pod that fits is not allocated"
	waits := func(cpu string, objects ...*unstructured.Unstructured) func(*Script) {
		return func(s *Script) {
			for _, object := range objects {
				put(s, object)
			}
			s.Create(Pod("p", cpu, memberOf("ga")))
		}
	}
	tryVolcano(t, "no-false-unschedulable", []Trial{
		{"fits", starved, waits("4")},
		{"too large", "", waits("5")},
		{"asks for nothing", "a pod that fits is not backfilled", waits("0", closedQueue("a"))},
		{"an empty minResources still asks the queue", Undecided, waits("0", closedQueue("a"),
			volcanoObject("PodGroup", "namespace: default, name: ga", "queue: a, minResources: {}", "phase: Pending"))},
		{"closed", "", waits("1", closedQueue("a"))},
		{"fills its queue", starved, waits("2", openQueue("a", "capability: {cpu: 2}"))},
		{"over a parent", "", waits("3", openQueue("b", "capability: {cpu: 2}"), openQueue("a", "parent: b"), podGroup("gb", "queue: a"))},
		{"too few members", "", waits("1", podGroup("ga", "queue: a, minMember: 2"))},
		{"a broken tree", Undecided, waits("1", openQueue("b", "parent: none"))},
		{"too large to enqueue", Undecided, waits("1", openQueue("a", "capability: {cpu: 2}"),
			volcanoObject("PodGroup", "namespace: default, name: ga", "queue: a, minResources: {cpu: 3}", "phase: Pending"))},
		{"room may be kept for another", Undecided, func(s *Script) {
			s.Create(Pod("leaving", "2", On("n"), Terminating), Pod("large", "4", memberOf("gb")))
			waits("1")(s)
		}},
	})
}

func TestVolcanoPlacement(t *testing.T) {
	overfill := func(cpu string, between func(*Script)) func(*Script) {
		return func(s *Script) {
			s.Create(Pod("held", cpu, On("n")), Pod("p", "2", memberOf("ga")))
			between(s)
			rest(s)
			s.Bind("p", "n")
		}
	}
	again := func(s *Script) { s.Remove("n"); s.Create(Node("n", "4")) }
	tryVolcano(t, "legal-placement", []Trial{
		{"ordinary", "resources", overfill("3", func(*Script) {})},
		{"enormous", "resources", overfill("5P", func(*Script) {})},
		{"its node came back", "resources", overfill("3", again)},
		{"its node came back with room", "", overfill("2", again)},
		{"a victim", "resources", overfill("3", func(s *Script) { evictFor(s, "reclaim", "held") })},
		{"a victim's spread", Undecided, func(s *Script) {
			s.Create(Node("m", "4"), Pod("held", "1", On("n")), Pod("p", "1", Spreads(Selecting("a"))))
			rest(s)
			s.Bind("p", "n")
			evictFor(s, "reclaim", "held")
		}},
		{"backfill", "taint", func(s *Script) { s.Create(Node("m", "4", Tainted), Pod("p", "0")); s.Bind("p", "m") }},
		{"one session", "resources, within one session", func(s *Script) {
			s.Create(Pod("p", "3"), Pod("q", "3"))
			s.Bind("p", "n")
			s.Bind("q", "n")
		}},
	})
}

func promised(s *Script) *volcano.Promises { return s.Promises.Dialect.(*volcano.Promises) }
