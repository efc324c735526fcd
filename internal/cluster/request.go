package cluster

import (
	"context"
	"strconv"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// request is an API request, whichever front it came through.
type request struct {
	// ctx is the caller's, if it has one.
	ctx         context.Context
	verb        string
	resource    schema.GroupResource
	subresource string
	key         key
	form        form

	object    scenario.Object // create, update
	patchType types.PatchType
	patch     []byte
	deletion  metav1.DeleteOptions
	selection selection               // list, watch
	kind      schema.GroupVersionKind // list
	seen      int                     // watch: the revision to go on from
}

// form is how a front hands objects out.
type form uint8

const (
	asStored form = iota
	untyped
	// encoded objects go over HTTP. The client decodes copies of its own, so its
	// changes to them cannot be seen.
	encoded
)

// serve answers any request but a watch.
func (cl *Client) serve(r request) (runtime.Object, error) {
	c := cl.cluster
	return cl.call(r, func(t *table) (runtime.Object, error) {
		var stored scenario.Object
		var err error
		switch binding, isBinding := r.object.(*v1.Binding); {
		case r.verb == "list":
			return cl.list(t, r)
		case r.verb == "get":
			stored, err = t.get(r.key)
		case r.verb == "create" && isBinding:
			return binding, c.bind(binding, cl.actor)
		case r.verb == "create" && r.subresource == "eviction":
			return r.object, cl.evict(r)
		case r.verb == "create" && r.subresource == "":
			stored, err = c.create(t, r.object, cl.actor)
		case r.verb == "update":
			stored, err = c.update(t, r.object, r.subresource, cl.actor)
		case r.verb == "patch":
			stored, err = c.patch(t, r.key, r.patchType, r.patch, r.subresource, cl.actor)
		case r.verb == "delete":
			stored, err = c.delete(t, r.key, r.deletion, cl.actor)
		default:
			err = errNoSuchMethod
		}
		if err != nil {
			return nil, err
		}
		result := copyFor(stored, r.form == untyped)
		if r.verb == "delete" && t.objects[r.key] == nil {
			result.SetResourceVersion(strconv.Itoa(c.revision()))
		}
		return result, nil
	})
}

func (cl *Client) list(t *table, r request) (runtime.Object, error) {
	c := cl.cluster
	var list runtime.Object = &unstructured.UnstructuredList{}
	if !r.kind.Empty() {
		var err error
		if list, err = scheme.Scheme.New(r.kind.GroupVersion().WithKind(r.kind.Kind + "List")); err != nil {
			return nil, apierrors.NewNotFound(r.resource, "")
		}
	}
	if items := cl.snapshot(t, r); len(items) > 0 || r.form == encoded {
		if err := meta.SetList(list, items); err != nil {
			return nil, apierrors.NewInternalError(err)
		}
	}
	list.(metav1.ListInterface).SetResourceVersion(strconv.Itoa(c.revision()))
	return list, nil
}

// snapshot hands out what a list asks for, which ends an outage of its watch.
func (cl *Client) snapshot(t *table, r request) (items []runtime.Object) {
	c := cl.cluster
	for _, object := range t.selected(r.selection) {
		items = append(items, c.handOut(object, r.form))
	}
	if i := c.faults.outageOf(cl, t); i >= 0 {
		c.relisted(i)
	}
	return items
}

// evict deletes a pod unless a budget forbids that.
func (cl *Client) evict(r request) error {
	c := cl.cluster
	object, err := c.table(pods).get(r.key)
	if err != nil {
		return err
	}
	for _, other := range c.table(budgets).list(r.key.namespace) {
		budget := other.(*policyv1.PodDisruptionBudget)
		if pod := object.(*v1.Pod); healthy(pod) && covers(budget, pod) && budget.Status.DisruptionsAllowed <= 0 {
			return apierrors.NewTooManyRequests("the eviction would break the disruption budget "+budget.Name, 0)
		}
	}
	if eviction, ok := r.object.(*policyv1.Eviction); ok {
		r.deletion = ptr.Deref(eviction.DeleteOptions, r.deletion)
	}
	_, err = c.delete(c.table(pods), r.key, r.deletion, cl.actor)
	return err
}

func (r *request) setObject(body runtime.Object) error {
	object, ok := body.(scenario.Object)
	if !ok || meta.IsListType(body) {
		return apierrors.NewBadRequest("the body is not an object")
	}
	if object.GetNamespace() != "" && r.key.namespace != "" && object.GetNamespace() != r.key.namespace {
		return apierrors.NewBadRequest("the namespace of the object differs from that of the request")
	}
	object.SetNamespace(r.key.namespace)
	r.object, r.key.name = object, object.GetName()
	return nil
}

// abandoned returns the error of a request whose caller has given up.
func (r request) abandoned() error {
	if r.ctx == nil {
		return nil
	}
	return r.ctx.Err()
}
