package informer_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/cache"

	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/fixture"
	"github.com/schedshake/schedshake/scheduler/internal/informer"
)

// script answers each list with the next set of names, and each watch with one that the test can end.
type script struct {
	lists   [][]string
	watches chan *watch.FakeWatcher
}

func (s *script) List(context.Context, metav1.ListOptions) (*v1.PodList, error) {
	list := &v1.PodList{}
	for _, name := range s.lists[0] {
		list.Items = append(list.Items, *fixture.Pod(name, "1"))
	}
	s.lists = s.lists[1:]
	return list, nil
}

func (s *script) Watch(context.Context, metav1.ListOptions) (watch.Interface, error) {
	w := watch.NewFake()
	s.watches <- w
	return w, nil
}

func TestRelistIsReplayedInOrderWithTombstones(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := &script{lists: [][]string{{"d", "b", "a", "e"}, {"c", "b"}}, watches: make(chan *watch.FakeWatcher, 2)}
		pods := informer.New[*v1.Pod]("pods", &fake.Clientset{}, api, "")
		var got []string
		ctx, cancel := context.WithCancel(t.Context())
		stopped := pods.Start(ctx, actor.NewGroup(&hooks.Hooks{}, nil), informer.Handler[*v1.Pod]{
			Add:    func(_ context.Context, pod *v1.Pod) { got = append(got, "add "+pod.Name) },
			Update: func(_ context.Context, _, pod *v1.Pod) { got = append(got, "update "+pod.Name) },
			Delete: func(_ context.Context, object any) {
				verb := "delete "
				if _, ok := object.(cache.DeletedFinalStateUnknown); ok {
					verb = "tombstone "
				}
				got = append(got, verb+informer.LastState[*v1.Pod](object).Name)
			},
		})
		<-pods.Synced()
		w := <-api.watches
		w.Delete(fixture.Pod("e", "1"))
		w.Error(&apierrors.NewResourceExpired("gone").ErrStatus)
		time.Sleep(time.Second)
		cancel()
		for _, done := range stopped {
			<-done
		}

		want := []string{"add a", "add b", "add d", "add e", "delete e", "update b", "add c", "tombstone a", "tombstone d"}
		if !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
		if _, ok := pods.Get("default", "a"); ok || len(pods.List()) != 2 {
			t.Errorf("the store has %d pods, and a: %t", len(pods.List()), ok)
		}
	})
}
