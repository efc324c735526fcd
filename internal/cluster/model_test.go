package cluster_test

import (
	"maps"
	"strconv"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
)

// modelPod is all that the model knows of a pod.
type modelPod struct {
	bound bool
	label string
}

func modelOf(pods ...*v1.Pod) map[string]modelPod {
	model := map[string]modelPod{}
	for _, pod := range pods {
		model[pod.Name] = modelPod{pod.Spec.NodeName != "", pod.Labels["k"]}
	}
	return model
}

// apply makes one request of the store and of the model, and returns whether each took it.
func (w *world) apply(model map[string]modelPod, draw int) (got error, want bool) {
	name, label := "p"+strconv.Itoa(draw%3), strconv.Itoa(draw/3%2)
	pod, exists := model[name]
	switch draw / 6 % 8 {
	case 0, 1:
		model[name] = pod
		return failure(w.create(name)), !exists
	case 2:
		if exists {
			model[name] = modelPod{true, pod.label}
		}
		return w.bind(name, "n0"), exists && !pod.bound
	case 3, 4:
		if exists {
			model[name] = modelPod{pod.bound, label}
		}
		return w.patch(name, `{"metadata": {"labels": {"k": "`+label+`"}}}`), exists
	case 5:
		delete(model, name)
		return w.pods.Delete(ctx, name, *metav1.NewDeleteOptions(0)), exists
	case 6:
		return w.step("lag: {resource: pods, for: 3ms}"), true
	}
	_ = w.step("break: {resource: pods}") // The watch may be broken already.
	return nil, true
}

// Whatever the requests and faults, the store answers as a plain map would, and a real
// informer ends with that map's contents.
func TestStoreAndInformerFollowTheModel(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("agrees", prop.ForAll(func(draws []int) (agrees bool) {
		inWorld(t, oneNode, func(w *world) {
			stop := make(chan struct{})
			defer close(stop)
			factory := informers.NewSharedInformerFactory(w.api, 0)
			informer := factory.Core().V1().Pods().Informer()
			factory.Start(stop)
			time.Sleep(time.Millisecond)

			model := map[string]modelPod{}
			for _, draw := range draws {
				if err, want := w.apply(model, draw); (err == nil) != want {
					return
				}
			}
			for !w.Idle() {
				time.Sleep(time.Second)
			}
			time.Sleep(time.Millisecond)
			var seen []*v1.Pod
			for _, object := range informer.GetStore().List() {
				seen = append(seen, object.(*v1.Pod))
			}
			agrees = maps.Equal(modelOf(seen...), model)
		})
		return agrees
	}, gen.SliceOf(gen.IntRange(0, 47))))
	properties.TestingRun(t)
}
