package cluster

import (
	"context"
	"path"
	"reflect"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
)

// direct serves a typed client's common verbs straight from the store. That spares each call its
// encoding, and lets the store see whether an object that it handed out is changed later.
type direct[T, List any] struct {
	client    *Client
	resource  schema.GroupResource
	namespace string
}

// send returns an empty object with an error, as client-go does.
func send[T any](ctx context.Context, client *Client, r request, dryRun []string) (*T, error) {
	var result runtime.Object
	err := errNoDryRun
	if r.ctx = ctx; len(dryRun) == 0 {
		result, err = client.serve(r)
	}
	if err != nil {
		return new(T), client.cluster.noteIfUnserved(r.verb+" "+path.Join(r.resource.String(), r.subresource), err)
	}
	return any(result).(*T), nil
}

func (d direct[T, List]) named(verb, name string, subresources ...string) request {
	return request{verb: verb, resource: d.resource, subresource: path.Join(subresources...), key: key{d.namespace, name}}
}

func sendObject[T any](ctx context.Context, client *Client, r request, object *T, dryRun []string) (*T, error) {
	if err := r.setObject(any(object).(runtime.Object).DeepCopyObject()); err != nil {
		return new(T), err
	}
	return send[T](ctx, client, r, dryRun)
}

func (d direct[T, List]) Get(ctx context.Context, name string, _ metav1.GetOptions) (*T, error) {
	return send[T](ctx, d.client, d.named("get", name), nil)
}

func (d direct[T, List]) Create(ctx context.Context, object *T, options metav1.CreateOptions) (*T, error) {
	return sendObject(ctx, d.client, d.named("create", ""), object, options.DryRun)
}

func (d direct[T, List]) Update(ctx context.Context, object *T, options metav1.UpdateOptions) (*T, error) {
	return sendObject(ctx, d.client, d.named("update", ""), object, options.DryRun)
}

func (d direct[T, List]) Patch(ctx context.Context, name string, kind types.PatchType, patch []byte, options metav1.PatchOptions, subresources ...string) (*T, error) {
	r := d.named("patch", name, subresources...)
	r.patchType, r.patch = kind, patch
	return send[T](ctx, d.client, r, options.DryRun)
}

func (d direct[T, List]) Delete(ctx context.Context, name string, options metav1.DeleteOptions) error {
	r := d.named("delete", name)
	r.deletion = options
	_, err := send[T](ctx, d.client, r, options.DryRun)
	return err
}

func (d direct[T, List]) selecting(ctx context.Context, options metav1.ListOptions) (request, error) {
	s, err := selectionOf(d.namespace, options)
	if err == nil {
		err = d.client.cluster.noteIfUnserved("list "+d.resource.String(), s.check(d.resource))
	}
	kind := schema.GroupVersionKind{Group: d.resource.Group, Version: "v1", Kind: reflect.TypeFor[T]().Name()}
	return request{ctx: ctx, verb: "list", resource: d.resource, kind: kind, selection: s}, err
}

func (d direct[T, List]) List(ctx context.Context, options metav1.ListOptions) (*List, error) {
	r, err := d.selecting(ctx, options)
	if err != nil {
		return new(List), err
	}
	return send[List](ctx, d.client, r, nil)
}

func (d direct[T, List]) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	r, err := d.selecting(ctx, options)
	if err != nil {
		return nil, err
	}
	return d.client.watch(r, options)
}

// directPods adds what schedulers do to most pods.
type directPods struct{ direct[v1.Pod, v1.PodList] }

func (d directPods) Bind(ctx context.Context, binding *v1.Binding, options metav1.CreateOptions) error {
	_, err := sendObject(ctx, d.client, d.named("create", "", "binding"), binding, options.DryRun)
	return err
}

func (d directPods) UpdateStatus(ctx context.Context, pod *v1.Pod, options metav1.UpdateOptions) (*v1.Pod, error) {
	return sendObject(ctx, d.client, d.named("update", "", "status"), pod, options.DryRun)
}
