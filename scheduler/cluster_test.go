package scheduler_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler"
	"github.com/schedshake/schedshake/scheduler/hooks"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var podsResource = v1.SchemeGroupVersion.WithResource("pods")

// cluster is the stock fake clientset, taught to bind. Faults and races are the harness's job; these
// tests pin down decisions.
type cluster struct {
	*testing.T
	client       *fake.Clientset
	scheduler    *scheduler.Scheduler
	failingBinds atomic.Int32
}

func fakeClient(objects ...runtime.Object) *fake.Clientset {
	return fake.NewSimpleClientset(objects...) //nolint:staticcheck // NewClientset's field management is slow, and not needed.
}

func inCluster(t *testing.T, objects []runtime.Object, body func(*cluster)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		c := &cluster{T: t, client: fakeClient(objects...)}
		c.client.PrependReactor("create", "pods", c.bind)
		ctx, cancel := context.WithCancel(klog.NewContext(t.Context(), klog.Logger{}))
		defer cancel()
		c.scheduler = scheduler.New(c.client, scheduler.Options{
			// The stock fake loses what happens between a list and its watch, and with turns the watches start first.
			Hooks: hooks.Hooks{Turn: func(actor int) { time.Sleep(time.Duration(actor)) }},
		})
		c.must(c.scheduler.Start(ctx))
		body(c)
		cancel()
		c.must(c.scheduler.Wait())
		time.Sleep(time.Second)
	})
}

func (c *cluster) bind(action clienttesting.Action) (bool, runtime.Object, error) {
	binding, ok := action.(clienttesting.CreateAction).GetObject().(*v1.Binding)
	if !ok {
		return false, nil, nil
	}
	if c.failingBinds.Add(-1) >= 0 {
		return true, nil, errors.New("injected")
	}
	object, err := c.client.Tracker().Get(podsResource, binding.Namespace, binding.Name)
	if err != nil {
		return true, nil, err
	}
	object.(*v1.Pod).Spec.NodeName = binding.Target.Name
	return true, nil, c.client.Tracker().Update(podsResource, object, binding.Namespace)
}

func (c *cluster) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// expect lets the scheduler come to rest, and compares each pod's node, which is "" while it is pending.
func (c *cluster) expect(want map[string]string) {
	c.Helper()
	time.Sleep(30 * time.Second)
	pods, err := c.client.CoreV1().Pods("").List(c.Context(), metav1.ListOptions{})
	c.must(err)
	got := map[string]string{}
	for _, pod := range pods.Items {
		got[pod.Name] = pod.Spec.NodeName
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.Fatalf("placements (-want +got):\n%s", diff)
	}
	if s := c.scheduler.Snapshot(); len(s.InFlight)+s.Gauges[scheduler.Active]+s.Gauges[scheduler.Backoff] > 0 {
		c.Fatalf("not at rest: %d in flight, gauges %v", len(s.InFlight), s.Gauges)
	}
}

func queueConfig(text string) *v1.ConfigMap {
	return &v1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "scheduler-queues"},
		Data:       map[string]string{"queues.yaml": text},
	}
}
