package judge_test

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"

	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

// spoiled ends with node n0, q bound to it and p pending, in a state that the test changes.
func spoiled(spoil func(*Script, *history.State)) func(*Script) {
	return func(s *Script) {
		s.Create(Node("n0", "1"), Pod("q", "1", On("n0")), Pod("p", "1"))
		spoil(s, s.FinalSettle())
	}
}

// unaware ends with a state from before the change.
func unaware(do func(*Script)) func(*Script) {
	return spoiled(func(s *Script, before *history.State) {
		s.Settles = nil
		do(s)
		*s.FinalSettle() = *before
	})
}

func assume(s *Script, state *history.State) {
	state.Nodes[0].Pods = append(state.Nodes[0].Pods, history.CachedPod{Pod: s.Pod("p"), Assumed: true})
}

func TestNoLostPod(t *testing.T) {
	Try(t, "no-lost-pod", []Trial{
		{"queued", "", spoiled(func(*Script, *history.State) {})},
		{"untracked", "a pending pod is in no queue", spoiled(func(_ *Script, state *history.State) { state.Queued = nil })},
		{"only assumed", "", spoiled(func(s *Script, state *history.State) { state.Queued = nil; assume(s, state) })},
		{"twice", "a pod is queued twice", spoiled(func(_ *Script, state *history.State) { state.Queued = append(state.Queued, state.Queued[0]) })},
		{"in flight", "a pod stays in flight", spoiled(func(_ *Script, state *history.State) { state.Queued[0].Place = history.InFlight })},
		{"at Permit", "", spoiled(func(s *Script, state *history.State) { state.Queued[0].Place = history.InFlight; assume(s, state) })},
		{"deleted", "a deleted pod stays queued", unaware(func(s *Script) { s.Remove("p") })},
		{"deleted during its attempt", "a deleted pod stays queued", unaware(func(s *Script) {
			uid := s.Pod("p").UID
			s.Remove("p")
			s.Requeues = append(s.Requeues, history.Requeue{At: s.Moment().At, Pod: uid})
		})},
		{"terminating and dropped", "", func(s *Script) { s.Create(Pod("p", "1", Terminating)); s.FinalSettle().Queued = nil }},
		{"another scheduler's", "", func(s *Script) {
			s.Create(Pod("p", "1", func(p *v1.Pod) { p.Spec.SchedulerName = "other" }))
			s.FinalSettle().Queued = nil
		}},
		{"watches not drained", Undecided, spoiled(func(s *Script, state *history.State) { state.Queued, s.Settles[0].Drained = nil, false })},
	})
}

func TestMetricsMatch(t *testing.T) {
	// p is deleted before its failure has been handled.
	departed := func(gauge int, then ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Create(Pod("p", "1"))
			uid := s.Pod("p").UID
			s.Remove("p")
			s.Requeues = append(s.Requeues, history.Requeue{At: s.Moment().At, Pod: uid})
			s.Create(then...)
			s.FinalSettle().Gauges = []history.Gauge{{Name: "pending", Counts: []history.Place{history.Unschedulable}, Value: gauge}}
		}
	}
	resizing := func(gauge int, reason string) func(*Script) {
		return func(s *Script) {
			s.Promises.Gates = history.Gates{"InPlacePodVerticalScalingSchedulerPreemption": true}
			s.Create(Node("n0", "1"), Pod("p", "1", On("n0"), func(p *v1.Pod) { p.Status.Conditions = []v1.PodCondition{{Type: v1.PodResizePending, Reason: reason}} }))
			state := s.FinalSettle()
			state.Queued = []history.QueuedPod{{Pod: s.Pod("p"), Place: history.Unschedulable}}
			state.Gauges = []history.Gauge{{Name: "pending", Counts: []history.Place{history.Unschedulable}, Value: gauge}}
		}
	}
	Try(t, "metrics-match", []Trial{
		{"a deferred resize is left out", "", resizing(0, v1.PodReasonDeferred)},
		{"another bound pod is not", "pending is too low", resizing(0, v1.PodReasonInfeasible)},
		{"right after a departure", "", departed(1, Pod("p", "1"))},
		{"wrong beside a pod of another name", "pending is too low", departed(0, Pod("q", "1"))},
	})
}

func TestCacheMatchesAPI(t *testing.T) {
	total := func(cpu string) func(*Script) {
		return spoiled(func(_ *Script, state *history.State) {
			state.Nodes[0].Requested = v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu)}
		})
	}
	// The scheduler is right at first, and the final settle then ends with writes undelivered.
	behind := func(reconnects bool, pause time.Duration) func(*Script) {
		return spoiled(func(s *Script, _ *history.State) {
			s.Promises.Reconnects, s.Pauses = reconnects, []history.Pause{{At: s.Clock, For: pause}}
			s.Clock += 2 * time.Hour
			s.Settles = append(s.Settles, history.Settle{Moment: s.Moment(), Final: true})
		})
	}
	Try(t, "cache-matches-api", []Trial{
		{"a watch that never came back", "it never caught up", behind(true, time.Second)},
		{"held back by pauses", "", behind(true, 2*time.Hour)},
		{"no promise to reconnect", "", behind(false, time.Second)},
		{"right total", "", total("1000m")},
		{"wrong total", "a node's total is wrong", total("2")},
		{"new node", "a node is missing", unaware(func(s *Script) { s.Create(Node("n1", "1")) })},
		{"changed node", "a node is stale", unaware(func(s *Script) { Change(s, "n0", Tainted) })},
		{"deleted node", "a deleted node stays", unaware(func(s *Script) { s.Remove("n0") })},
		{"deleted node that pods name", "", spoiled(func(s *Script, before *history.State) {
			s.Remove("n0")
			s.FinalSettle().Nodes = []history.CachedNode{{Name: "n0", Pods: before.Nodes[0].Pods}}
		})},
		{"deleted pod", "a deleted pod keeps its room", unaware(func(s *Script) { s.Remove("q") })},
		{"new pod", "a bound pod is missing", unaware(func(s *Script) { s.Create(Pod("r", "1", On("n0"))) })},
		{"resized pod", "a pod is stale", unaware(func(s *Script) { Change(s, "q", Asks("2")) })},
		{"assumed and pending", "", spoiled(assume)},
		{"assumed and deleted", "a pod stays assumed", spoiled(func(s *Script, before *history.State) {
			assume(s, before)
			s.Remove("p")
			s.FinalSettle().Nodes = before.Nodes
		})},
		{"nominated nowhere", "a nomination to no node", spoiled(func(s *Script, state *history.State) { state.Nominations = []history.Nomination{{Pod: s.Pod("p").UID}} })},
		{"nominated in memory", "a nomination is not in the API", spoiled(func(s *Script, state *history.State) {
			state.Nominations = []history.Nomination{{Pod: s.Pod("p").UID, Node: "n0"}}
		})},
		{"nominated only in the API", "a nomination is only in the API", unaware(func(s *Script) { s.Call("patch", "pods/status", "p", Edited(s, "p", Nominated("n0"))) })},
		{"nominated from outside and overruled", "", unaware(func(s *Script) { Change(s, "p", Nominated("n0")); s.Reject("p", "Fit", "n0") })},
		{"nominated from outside and never tried", "a nomination is only in the API", unaware(func(s *Script) { Change(s, "p", Nominated("n0")) })},
		{"nominated in memory after a failed write", "", spoiled(func(s *Script, state *history.State) {
			state.Nominations = []history.Nomination{{Pod: s.Pod("p").UID, Node: "n0"}}
			s.Calls = []history.Call{{Resource: "pods/status", Namespace: "default", Name: "p", Failed: true}}
		})},
		{"a failed write that was due again", "a nomination is not in the API", spoiled(func(s *Script, state *history.State) {
			s.Promises.StatusWithin = time.Millisecond
			state.Nominations = []history.Nomination{{Pod: s.Pod("p").UID, Node: "n0"}}
			s.Calls = []history.Call{{Resource: "pods/status", Namespace: "default", Name: "p", Failed: true}}
		})},
	})
}

func TestNoLostWakeup(t *testing.T) {
	// After p is rejected on the full node n0, the change comes, and then the retry.
	story := func(plugin string, change, retry func(*Script)) func(*Script) {
		return func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1", On("n0")), Pod("p", "1", Priority(1)))
			s.Settle()
			s.Reject("p", plugin, "n0")
			change(s)
			s.FinalSettle()
			retry(s)
			s.EndRetry()
		}
	}
	nothing, frees := func(*Script) {}, func(s *Script) { s.Remove("q") }
	binds := func(node string) func(*Script) { return func(s *Script) { s.Bind("p", node) } }
	Try(t, "no-lost-wakeup", []Trial{
		{"nothing to place", "", story("Fit", nothing, nothing)},
		{"a pod left", "rejected by Fit", story("Fit", frees, binds("n0"))},
		{"a node came", "rejected by Fit", story("Fit", func(s *Script) { s.Create(Node("n1", "1")) }, binds("n1"))},
		{"the reason is the rejecting plugin's, though the node was full too", "rejected by InterPodAffinity", func(s *Script) {
			s.Promises.Modelled = append(s.Promises.Modelled, "InterPodAffinity")
			s.Create(Node("n0", "1", Zone("z0")), Pod("q", "1", On("n0"), AwayFrom("a", "zone")), Pod("p", "1", App("a")))
			s.Settle()
			s.Reject("p", "InterPodAffinity", "n0")
			frees(s)
			s.FinalSettle()
			s.Bind("p", "n0")
			s.EndRetry()
		}},
		{"a plugin that we do not model", "rejected by Mine", story("Mine", func(s *Script) { Change(s, "n0", Zone("z0")); frees(s) }, binds("n0"))},
		{"an update during failure handling", "the queue missed an update of the pod", story("Fit", func(s *Script) {
			Change(s, "p", Asks("0"))
			s.Requeues = append(s.Requeues, history.Requeue{At: s.Moment().At, Pod: s.Pod("p").UID})
		}, binds("n0"))},
		{"the retry preempts first", "a preemption has become possible", story("Fit", nothing, func(s *Script) { s.Preempt("p", "n0", "q"); s.Bind("p", "n0") })},
		{"a taint that the attempt had seen past", "a preemption has become possible", func(s *Script) {
			s.Create(Node("n0", "1", Tainted), Pod("q", "1", On("n0")), Pod("p", "1", Priority(1)))
			s.Faults = append(s.Faults, s.Moment().At)
			Change(s, "n0", func(n *v1.Node) { n.Spec.Taints = nil })
			s.Reject("p", "NodeResourcesFit", "n0")
			s.FinalSettle()
			s.Preempt("p", "n0", "q")
			s.EndRetry()
		}},
		{"a taint kept it from preempting", "what blocked its preemption is not among its rejectors", func(s *Script) {
			s.Create(Node("n0", "1", Tainted), Pod("q", "1", On("n0")), Pod("p", "1", Priority(1)))
			s.Settle()
			s.Reject("p", "Fit", "n0")
			Change(s, "n0", func(n *v1.Node) { n.Spec.Taints = nil })
			s.FinalSettle()
			s.Preempt("p", "n0", "q")
			s.EndRetry()
		}},
		{"a victim kept it from preempting", "the termination that held up its preemption has ended", func(s *Script) {
			s.Create(Node("n0", "1"), Pod("q", "1", On("n0")), Pod("r", "0", On("n0"), Terminating), Pod("p", "1", Priority(1), Nominated("n0")))
			s.Settle()
			s.Reject("p", "Fit", "n0")
			s.Remove("r")
			s.FinalSettle()
			s.Preempt("p", "n0", "q")
			s.EndRetry()
		}},
		{"not at rest", Undecided, story("Fit", frees, func(s *Script) { s.Settles[1].State.Queued[0].Place = history.Active; s.Bind("p", "n0") })},
		{"behind a nomination", Undecided, story("Fit", func(s *Script) { frees(s); s.Create(Pod("r", "1", Nominated("n0"), Priority(2))) }, binds("n0"))},
	})
}

func TestNoFalseUnschedulable(t *testing.T) {
	refused := func(cpu, plugin string, others ...*v1.Pod) func(*Script) {
		return func(s *Script) {
			s.Create(Node("n0", "1"), Pod("p", cpu))
			for _, other := range others {
				s.Create(other)
			}
			s.FinalSettle()
			s.Reject("p", plugin, "n0")
			state := s.EndRetry()
			state.Queued = state.Queued[:1]
		}
	}
	Try(t, "no-false-unschedulable", []Trial{
		{"fits", "rejected by Fit", refused("1", "Fit")},
		{"too large", "", refused("1001m", "Fit")},
		{"behind a nomination", "", refused("1", "Fit", Pod("q", "1", Nominated("n0")))},
		{"a plugin that we do not model", Undecided, refused("1", "Mine")},
	})
	once := func(between func(*Script)) func(*Script) {
		return func(s *Script) {
			s.Create(Node("n0", "1"), Node("n1", "1"), Pod("q", "1", On("n0")), Pod("p", "1"))
			s.Settle()
			between(s)
			s.Clock += time.Millisecond
			s.Attempt("p", history.Attempt{Node: "n1", Rejections: []history.Rejection{{Node: "n0", Plugin: "Fit"}}})
		}
	}
	Try(t, "no-false-unschedulable", []Trial{
		{"room is kept for a pod that has gone", "rejected by Fit", once(func(s *Script) { s.Remove("q") })},
		{"the pod is still there", "", once(func(*Script) {})},
		{"a fault may have hidden that it went", "", once(func(s *Script) {
			s.Reject("p", "Fit", "n0")
			s.Faults = append(s.Faults, s.Moment().At)
			s.Remove("q")
		})},
	})
}
