package cluster

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedshake/schedshake/harness/scenario"
)

// copyFor returns a private copy of a stored object.
func copyFor(object scenario.Object, loosen bool) scenario.Object {
	if _, loose := object.(*unstructured.Unstructured); loose || !loosen {
		return clone(object)
	}
	// The API types always convert.
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	loose := &unstructured.Unstructured{Object: content}
	loose.SetGroupVersionKind(scenario.Manifest{Object: object}.Kind())
	return loose
}

// handOut returns a private copy for an informer, and remembers it so that a
// later change to it shows. A list copies only the top level of its items, so
// only changes beneath that show for a listed object.
func (c *Cluster) handOut(object scenario.Object, f form) scenario.Object {
	switch f {
	case encoded:
		return clone(object)
	case untyped:
		object = copyFor(object, true)
	}
	private := clone(object)
	c.delivered = append(c.delivered, delivery{original: object, handedOut: private})
	return private
}

// Typed returns a private copy of the object, in its client-go type if its kind
// has one. It fails on a field that the type lacks.
func Typed(object scenario.Object) (scenario.Object, error) {
	typed, unknown, err := TypedLoosely(object)
	switch {
	case err == nil && len(unknown) > 0:
		return nil, fmt.Errorf("unknown field %q", unknown[0])
	case typed == object:
		return clone(object), nil
	}
	return typed, err
}

// TypedLoosely returns the object in its client-go type, and the paths of the fields that the type
// lacks. That may be the object itself.
func TypedLoosely(object scenario.Object) (typed scenario.Object, unknown []string, err error) {
	loose, ok := object.(*unstructured.Unstructured)
	if !ok || !scheme.Scheme.Recognizes(loose.GroupVersionKind()) {
		return object, nil, nil
	}
	empty, _ := scheme.Scheme.New(loose.GroupVersionKind())
	if typed, ok = empty.(scenario.Object); !ok {
		return nil, nil, fmt.Errorf("%s is not a kind of object", loose.GetKind())
	}
	err = runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(loose.Object, typed, true)
	strict, ok := runtime.AsStrictDecodingError(err)
	if !ok {
		return typed, nil, err
	}
	for _, fault := range strict.Errors() {
		unknown = append(unknown, strings.Trim(strings.TrimPrefix(fault.Error(), "unknown field "), `"`))
	}
	return typed, unknown, nil
}

func clone[T scenario.Object](object T) T { return object.DeepCopyObject().(T) }

// delivery is a private copy that went to an informer.
type delivery struct{ original, handedOut scenario.Object }
