package cluster

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
)

// Dynamic returns a dynamic client for informers on any resource. Only List
// and Watch may be called.
func (cl *Client) Dynamic() dynamic.Interface { return dynamicClient{cl} }

type dynamicClient struct{ client *Client }

func (d dynamicClient) Resource(resource schema.GroupVersionResource) dynamic.NamespaceableResourceInterface {
	return dynamicResource{client: d.client, resource: resource.GroupResource()}
}

// IsWatchListSemanticsUnSupported makes informers list before they watch.
func (dynamicClient) IsWatchListSemanticsUnSupported() bool { return true }

type dynamicResource struct {
	dynamic.ResourceInterface
	client    *Client
	resource  schema.GroupResource
	namespace string
}

func (d dynamicResource) Namespace(namespace string) dynamic.ResourceInterface {
	d.namespace = namespace
	return d
}

func (d dynamicResource) request(ctx context.Context, options metav1.ListOptions) (request, error) {
	s, err := selectionOf(d.namespace, options)
	return request{ctx: ctx, verb: "list", resource: d.resource, form: untyped, selection: s}, err
}

func (d dynamicResource) List(ctx context.Context, options metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	r, err := d.request(ctx, options)
	if err != nil {
		return nil, err
	}
	list, err := d.client.serve(r)
	if err != nil {
		return nil, err
	}
	return list.(*unstructured.UnstructuredList), nil
}

func (d dynamicResource) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	r, err := d.request(ctx, options)
	if err != nil {
		return nil, err
	}
	return d.client.watch(r, options)
}
