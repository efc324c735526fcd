package cluster_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	typedv1 "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var ctx = context.Background()

// world is a cluster with a scheduler's connection to it.
type world struct {
	*testing.T
	*cluster.Cluster
	client    *cluster.Client
	api       kubernetes.Interface
	pods      typedv1.PodInterface
	atPoint   func(point, key string)
	watchings []watch.Interface
}

// inWorld runs a test in a bubble, with a starting state given as manifests.
func inWorld(t *testing.T, start string, test func(*world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, atPoint: func(string, string) {}}
		w.Cluster = cluster.New(func(point, key string) { w.atPoint(point, key) })
		w.Define(testAPI)
		w.must(w.Load(must(scenariofile.ParseManifests("start", []byte(start))), v1.DefaultSchedulerName))
		w.client = w.Connect()
		w.api = w.client.Clientset()
		w.pods = w.api.CoreV1().Pods("default")
		defer time.Sleep(time.Minute)
		defer func() {
			for _, watching := range w.watchings {
				watching.Stop()
			}
		}()
		test(w)
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) check(ok bool, format string, args ...any) {
	w.Helper()
	if !ok {
		w.Errorf(format, args...)
	}
}

func (w *world) wantCode(code int32, err error) {
	w.Helper()
	var status *apierrors.StatusError
	if !errors.As(err, &status) || status.Status().Code != code {
		w.Errorf("got %v, want code %d", err, code)
	}
}

func failure[T any](_ T, err error) error { return err }

// step applies a step written as in a scenario file, and lets the controllers react.
func (w *world) step(text string) error {
	defer time.Sleep(time.Millisecond)
	return w.Apply(must(scenariofile.Parse("step", []byte("version: 1\nsteps:\n- "+text))).Steps[0])
}

func (w *world) get(name string) *v1.Pod { return must(w.pods.Get(ctx, name, metav1.GetOptions{})) }

func (w *world) create(name string, edits ...func(*v1.Pod)) (*v1.Pod, error) {
	pod := &v1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.PodSpec{Containers: []v1.Container{{Name: "c", Image: "app"}}}}
	for _, edit := range edits {
		edit(pod)
	}
	return w.pods.Create(ctx, pod, metav1.CreateOptions{})
}

func (w *world) bind(name, node string, edits ...func(*v1.Binding)) error {
	binding := &v1.Binding{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "default"}, Target: v1.ObjectReference{Name: node}}
	for _, edit := range edits {
		edit(binding)
	}
	return w.pods.Bind(ctx, binding, metav1.CreateOptions{})
}

func (w *world) watch(options metav1.ListOptions) watch.Interface {
	w.watchings = append(w.watchings, must(w.pods.Watch(ctx, options)))
	return w.watchings[len(w.watchings)-1]
}

// events returns what arrives within a second, as "ADDED p MODIFIED p ".
func events(watching watch.Interface) (text string) {
	for {
		select {
		case event, open := <-watching.ResultChan():
			if pod, ok := event.Object.(*v1.Pod); ok {
				text += string(event.Type) + " " + pod.Name + " "
			} else if !open {
				return text + "closed"
			} else {
				text += string(event.Object.(*metav1.Status).Reason) + " "
			}
		case <-time.After(time.Second):
			return text
		}
	}
}

func (w *world) wantEvents(watching watch.Interface, want string) {
	w.Helper()
	if got := events(watching); got != want {
		w.Errorf("got events %q, want %q", got, want)
	}
}

const oneNode = `{apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: "2"}}}`
