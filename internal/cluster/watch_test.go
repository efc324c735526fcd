package cluster_test

import (
	"strconv"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedshake/schedshake/harness/history"
)

func (w *world) history() (h history.History) {
	w.Record(&h)
	return h
}

func TestWatchReplaysAndFilters(t *testing.T) {
	inWorld(t, "", func(w *world) {
		first := must(w.create("a"))
		must(w.create("b", func(p *v1.Pod) { p.Spec.NodeName = "n0" }))
		w.must(w.pods.Delete(ctx, "a", metav1.DeleteOptions{}))
		w.wantEvents(w.watch(metav1.ListOptions{ResourceVersion: first.ResourceVersion}), "ADDED b MODIFIED a DELETED a ")

		live := w.watch(metav1.ListOptions{FieldSelector: "status.phase!=Succeeded"})
		w.wantEvents(live, "ADDED b ")
		w.must(w.step("finish: {name: b}"))
		event := <-live.ResultChan()
		w.check(event.Type == "DELETED" && event.Object.(*v1.Pod).Status.Phase == v1.PodPending, "a pod that stops matching came as %+v", event)
	})
}

func TestUnreadEventsBlockNoWrite(t *testing.T) {
	inWorld(t, "", func(w *world) {
		watching := w.watch(metav1.ListOptions{})
		for i := range 300 {
			must(w.create("p" + strconv.Itoa(i)))
		}
		for i := range 300 {
			w.check((<-watching.ResultChan()).Object.(*v1.Pod).Name == "p"+strconv.Itoa(i), "event %d is out of order", i)
		}
	})
}

func TestLagAndBreak(t *testing.T) {
	inWorld(t, "", func(w *world) {
		watching := w.watch(metav1.ListOptions{})
		w.must(w.step("lag: {resource: pods, for: 1500ms}"))
		first := must(w.create("a"))
		w.wantEvents(watching, "")
		w.check(!w.Idle(), "idle with an event held back")
		w.wantEvents(watching, "ADDED a ")

		w.must(w.step("lag: {resource: pods, for: 100ms}"))
		must(w.create("b"))
		w.must(w.step("break: {resource: pods, for: 5s}"))
		broken := time.Now()
		w.wantEvents(watching, "Expired closed")
		w.wantEvents(w.watch(metav1.ListOptions{ResourceVersion: first.ResourceVersion}), "Expired closed")
		w.check(!w.Idle(), "idle with a watch broken")
		list := must(w.pods.List(ctx, metav1.ListOptions{}))
		w.check(len(list.Items) == 2 && time.Since(broken) >= 5*time.Second && w.Idle(), "the relist came after %v", time.Since(broken))
		relists := w.history().Relists
		w.check(len(relists) == 1 && strconv.Itoa(relists[0].Missed) == w.get("b").ResourceVersion, "relists: %+v", relists)
	})
}

func TestARefusedWatchIsAnOutage(t *testing.T) {
	inWorld(t, "", func(w *world) {
		from := metav1.ListOptions{ResourceVersion: must(w.create("a")).ResourceVersion}
		refuse := func() {
			w.must(w.step("fail: {call: watch pods, code: 429, count: 2}"))
			for range 2 {
				_, err := w.pods.Watch(ctx, from)
				w.wantCode(429, err)
			}
			time.Sleep(time.Minute)
			w.check(!w.Idle(), "idle while an informer has no watch")
		}
		missed := must(w.create("b"))
		refuse()
		w.wantEvents(w.watch(from), "ADDED b ")
		w.check(w.Idle() && len(w.history().Relists) == 0, "a watch that went on missed nothing: %+v", w.history().Relists)

		refuse()
		must(w.pods.List(ctx, metav1.ListOptions{}))
		relists := w.history().Relists
		w.check(w.Idle() && len(relists) == 1 && strconv.Itoa(relists[0].Missed) == missed.ResourceVersion, "relists: %+v", relists)
	})
}

func TestFailedCalls(t *testing.T) {
	inWorld(t, "", func(w *world) {
		must(w.create("p"))
		w.must(w.step("fail: {call: create pods/binding, code: 503, count: 2}"))
		w.must(w.step("fail: {call: create pods/binding, after: true}"))
		w.wantCode(503, w.bind("p", "n0"))
		w.wantCode(503, w.bind("p", "n0"))
		w.check(w.get("p").Spec.NodeName == "", "a failed bind took effect")
		w.wantCode(500, w.bind("p", "n0"))
		w.check(w.get("p").Spec.NodeName == "n0", "a bind whose reply was lost took no effect")

		w.must(w.step("fail: {call: delete pods}"))
		w.EndFaults()
		w.must(w.pods.Delete(ctx, "p", metav1.DeleteOptions{}))
	})
}

func TestPausedCallHoldsNoLockAndDiesWithItsProcess(t *testing.T) {
	inWorld(t, "", func(w *world) {
		must(w.create("p"))
		w.atPoint = func(point, key string) {
			if point == "before create pods/binding" && key == "default/p" {
				time.Sleep(time.Second)
			}
		}
		result := make(chan error)
		go func() { result <- w.bind("p", "n0") }()
		time.Sleep(time.Millisecond)
		must(w.create("q"))
		w.client.Revoke()
		w.check(<-result != nil, "a dead process's call succeeded")
		binds, _ := w.Placements()
		w.check(binds == 0, "a dead process bound a pod")
	})
}

func TestMutationsShowAndSpareTheStore(t *testing.T) {
	inWorld(t, "", func(w *world) {
		watching := w.watch(metav1.ListOptions{})
		must(w.create("p", asks("1000m")))
		p := (<-watching.ResultChan()).Object.(*v1.Pod)
		for name, quantity := range p.Spec.Containers[0].Resources.Requests {
			_ = quantity.String()
			p.Spec.Containers[0].Resources.Requests[name] = quantity
		}
		w.check(len(w.history().Mutations) == 0, "a cached string counted as a change")
		p.Spec.Containers[0].Image = "other"
		w.check(len(w.history().Mutations) == 1 && w.get("p").Spec.Containers[0].Image == "app", "mutations: %+v", w.history().Mutations)
	})
}

func TestAnyKindIsStoredAndWatched(t *testing.T) {
	inWorld(t, "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 1}}", func(w *world) {
		widgets := w.client.Dynamic().Resource(schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "widgets"})
		list := must(widgets.List(ctx, metav1.ListOptions{}))
		watching := must(widgets.Watch(ctx, metav1.ListOptions{ResourceVersion: list.GetResourceVersion()}))
		defer watching.Stop()
		w.must(w.step("update: {kind: Widget, name: w, patch: {spec: {size: 2}}}"))
		w.check(len(list.Items) == 1 && (<-watching.ResultChan()).Object.(metav1.Object).GetGeneration() == 2, "the widget did not change")
	})
}

func TestAFailureSkipsCalls(t *testing.T) {
	inWorld(t, "", func(w *world) {
		w.must(w.step("fail: {call: create pods, code: 503, skip: 2}"))
		w.must(w.step("fail: {call: create pods, code: 429, skip: 1}"))
		w.must(failure(w.create("a")))
		w.wantCode(429, failure(w.create("b")))
		w.wantCode(503, failure(w.create("c")))
		w.must(failure(w.create("d")))
	})
}
