package invariants_test

import (
	"fmt"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/harness/history"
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

func (s *script) put(object *unstructured.Unstructured) {
	s.write(history.ByStep, object.GetName(), object)
}

// rest is a settle of a scheduler that shows no state.
func (s *script) rest() {
	s.Settles = append(s.Settles, history.Settle{Moment: s.moment(), Drained: true})
}

func (s *script) reread(name string) {
	s.Calls = append(s.Calls, history.Call{Moment: s.moment(), Verb: "get", Resource: "pods", Namespace: "default", Name: name})
}

func (s *script) evictFor(action string, victims ...string) {
	for _, victim := range victims {
		s.call("update", "pods/status", victim, edited(s, victim, func(p *v1.Pod) {
			p.Status.Conditions = []v1.PodCondition{{Type: v1.PodReady, Status: v1.ConditionFalse, Reason: "Evict", Message: "because of " + action}}
		}))
	}
	at := s.moment().At
	for _, victim := range victims {
		s.call("delete", "pods", victim, edited(s, victim, terminating)).At = at
	}
}

// tryVolcano starts each trial with a node of 4 CPUs, the groups ga in queue a and gb in
// queue b, and a scheduler that promises everything. It ends each at rest.
func tryVolcano(t *testing.T, rule string, trials []trial) {
	t.Helper()
	for i, each := range trials {
		trials[i].write = func(s *script) {
			s.Promises.Attempts, s.Promises.Preemption, s.Promises.Nominations = false, false, false
			s.Promises.Volcano = history.VolcanoPromises{
				On: true, Rests: true, Gangs: true, Capability: true, Tree: true, Evictions: true, Preempt: true, Reclaim: true, Priority: true,
				PreemptSparesGangs: true, ReclaimSparesGangs: true, Guarantee: true, Deserved: true, Allocates: true, Backfills: true,
			}
			s.create(node("n", "4"), openQueue("root", ""), openQueue("a", ""), openQueue("b", ""), podGroup("ga", "queue: a"), podGroup("gb", "queue: b"))
			each.write(s)
			s.rest()
			s.Attempts, s.Settles[len(s.Settles)-1].Final = nil, true
		}
	}
	try(t, rule, trials)
}

func TestVolcanoQueueQuota(t *testing.T) {
	// second binds 2 CPUs in queue a, while 2 are in use in a group.
	second := func(holder string, queues ...*unstructured.Unstructured) func(*script) {
		return func(s *script) {
			for _, queue := range queues {
				s.put(queue)
			}
			s.create(pod("held", "2", memberOf(holder), on("n")), pod("p", "2", memberOf("ga")))
			s.rest()
			s.bind("p", "n")
		}
	}
	under := func(cpus, b string) []*unstructured.Unstructured {
		return []*unstructured.Unstructured{openQueue("top", "capability: {cpu: "+cpus+"}"), openQueue("a", "parent: top"), openQueue("b", "parent: top, "+b)}
	}
	tight := openQueue("a", "capability: {cpu: 3}")
	tryVolcano(t, "queue-quota", []trial{
		{"over", "over the capability of its own queue", second("ga", tight)},
		{"exactly full", "", second("ga", openQueue("a", "capability: {cpu: 4}"))},
		{"another queue's usage", "", second("gb", tight)},
		{"zero is no limit", "", second("ga", openQueue("a", "capability: {cpu: 0}"))},
		{"over a parent", "over the capability of an ancestor", second("gb", under("3", "")...)},
		{"a parent exactly full", "", second("gb", under("4", "")...)},
		{"a parent in flat mode", "", func(s *script) { s.Promises.Volcano.Tree = false; second("gb", under("3", "")...)(s) }},
		{"a sibling's guarantee", "over what an ancestor leaves to its queue", second("ga", under("5", "guarantee: {resource: {cpu: 2}}")...)},
		{"beside a sibling's guarantee", "", second("ga", under("5", "guarantee: {resource: {cpu: 1}}")...)},
		{"closed", "a queue that is not open", second("gb", closedQueue("a"))},
		{"a parent", "not a leaf", second("gb", openQueue("b", "parent: a"))},
		{"no queue", "no such queue", func(s *script) { s.remove("a"); second("gb")(s) }},
		{"backfill asks no queue", "", func(s *script) {
			s.put(closedQueue("b"))
			s.create(pod("idle", "0", memberOf("gb")))
			second("gb")(s)
			s.bind("idle", "n")
		}},
		{"lowered during the decision", "", func(s *script) {
			s.create(pod("p", "4", memberOf("ga")))
			s.rest()
			s.put(tight)
			s.bind("p", "n")
		}},
		{"two in one session", "over the capability of its own queue", func(s *script) {
			s.put(tight)
			s.rest()
			s.create(pod("p", "2", memberOf("ga")), pod("q", "2", memberOf("ga")))
			s.bind("p", "n")
			s.bind("q", "n")
		}},
		{"a victim only later", "over the capability of its own queue", func(s *script) { second("ga", tight)(s); s.rest(); s.evictFor("preempt", "held") }},
		{"a victim stops counting", "", func(s *script) { second("ga", tight)(s); s.evictFor("preempt", "held") }},
	})
}

func TestVolcanoGangAtomicity(t *testing.T) {
	const short = "a pod group below its minimum"
	pair := func(mate *v1.Pod, before, after func(*script)) func(*script) {
		return func(s *script) {
			s.put(podGroup("ga", "queue: a, minMember: 2"))
			s.create(pod("p", "1", memberOf("ga")), mate)
			s.rest()
			before(s)
			s.bind("p", "n")
			after(s)
		}
	}
	mate := func(edits ...func(*v1.Pod)) *v1.Pod { return pod("q", "1", append(edits, memberOf("ga"))...) }
	ended := func(phase v1.PodPhase) func(*v1.Pod) { return func(p *v1.Pod) { p.Status.Phase = phase } }
	nothing := func(*script) {}
	tryVolcano(t, "gang-atomicity", []trial{
		{"alone", short, pair(mate(), nothing, nothing)},
		{"both", "", pair(mate(), nothing, func(s *script) { s.bind("q", "n") })},
		{"the other only later", short, pair(mate(), nothing, func(s *script) { s.rest(); s.bind("q", "n") })},
		{"the other's bind fails", "", pair(mate(), nothing, func(s *script) {
			s.Calls = append(s.Calls, history.Call{Moment: s.moment(), Verb: "create", Resource: "pods/binding", Namespace: "default", Name: "q", Failed: true})
		})},
		{"the other is placed", "", pair(mate(on("n")), nothing, nothing)},
		{"the other is leaving", short, pair(mate(on("n"), terminating), nothing, nothing)},
		{"the other succeeded", "", pair(mate(on("n"), ended(v1.PodSucceeded)), nothing, nothing)},
		{"the other failed", short, pair(mate(on("n"), ended(v1.PodFailed)), nothing, nothing)},
		{"the other asks for nothing", "", pair(mate(asks("0")), nothing, nothing)},
		{"another group's pod", short, pair(pod("q", "1", memberOf("gb"), on("n")), nothing, nothing)},
		{"the minimum was lowered", "", pair(mate(), func(s *script) { s.put(podGroup("ga", "queue: a, minMember: 1")) }, nothing)},
		{"the session was held up", undecided, pair(mate(), func(s *script) {
			s.Pauses = append(s.Pauses, history.Pause{At: s.moment().At, For: time.Millisecond})
		}, nothing)},
		{"no group", "a pod group that does not exist", func(s *script) { s.create(pod("p", "1", memberOf("none"))); s.bind("p", "n") }},
	})
}

func TestVolcanoEvictions(t *testing.T) {
	// full has v and w of group ga fill the node, makes an edit, and evicts for p of group gb.
	full := func(action string, edit func(*script), victims ...string) func(*script) {
		return func(s *script) {
			s.create(pod("v", "2", memberOf("ga"), on("n")), pod("w", "2", memberOf("ga"), on("n")), pod("p", "2", memberOf("gb")),
				&schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: "high"}, Value: 9})
			if action == "preempt" {
				s.put(podGroup("gb", "queue: a, priorityClassName: high"))
			}
			edit(s)
			s.rest()
			s.evictFor(action, append(victims, "v")...)
		}
	}
	with := func(object *unstructured.Unstructured) func(*script) { return func(s *script) { s.put(object) } }
	claimant := func(edits ...func(*v1.Pod)) func(*script) {
		return func(s *script) { s.remove("p"); s.create(pod("q", "2", append(edits, memberOf("gb"))...)) }
	}
	guarantee := func(cpus string) func(*script) { return with(openQueue("a", "guarantee: {resource: {cpu: "+cpus+"}}")) }
	nothing := func(*script) {}
	tryVolcano(t, "justified-eviction", []trial{
		{"reclaim", "", full("reclaim", nothing)},
		{"preempt", "", full("preempt", nothing)},
		{"no action", "no preemptor", full("whim", nothing)},
		{"reclaim inside a queue", "reclaim for no pod", full("reclaim", with(podGroup("gb", "queue: a")))},
		{"preempt across queues", "preempt for no pod", full("preempt", with(podGroup("gb", "queue: b, priorityClassName: high")))},
		{"equal priority", "preempt for no higher priority", full("preempt", with(podGroup("gb", "queue: a")))},
		{"equal priority, not promised", "", full("preempt", func(s *script) { s.put(podGroup("gb", "queue: a")); s.Promises.Volcano.Priority = false })},
		{"higher in its own group", "", full("preempt", func(s *script) { s.remove("p"); s.create(pod("q", "2", memberOf("ga"), priority(1))) })},
		{"never", "reclaim against the preemption policy", full("reclaim", claimant(func(p *v1.Pod) { p.Spec.PreemptionPolicy = ptr.To(v1.PreemptNever) }))},
		{"too large", "reclaim on a node of no use", full("reclaim", claimant(asks("5")))},
		{"as large as the node", "", full("reclaim", claimant(asks("4")), "w")},
		{"there was room", "reclaim not needed", full("reclaim", func(s *script) { s.remove("w") })},
		{"marked", "not preemptable", full("reclaim", func(s *script) {
			change(s, "v", func(p *v1.Pod) { p.Annotations["volcano.sh/preemptable"] = "false" })
		})},
		{"not reclaimable", "reclaim from a queue that is not reclaimable", full("reclaim", with(openQueue("a", "reclaimable: false")))},
		{"down to the guarantee", "", full("reclaim", guarantee("2"))},
		{"below the guarantee", "reclaim below the guarantee", full("reclaim", guarantee("3"))},
		{"below the guarantee together", "reclaim below the guarantee", full("reclaim", guarantee("2"), "w")},
		{"by another tier", "reclaim below the guarantee, with a tier that offers victims without the capacity plugin",
			full("reclaim", func(s *script) { guarantee("3")(s); s.Promises.Volcano.OtherTier = true })},
		{"within its share", "reclaim within the deserved share", full("reclaim", with(openQueue("a", "deserved: {cpu: 4}")))},
		{"ending below its share", "", full("reclaim", with(openQueue("a", "deserved: {cpu: 3}")))},
		{"below minMember", "preempt below minMember", full("preempt", with(podGroup("ga", "queue: a, minMember: 2")))},
		{"down to minMember", "", full("preempt", with(podGroup("ga", "queue: a, minMember: 1")))},
		{"finished since the snapshot", "", func(s *script) {
			s.create(pod("v", "4", memberOf("ga"), on("n")), pod("p", "2", memberOf("gb")))
			s.rest()
			change(s, "v", func(p *v1.Pod) { p.Status.Phase = v1.PodSucceeded })
			s.evictFor("reclaim", "v")
		}},
		{"a namesake", "a new pod under the victim's name", func(s *script) {
			full("reclaim", nothing)(s)
			s.remove("v")
			s.create(pod("v", "1", memberOf("ga")))
			s.call("delete", "pods", "v", nil)
		}},
	})
}

func TestVolcanoRefusals(t *testing.T) {
	const starved = "a pod that fits is not allocated"
	waits := func(cpu string, objects ...*unstructured.Unstructured) func(*script) {
		return func(s *script) {
			for _, object := range objects {
				s.put(object)
			}
			s.create(pod("p", cpu, memberOf("ga")))
		}
	}
	tryVolcano(t, "no-false-unschedulable", []trial{
		{"fits", starved, waits("4")},
		{"too large", "", waits("5")},
		{"asks for nothing", "a pod that fits is not backfilled", waits("0", closedQueue("a"))},
		{"an empty minResources still asks the queue", undecided, waits("0", closedQueue("a"),
			volcanoObject("PodGroup", "namespace: default, name: ga", "queue: a, minResources: {}", "phase: Pending"))},
		{"closed", "", waits("1", closedQueue("a"))},
		{"fills its queue", starved, waits("2", openQueue("a", "capability: {cpu: 2}"))},
		{"over a parent", "", waits("3", openQueue("b", "capability: {cpu: 2}"), openQueue("a", "parent: b"), podGroup("gb", "queue: a"))},
		{"too few members", "", waits("1", podGroup("ga", "queue: a, minMember: 2"))},
		{"a broken tree", undecided, waits("1", openQueue("b", "parent: none"))},
		{"too large to enqueue", undecided, waits("1", openQueue("a", "capability: {cpu: 2}"),
			volcanoObject("PodGroup", "namespace: default, name: ga", "queue: a, minResources: {cpu: 3}", "phase: Pending"))},
		{"room may be kept for another", undecided, func(s *script) {
			s.create(pod("leaving", "2", on("n"), terminating), pod("large", "4", memberOf("gb")))
			waits("1")(s)
		}},
	})
}

func TestVolcanoPlacementNamesWhatWasOverlooked(t *testing.T) {
	overfill := func(cpu string, between func(*script)) func(*script) {
		return func(s *script) {
			s.create(pod("held", cpu, on("n")), pod("p", "2", memberOf("ga")))
			between(s)
			s.rest()
			s.bind("p", "n")
		}
	}
	again := func(s *script) { s.remove("n"); s.create(node("n", "4")) }
	tryVolcano(t, "legal-placement", []trial{
		{"ordinary", "resources", overfill("3", func(*script) {})},
		{"enormous", "resources [with enormous amounts]", overfill("5P", func(*script) {})},
		{"its node came back", "resources [overlooking a pod whose node came back]", overfill("3", again)},
		{"its node came back with room", "", overfill("2", again)},
		{"another node came back", "resources", overfill("3", func(s *script) { s.create(node("m", "1")); s.remove("m"); s.create(node("m", "1")) })},
		{"a victim", "resources [overlooking a victim that had not left]", overfill("3", func(s *script) { s.evictFor("reclaim", "held") })},
		{"a victim's spread", undecided, func(s *script) {
			s.create(node("m", "4"), pod("held", "1", on("n")), pod("p", "1", spreads(selecting("a"))))
			s.rest()
			s.bind("p", "n")
			s.evictFor("reclaim", "held")
		}},
		{"backfill", "taint [in a session with preempt or reclaim]", func(s *script) { s.create(node("m", "4", tainted), pod("p", "0")); s.bind("p", "m") }},
		{"backfill beside a new pod", "host port [overlooking a pod placed at the same time] [in a session with preempt or reclaim]", func(s *script) {
			listens := func(p *v1.Pod) { p.Spec.Containers[0].Ports = []v1.ContainerPort{{HostPort: 80}} }
			s.create(pod("p", "0", listens), pod("q", "0", listens))
			s.bind("p", "n")
			s.bind("q", "n")
		}},
		{"reread", "resources [after it reread a changing pod]", overfill("3", func(s *script) { s.reread("held"); change(s, "held", app("b")) })},
		{"reread at another time", "resources", overfill("3", func(s *script) { s.reread("held"); s.rest(); change(s, "held", app("b")) })},
		{"one session", "resources [overlooking a pod placed at the same time]", func(s *script) {
			s.create(pod("p", "3"), pod("q", "3"))
			s.bind("p", "n")
			s.bind("q", "n")
		}},
	})
}

func TestVolcanoCrashesNameABrokenTree(t *testing.T) {
	crashes := func(objects ...*unstructured.Unstructured) func(*script) {
		return func(s *script) {
			for _, object := range objects {
				s.put(object)
			}
			s.Crash = "panic: no"
		}
	}
	const broken = "panic [with a broken queue tree]"
	tryVolcano(t, "no-crash", []trial{
		{"a deep tree", "panic", crashes(openQueue("top", ""), openQueue("a", "parent: top"))},
		{"a missing parent", broken, crashes(openQueue("a", "parent: top"))},
		{"a cycle", broken, crashes(openQueue("c", ""), openQueue("d", "parent: c"), openQueue("c", "parent: d"))},
		{"a group in a parent", broken, crashes(openQueue("c", "parent: a"))},
	})
}
