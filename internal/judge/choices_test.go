package judge_test

import (
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func TestBestNode(t *testing.T) {
	chooses := func(attempt history.Attempt) func(*Script) {
		return func(s *Script) {
			s.Promises.BestNode, attempt.Passed = true, []history.Verdict{Scored("n0", "Fit", 10), Scored("n1", "Fit", 20)}
			s.Create(Pod("p", "1"))
			s.Attempt("p", attempt)
		}
	}
	soft := func(n *v1.Node) { n.Spec.Taints = []v1.Taint{{Key: "t", Effect: v1.TaintEffectPreferNoSchedule}} }
	scores := func(tainted, plain int64, tolerations ...v1.Toleration) func(*Script) {
		return func(s *Script) {
			s.Promises.Preferences = map[string]int64{"TaintToleration": 3}
			s.Create(Node("n0", "1", soft), Node("n1", "1"))
			s.Answer(Pod("p", "1", func(p *v1.Pod) { p.Spec.Tolerations = tolerations }), Scored("n0", "TaintToleration", tainted), Scored("n1", "TaintToleration", plain))
		}
	}
	spreads := func(keyed, keyless int64) func(*Script) {
		return func(s *Script) {
			s.Promises.Preferences = map[string]int64{"PodTopologySpread": 1}
			s.Create(Node("n0", "1", Zone("a")), Node("n1", "1"))
			s.Answer(Pod("p", "1", func(p *v1.Pod) {
				p.Spec.TopologySpreadConstraints = []v1.TopologySpreadConstraint{{TopologyKey: "zone", MaxSkew: 1, WhenUnsatisfiable: v1.ScheduleAnyway}}
			}), Scored("n0", "PodTopologySpread", keyed), Scored("n1", "PodTopologySpread", keyless))
		}
	}
	all := v1.Toleration{Operator: v1.TolerationOpExists}
	Try(t, "best-node", []Trial{
		{"the best", "", chooses(history.Attempt{Node: "n1"})},
		{"the other", "not the best score", chooses(history.Attempt{Node: "n0"})},
		{"its nominated node", "", chooses(history.Attempt{Node: "n0", Preferred: "n0"})},
		{"not its nominated node", "not the nominated node", chooses(history.Attempt{Node: "n1", Preferred: "n0"})},
		{"a node left out", "a node was never asked", chooses(history.Attempt{Node: "n1", Unasked: []string{"n2"}})},
		{"a preference decides", "", scores(0, 300)},
		{"it does not", "TaintToleration ignores a preference", scores(300, 300)},
		{"it is tolerated", "", scores(300, 300, all)},
		{"it decides all the same", "TaintToleration invents a preference", scores(0, 300, all)},
		{"a node in no zone is level", "", spreads(0, 0)},
		{"it is ahead", "PodTopologySpread ignores a preference", spreads(0, 100)},
		{"no weight", "the weight of TaintToleration", scores(0, 100)},
	})
}

func TestQueueOrder(t *testing.T) {
	pops := func(first string, priority int32, failed ...string) func(*Script) {
		return func(s *Script) {
			s.Promises.Order, s.Clock = true, time.Second
			s.Create(Pod("old", "1"), Pod("new", "1", Priority(priority)))
			for _, name := range failed {
				at := s.Moment().At
				s.Requeues = append(s.Requeues, history.Requeue{Pod: s.Pod(name).UID, Failed: at, At: at})
			}
			s.Pops = []history.Pop{{At: s.Moment().At, Pod: s.Pod(first), Passed: []*v1.Pod{s.Pod(map[string]string{"old": "new", "new": "old"}[first])}}}
		}
	}
	Try(t, "queue-order", []Trial{
		{"the older", "", pops("old", 0)},
		{"the newer", "time", pops("new", 0)},
		{"the older has failed since", "", pops("new", 0, "old")},
		{"the newer outranks it", "", pops("new", 1)},
		{"and is passed over", "priority", pops("old", 1)},
	})
}

func TestRetryTiming(t *testing.T) {
	// The pod fails at the start, and again after each of the waits.
	fails := func(timed bool, waits ...time.Duration) func(*Script) {
		return func(s *Script) {
			s.Promises.Flush, s.Promises.Timers = 5*time.Minute, history.Timers{Initial: time.Second, Max: 10 * time.Second, Late: time.Second, FlushLate: 30 * time.Second}
			s.Create(Pod("p", "1"))
			for _, wait := range append([]time.Duration{0}, waits...) {
				if s.Clock += wait * time.Second; !timed && wait > 0 {
					s.Settle()
				}
				at := s.Moment().At
				s.Requeues = append(s.Requeues, history.Requeue{Pod: s.Pod("p").UID, Start: at, Failed: at, At: at, Timed: timed})
			}
		}
	}
	Try(t, "retry-timing", []Trial{
		{"it doubles", "", fails(true, 1, 2, 4, 8, 10, 10)},
		{"it does not", "a backoff is too short", fails(true, 1, 1)},
		{"it has no bound", "a backoff is too long", fails(true, 1, 2, 4, 8, 16)},
		{"the flush", "", fails(false, 320)},
		{"an early flush", "the flush comes early", fails(false, 60)},
		{"a late one", "the flush does not come", fails(false, 340)},
	})
}

func TestNoUnexplainedError(t *testing.T) {
	breaks := func(during func(*Script)) func(*Script) {
		return func(s *Script) {
			s.Promises.Errors = true
			s.Create(Node("n", "1"), Pod("p", "1"))
			s.Settle()
			start := s.Moment().At
			during(s)
			s.Requeues = []history.Requeue{{Pod: s.Pod("p").UID, Start: start, Failed: s.Moment().At, Error: "no state", Plugin: "Mine"}}
		}
	}
	// Each attempt makes a claim, fails, and takes the claim away again.
	undoes := func(times int) func(*Script) {
		return func(s *Script) {
			s.Promises.Errors = true
			s.Create(Pod("p", "1"))
			for range times {
				start := s.Moment().At
				s.Write(history.ByScheduler, "own", &v1.ConfigMap{})
				s.Write(history.ByScheduler, "own", nil)
				s.Requeues = append(s.Requeues, history.Requeue{Pod: s.Pod("p").UID, Start: start, Failed: s.Moment().At, Error: "no state", Plugin: "Mine"})
			}
		}
	}
	conflicts := func(rivals ...string) func(*Script) {
		return breaks(func(s *Script) {
			for _, name := range rivals {
				s.Create(Pod(name, "1"))
				s.Attempt(name, history.Attempt{Node: "n"})
			}
			s.Call("update", "nodes", "n", Edited(s, "n", Tainted))
			s.Calls = append(s.Calls, history.Call{Moment: s.Moment(), Name: "n", Failed: true})
		})
	}
	inGroup := func(priority int32) func(*Script) {
		return func(s *Script) {
			s.Promises.Errors = true
			s.Create(Pod("p", "1", member), Pod("q", "1", member, Priority(priority)))
			s.Settle()
			s.Requeues = []history.Requeue{{Pod: s.Pod("p").UID, Start: s.Moment().At, Failed: s.Moment().At, Error: "no"}}
		}
	}
	// One member is placed, and the next finds no domain that holds it.
	noDomain := func(edit func(*v1.Node)) func(*Script) {
		return func(s *Script) {
			s.Promises.Errors = true
			s.Create(Node("n", "1", Zone("a")), Pod("p", "1", member), Pod("q", "1", member))
			s.Bind("q", "n")
			Change(s, "n", edit)
			s.Settle()
			s.Requeues = []history.Requeue{{Pod: s.Pod("p").UID, Start: s.Moment().At, Failed: s.Moment().At, Error: "no", Plugin: "TopologyPlacementGenerator"}}
		}
	}
	Try(t, "no-unexplained-error", []Trial{
		{"a group's node keeps its domain", "from TopologyPlacementGenerator", noDomain(Tainted)},
		{"it moves to another", "", noDomain(Zone("b"))},
		{"a conflict with its own write", "from Mine", conflicts()},
		{"one with what may be another's", "", conflicts("q")},
		{"twice, beside a deletion", "", undoes(2)},
		{"again and again, beside its own deletions", "from Mine", undoes(3)},
		{"in a group that agrees", "from the scheduler itself", inGroup(0)},
		{"in one whose priorities differ", "", inGroup(5)},
		{"out of the blue", "from Mine", breaks(func(*Script) {})},
		{"after a fault", "", breaks(func(s *Script) { s.Faults = append(s.Faults, s.Moment().At) })},
		{"the node has gone", "", breaks(func(s *Script) { s.Remove("n") })},
		{"in PostFilter", "from Mine in PostFilter", func(s *Script) {
			s.Promises.Errors = true
			s.Create(Pod("p", "1"))
			s.Attempt("p", history.Attempt{Error: "no state", Plugin: "Mine"})
		}},
	})
}
