package queue_test

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/backend/queue"
	"github.com/schedshake/schedshake/scheduler/internal/fixture"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// plugins gates pods that have gates, and has one plugin that cares only for new nodes.
type plugins struct{}

func (plugins) PreEnqueue(pod *framework.PodInfo) framework.Status {
	if len(pod.Pod.Spec.SchedulingGates) > 0 {
		return framework.Refuse("gated")
	}
	return framework.Status{}
}

func (plugins) Hint(_ string, _ *framework.PodInfo, event *framework.Event) bool {
	return event.Is(framework.NodeAdded)
}

// A modelPod is "ready" when it is active or backing off, which the model does not tell apart.
type modelPod struct {
	info           *framework.PodInfo
	read           *framework.PodInfo // failure handling's reading, taken at pop
	place          string
	nominated      string
	woken, deleted bool
}

type model map[string]*modelPod

const operations = 9

func (m model) apply(q *queue.Queue, code int) error {
	number, flag := code/operations%3, code/operations/3 == 1
	name := "p" + strconv.Itoa(number)
	p, fresh := m[name], fixture.Info(name, "1", fixture.Priority(int32(number)))
	flying := p != nil && p.place == "in flight"
	switch code % operations {
	case 0:
		if p == nil {
			m[name] = &modelPod{info: fresh, place: "ready"}
			if flag {
				fresh.Pod.Spec.SchedulingGates, m[name].place = []v1.PodSchedulingGate{{Name: "g"}}, "gated"
			}
		}
		q.Add(fresh)
	case 1:
		if q.Update(fresh, flag); p != nil {
			if p.info = fresh; flag || p.place == "gated" {
				p.wake()
			}
		}
	case 2:
		if q.Delete(fresh.Pod.UID); flying {
			p.deleted, p.nominated = true, ""
		} else {
			delete(m, name)
		}
	case 3:
		q.Notify(framework.Event{Kind: framework.NodeAdded})
		for _, p := range m {
			if p.place != "gated" {
				p.wake()
			}
		}
	case 4:
		q.Notify(framework.Event{Kind: framework.NodeDeleted})
	case 5:
		return m.pop(q)
	case 6:
		if q.Done(fresh.Pod.UID); flying {
			delete(m, name)
		}
	case 7:
		if !flying {
			break
		}
		q.Requeue(p.read, queue.Failure{Rejectors: []string{"Fit"}, Retry: flag})
		if p.place, p.nominated = "unschedulable", ""; p.deleted {
			delete(m, name)
		} else if flag || p.woken {
			p.wake()
		}
	case 8:
		if q.Nominate(fresh.Pod.UID, "n0"); p != nil && !p.deleted {
			p.nominated = "n0"
		}
	}
	return nil
}

func (p *modelPod) wake() {
	if p.woken = true; p.place != "in flight" {
		p.place = "ready"
	}
}

func (m model) pop(q *queue.Queue) error {
	var best *modelPod
	for _, p := range m {
		if p.place == "ready" && (best == nil || p.info.Priority > best.info.Priority) {
			best = p
		}
	}
	got := q.Pop(nil)
	if best == nil && got != nil || best != nil && got != best.info {
		return fmt.Errorf("popped %v, want %v", got, best)
	}
	if best != nil {
		best.place, best.woken, best.read = "in flight", false, got
	}
	return nil
}

func (m model) check(dump queue.Dump) error {
	type view struct {
		pod              *v1.Pod
		place, nominated string
	}
	want, got, recount := map[string]view{}, map[string]view{}, map[queue.Place]int{}
	for name, p := range m {
		want[name] = view{p.info.Pod, p.place, p.nominated}
	}
	for _, p := range dump.Pods {
		got[p.Pod.Name] = view{pod: p.Pod, place: map[queue.Place]string{
			queue.Gated: "gated", queue.Active: "ready", queue.Backoff: "ready", queue.Unschedulable: "unschedulable",
		}[p.Place]}
		recount[p.Place]++
	}
	for _, pod := range dump.InFlight {
		got[pod.Name] = view{pod: pod, place: "in flight"}
	}
	for _, n := range dump.Nominations {
		got[n.Pod.Name] = view{n.Pod, got[n.Pod.Name].place, n.Node}
	}
	for place, value := range dump.Gauges {
		if value != recount[place] {
			return fmt.Errorf("the %s gauge is %d, with %d pods there", place, value, recount[place])
		}
	}
	if !maps.Equal(got, want) || len(dump.Pods)+len(dump.InFlight) != len(want) {
		return fmt.Errorf("the queue and the model differ in %d and %d pods", len(got), len(want))
	}
	return nil
}

func checkAgainstModel(defects defect.Set) *gopter.TestResult {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests, parameters.MaxSize = 300, 200
	return prop.ForAll(func(codes []int) (bool, error) {
		q, m := queue.New(queue.Config{Plugins: plugins{}, Defects: defects}), model{}
		for _, code := range codes {
			if err := errors.Join(m.apply(q, code), m.check(q.Dump())); err != nil {
				return false, err
			}
		}
		return true, nil
	}, gen.SliceOf(gen.IntRange(0, operations*3*2-1))).Check(parameters)
}

func TestQueueFollowsModel(t *testing.T) {
	if result := checkAgainstModel(nil); !result.Passed() {
		t.Fatalf("%v, after %v", result.Error, result.Args[0].Arg)
	}
}

func TestModelSeesDefects(t *testing.T) {
	for _, name := range []defect.Name{defect.StaleRequeue, defect.GaugeSkipsDelete} {
		if checkAgainstModel(defect.Set{name}).Passed() {
			t.Errorf("the model agrees with %s", name)
		}
	}
}

func TestBackoffDoublesAndFlushComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := queue.New(queue.Config{Plugins: plugins{}, InitialBackoff: time.Second, MaxBackoff: 3 * time.Second, FlushAfter: time.Minute})
		q.Add(fixture.Info("p", "1"))
		for _, want := range []time.Duration{time.Second, 2 * time.Second, 3 * time.Second, 3 * time.Second, time.Minute} {
			start := time.Now()
			q.Requeue(q.Pop(nil), queue.Failure{Retry: want != time.Minute})
			if q.Wait(t.Context()); time.Since(start) != want {
				t.Fatalf("active after %v, want %v", time.Since(start), want)
			}
		}
	})
}

func TestLowerShareGoesFirst(t *testing.T) {
	q := queue.New(queue.Config{Plugins: plugins{}})
	q.Add(fixture.Info("greedy", "1", fixture.Queue("a")))
	q.Add(fixture.Info("starved", "1", fixture.Queue("b")))
	if got := q.Pop(map[string]float64{"a": 2, "b": 0.5}); got.Pod.Name != "starved" {
		t.Errorf("popped %s", got.Key)
	}
}
