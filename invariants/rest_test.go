package invariants_test

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

// spoiled ends with node n0, q bound to it and p pending, in a state that the test changes.
func spoiled(spoil func(*script, *history.State)) func(*script) {
	return func(s *script) {
		s.create(node("n0", "1"), pod("q", "1", on("n0")), pod("p", "1"))
		spoil(s, s.finalSettle())
	}
}

// unaware ends with a state from before the change.
func unaware(do func(*script)) func(*script) {
	return spoiled(func(s *script, before *history.State) {
		s.Settles = nil
		do(s)
		*s.finalSettle() = *before
	})
}

func assume(s *script, state *history.State) {
	state.Nodes[0].Pods = append(state.Nodes[0].Pods, history.CachedPod{Pod: s.pod("p"), Assumed: true})
}

func TestNoLostPod(t *testing.T) {
	try(t, "no-lost-pod", []trial{
		{"queued", "", spoiled(func(*script, *history.State) {})},
		{"untracked", "a pending pod is in no queue", spoiled(func(_ *script, state *history.State) { state.Queued = nil })},
		{"only assumed", "", spoiled(func(s *script, state *history.State) { state.Queued = nil; assume(s, state) })},
		{"twice", "a pod is queued twice", spoiled(func(_ *script, state *history.State) { state.Queued = append(state.Queued, state.Queued[0]) })},
		{"in flight", "a pod stays in flight", spoiled(func(_ *script, state *history.State) { state.Queued[0].Place = history.InFlight })},
		{"at Permit", "", spoiled(func(s *script, state *history.State) { state.Queued[0].Place = history.InFlight; assume(s, state) })},
		{"deleted", "a deleted pod stays queued", unaware(func(s *script) { s.remove("p") })},
		{"deleted during its attempt", "a deleted pod stays queued [after a pod left during its attempt]", unaware(func(s *script) {
			uid := s.pod("p").UID
			s.remove("p")
			s.Requeues = append(s.Requeues, history.Requeue{At: s.moment().At, Pod: uid})
		})},
		{"terminating and dropped", "", func(s *script) { s.create(pod("p", "1", terminating)); s.finalSettle().Queued = nil }},
		{"another scheduler's", "", func(s *script) {
			s.create(pod("p", "1", func(p *v1.Pod) { p.Spec.SchedulerName = "other" }))
			s.finalSettle().Queued = nil
		}},
		{"watches not drained", undecided, spoiled(func(s *script, state *history.State) { state.Queued, s.Settles[0].Drained = nil, false })},
		{"replaced while the watch was broken", "a pending pod is in no queue [after a relist showed a new pod under an old name]", func(s *script) {
			s.create(pod("p", "1"))
			s.remove("p")
			s.create(pod("p", "1"))
			s.Relists = []history.Relist{{Moment: s.moment(), Resource: "pods", Missed: 2}}
			s.finalSettle().Queued = nil
		}},
	})
}

func TestMetricsMatch(t *testing.T) {
	// p is deleted before its failure has been handled.
	departed := func(gauge int, then ...scenario.Object) func(*script) {
		return func(s *script) {
			s.create(pod("p", "1"))
			uid := s.pod("p").UID
			s.remove("p")
			s.Requeues = append(s.Requeues, history.Requeue{At: s.moment().At, Pod: uid})
			s.create(then...)
			s.finalSettle().Gauges = []history.Gauge{{Name: "pending", Counts: []history.Place{history.Unschedulable}, Value: gauge}}
		}
	}
	try(t, "metrics-match", []trial{
		{"right after a departure", "", departed(1, pod("p", "1"))},
		{"wrong beside a pod of another name", "pending is too low", departed(0, pod("q", "1"))},
		{"wrong beside a namesake", "pending is too low [after a pod left during its attempt]", departed(0, pod("p", "1"))},
	})
}

func TestCacheMatchesAPI(t *testing.T) {
	total := func(cpu string) func(*script) {
		return spoiled(func(_ *script, state *history.State) {
			state.Nodes[0].Requested = v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu)}
		})
	}
	// The scheduler is right at first, and the final settle then ends with writes undelivered.
	behind := func(reconnects bool, pause time.Duration) func(*script) {
		return spoiled(func(s *script, _ *history.State) {
			s.Promises.Reconnects, s.Pauses = reconnects, []history.Pause{{At: s.clock, For: pause}}
			s.clock += 2 * time.Hour
			s.Settles = append(s.Settles, history.Settle{Moment: s.moment(), Final: true})
		})
	}
	try(t, "cache-matches-api", []trial{
		{"a watch that never came back", "it never caught up", behind(true, time.Second)},
		{"held back by pauses", "", behind(true, 2*time.Hour)},
		{"no promise to reconnect", "", behind(false, time.Second)},
		{"right total", "", total("1000m")},
		{"wrong total", "a node's total is wrong", total("2")},
		{"new node", "a node is missing", unaware(func(s *script) { s.create(node("n1", "1")) })},
		{"changed node", "a node is stale", unaware(func(s *script) { change(s, "n0", tainted) })},
		{"deleted node", "a deleted node stays", unaware(func(s *script) { s.remove("n0") })},
		{"deleted node that pods name", "", spoiled(func(s *script, before *history.State) {
			s.remove("n0")
			s.finalSettle().Nodes = []history.CachedNode{{Name: "n0", Pods: before.Nodes[0].Pods}}
		})},
		{"deleted pod", "a deleted pod keeps its room", unaware(func(s *script) { s.remove("q") })},
		{"new pod", "a bound pod is missing", unaware(func(s *script) { s.create(pod("r", "1", on("n0"))) })},
		{"resized pod", "a pod is stale", unaware(func(s *script) { change(s, "q", asks("2")) })},
		{"assumed and pending", "", spoiled(assume)},
		{"assumed and deleted", "a pod stays assumed", spoiled(func(s *script, before *history.State) {
			assume(s, before)
			s.remove("p")
			s.finalSettle().Nodes = before.Nodes
		})},
		{"nominated nowhere", "a nomination to no node", spoiled(func(s *script, state *history.State) { state.Nominations = []history.Nomination{{Pod: s.pod("p").UID}} })},
		{"nominated in memory", "a nomination is not in the API", spoiled(func(s *script, state *history.State) {
			state.Nominations = []history.Nomination{{Pod: s.pod("p").UID, Node: "n0"}}
		})},
		{"nominated only in the API", "a nomination is only in the API", unaware(func(s *script) { s.call("patch", "pods/status", "p", edited(s, "p", nominated("n0"))) })},
		{"nominated from outside and overruled", "", unaware(func(s *script) { change(s, "p", nominated("n0")) })},
		{"nominated in memory after a failed write", "", spoiled(func(s *script, state *history.State) {
			state.Nominations = []history.Nomination{{Pod: s.pod("p").UID, Node: "n0"}}
			s.Calls = []history.Call{{Resource: "pods/status", Namespace: "default", Name: "p", Failed: true}}
		})},
		{"a failed write that was due again", "a nomination is not in the API", spoiled(func(s *script, state *history.State) {
			s.Promises.StatusWithin = time.Millisecond
			state.Nominations = []history.Nomination{{Pod: s.pod("p").UID, Node: "n0"}}
			s.Calls = []history.Call{{Resource: "pods/status", Namespace: "default", Name: "p", Failed: true}}
		})},
	})
}

func TestNoLostWakeup(t *testing.T) {
	// After p is rejected on the full node n0, the change comes, and then the retry.
	story := func(plugin string, change, retry func(*script)) func(*script) {
		return func(s *script) {
			s.create(node("n0", "1"), pod("q", "1", on("n0")), pod("p", "1", priority(1)))
			s.settle()
			s.reject("p", plugin, "n0")
			change(s)
			s.finalSettle()
			retry(s)
			s.endRetry()
		}
	}
	nothing, frees := func(*script) {}, func(s *script) { s.remove("q") }
	binds := func(node string) func(*script) { return func(s *script) { s.bind("p", node) } }
	// p is rejected while q is assumed on n0, and then someone else binds q to another node.
	taken := func(before func(*script)) func(*script) {
		return func(s *script) {
			s.create(node("n0", "1"), pod("q", "1"), pod("p", "1"))
			s.settle()
			s.attempt("q", history.Attempt{Node: "n0"})
			s.reject("p", "Fit", "n0")
			before(s)
			change(s, "q", on("n1"))
			s.finalSettle()
			s.bind("p", "n0")
			s.endRetry()
		}
	}
	// p is rejected after an attempt of q, which is then deleted.
	outranked := func(nominated string) func(*script) {
		return func(s *script) {
			s.create(node("n0", "1"), pod("q", "2", priority(1)), pod("p", "1"))
			s.settle()
			s.attempt("q", history.Attempt{Nominated: nominated})
			s.reject("p", "Fit", "n0")
			s.remove("q")
			s.finalSettle()
			s.bind("p", "n0")
			s.endRetry()
		}
	}
	try(t, "no-lost-wakeup", []trial{
		{"nothing to place", "", story("Fit", nothing, nothing)},
		{"a pod left", "rejected by Fit (resources), then another pod was deleted", story("Fit", frees, binds("n0"))},
		{"a node came", "rejected by Fit, then a node was added", story("Fit", func(s *script) { s.create(node("n1", "1")) }, binds("n1"))},
		{"later steps do not change the kind", "rejected by Fit (resources), then another pod was deleted",
			story("Fit", func(s *script) { frees(s); change(s, "n0", zone("z0")) }, binds("n0"))},
		{"the reason is the rejecting plugin's, though the node was full too", "rejected by InterPodAffinity (another pod's anti-affinity), then another pod was deleted", func(s *script) {
			s.Promises.Modelled = append(s.Promises.Modelled, "InterPodAffinity")
			s.create(node("n0", "1", zone("z0")), pod("q", "1", on("n0"), awayFrom("a", "zone")), pod("p", "1", app("a")))
			s.settle()
			s.reject("p", "InterPodAffinity", "n0")
			frees(s)
			s.finalSettle()
			s.bind("p", "n0")
			s.endRetry()
		}},
		{"a change of the pod that its attempt saw is not the cause", "rejected by Fit, on an old view of the nodes", func(s *script) {
			s.create(node("n0", "1"), pod("p", "2"))
			s.settle()
			change(s, "n0", zone("z0"))
			change(s, "p", asks("1"))
			s.reject("p", "Fit", "n0")
			s.finalSettle()
			s.bind("p", "n0")
			s.endRetry()
		}},
		{"a plugin that we do not model", "rejected by Mine, then a node changed", story("Mine", func(s *script) { change(s, "n0", zone("z0")); frees(s) }, binds("n0"))},
		{"an update during failure handling", "the queue missed an update of the pod", story("Fit", func(s *script) {
			change(s, "p", asks("0"))
			s.Requeues = append(s.Requeues, history.Requeue{At: s.moment().At, Pod: s.pod("p").UID})
		}, binds("n0"))},
		{"a nominee that is leaving", "room is kept for a nominee that is being deleted",
			story("Fit", func(s *script) { frees(s); s.create(pod("r", "1", nominated("n0"), priority(2), terminating)) }, binds("n0"))},
		{"a pod that shrank while it was assumed", "an assumed pod changed before it was bound", func(s *script) {
			s.create(node("n0", "2"), pod("q", "2"), pod("p", "1"))
			s.attempt("q", history.Attempt{Node: "n0"})
			change(s, "q", asks("1"))
			s.reject("p", "Fit", "n0")
			s.call("create", "pods/binding", "q", edited(s, "q", on("n0")))
			s.finalSettle()
			s.bind("p", "n0")
			s.endRetry()
		}},
		{"an assumed pod that another binder takes", "an assumed pod was bound elsewhere", taken(nothing)},
		{"a pod that was no longer assumed when it was taken", "rejected by Fit, though nothing in the API kept it out", taken(func(s *script) {
			s.Requeues = append(s.Requeues, history.Requeue{At: s.moment().At, Pod: s.pod("q").UID})
		})},
		{"a nominee that only the scheduler knew of", "a nominee left before its nomination was written", outranked("n0")},
		{"a pod that left without a nomination", "rejected by Fit, though nothing in the API kept it out", outranked("")},
		{"the retry preempts first", "", story("Fit", nothing, func(s *script) { s.preempt("p", "n0", "q"); s.bind("p", "n0") })},
		{"not at rest", undecided, story("Fit", frees, func(s *script) { s.Settles[1].State.Queued[0].Place = history.Active; s.bind("p", "n0") })},
		{"behind a nomination", undecided, story("Fit", func(s *script) { frees(s); s.create(pod("r", "1", nominated("n0"), priority(2))) }, binds("n0"))},
	})
}

func TestNoFalseUnschedulable(t *testing.T) {
	refused := func(cpu, plugin string, others ...*v1.Pod) func(*script) {
		return func(s *script) {
			s.create(node("n0", "1"), pod("p", cpu))
			for _, other := range others {
				s.create(other)
			}
			s.finalSettle()
			s.reject("p", plugin, "n0")
			state := s.endRetry()
			state.Queued = state.Queued[:1]
		}
	}
	try(t, "no-false-unschedulable", []trial{
		{"fits", "rejected by Fit", refused("1", "Fit")},
		{"too large", "", refused("1001m", "Fit")},
		{"behind a nomination", "", refused("1", "Fit", pod("q", "1", nominated("n0")))},
		{"a plugin that we do not model", undecided, refused("1", "Mine")},
	})
}
