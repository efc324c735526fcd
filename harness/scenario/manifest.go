package scenario

import (
	"bytes"
	"encoding/json"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

// Object is a Kubernetes object: a client-go type, or *unstructured.Unstructured
// for a kind or a field that client-go does not know.
type Object interface {
	runtime.Object
	metav1.Object
}

// Manifest is an Object as files hold it, with its apiVersion and kind.
type Manifest struct{ Object }

// Kind returns the object's group, version and kind, which typed objects often
// leave blank.
func (m Manifest) Kind() schema.GroupVersionKind {
	if kind := m.GetObjectKind().GroupVersionKind(); kind.Kind != "" {
		return kind
	}
	if found, _, err := scheme.Scheme.ObjectKinds(m.Object); err == nil {
		return found[0]
	}
	return schema.GroupVersionKind{Kind: reflect.TypeOf(m.Object).Elem().Name()}
}

// Ref returns the object's kind and name.
func (m Manifest) Ref() Ref {
	return Ref{Kind: m.Kind().Kind, Namespace: m.GetNamespace(), Name: m.GetName()}
}

// MarshalJSON implements json.Marshaler.
func (m Manifest) MarshalJSON() ([]byte, error) {
	object := m.DeepCopyObject()
	object.GetObjectKind().SetGroupVersionKind(m.Kind())
	return json.Marshal(object)
}

// UnmarshalJSON implements json.Unmarshaler. It loses nothing: an object with a
// field from a later Kubernetes release stays unstructured.
func (m *Manifest) UnmarshalJSON(data []byte) error {
	var header metav1.TypeMeta
	if err := json.Unmarshal(data, &header); err != nil {
		return err
	}
	empty, _ := scheme.Scheme.New(header.GroupVersionKind())
	if typed, ok := empty.(Object); ok {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if decoder.Decode(typed) == nil {
			m.Object = typed
			return nil
		}
	}
	loose := &unstructured.Unstructured{}
	m.Object = loose
	return loose.UnmarshalJSON(data)
}
