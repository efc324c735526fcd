package invariants

import (
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/judge"
)

// State is the cluster at one moment, or as a scheduler may have seen it. Its objects are shared: never change them.
type State struct {
	trial   *judge.Case
	objects judge.Picture
}

// At returns the API's state at a moment, such as that of a step, a call or a settle.
func (c *Case) At(moment history.Moment) State {
	trial := (*judge.Case)(c)
	return State{trial, trial.PictureAt(moment.Revision)}
}

// List returns the objects of a type, such as *v1.Node, in the order of their creation. A custom resource is
// found by a Go type that has the name of its kind, and is left out if it does not fit that type.
func List[T scenario.Object](s State) (list []T) {
	kind := reflect.TypeFor[T]().Elem()
	for _, object := range s.objects(kind.Name()) {
		typed, ok := object.(T)
		if loose, isLoose := object.(*unstructured.Unstructured); isLoose {
			typed = reflect.New(kind).Interface().(T)
			ok = runtime.DefaultUnstructuredConverter.FromUnstructured(loose.Object, typed) == nil
		}
		if ok {
			list = append(list, typed)
		}
	}
	return list
}

// Get returns one object of a type, or nil. The namespace of one that has none is "".
func Get[T scenario.Object](s State, namespace, name string) (found T) {
	for _, object := range List[T](s) {
		if object.GetNamespace() == namespace && object.GetName() == name {
			return object
		}
	}
	return found
}

// Placed returns the pods that hold room on a node: those that are terminating too, and none that has finished.
func (s State) Placed() []*v1.Pod {
	return slices.DeleteFunc(List[*v1.Pod](s), func(pod *v1.Pod) bool {
		return pod.Spec.NodeName == "" || pod.Status.Phase == v1.PodSucceeded || pod.Status.Phase == v1.PodFailed
	})
}

// Requested adds up a resource over the placed pods that count, as the scheduler does for a node.
func (s State) Requested(name v1.ResourceName, counts func(*v1.Pod) bool) *resource.Quantity {
	var sum resource.Quantity
	for _, pod := range s.Placed() {
		if counts(pod) {
			sum.Add(s.trial.RequestsOf(pod)[name])
		}
	}
	return &sum
}
