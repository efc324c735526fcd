package cluster

import (
	"path"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Clientset returns client-go's fake clientset with our store in place of its own.
func (cl *Client) Clientset() kubernetes.Interface {
	clientset := fake.NewSimpleClientset() //nolint:staticcheck // NewClientset only adds to the store that we replace.
	clientset.ReactionChain, clientset.WatchReactionChain = nil, nil
	// A reactor runs under the fake's lock, which a pause must not hold.
	unlocked := func() (relock func()) {
		clientset.Unlock()
		return clientset.Lock
	}
	clientset.AddReactor("*", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		defer unlocked()()
		clientset.ClearActions()
		r, err := requestOf(action)
		if err != nil {
			return true, nil, err
		}
		result, err := cl.serve(r)
		if err != nil {
			err = cl.cluster.noteIfUnserved(r.verb+" "+path.Join(r.resource.String(), r.subresource), err)
		}
		return true, result, err
	})
	clientset.AddWatchReactor("*", func(action clienttesting.Action) (bool, watch.Interface, error) {
		defer unlocked()()
		watching := action.(clienttesting.WatchActionImpl)
		restrictions := watching.GetWatchRestrictions()
		options := watching.GetListOptions()
		options.ResourceVersion = restrictions.ResourceVersion
		w, err := cl.watch(request{
			resource:  action.GetResource().GroupResource(),
			selection: selection{namespace: action.GetNamespace(), labels: restrictions.Labels, fields: restrictions.Fields},
		}, options)
		return true, w, err
	})
	return clientset
}

func (cl *Client) watch(r request, options metav1.ListOptions) (watch.Interface, error) {
	var result watch.Interface
	r.verb = "watch"
	r.seen, _ = strconv.Atoi(options.ResourceVersion) // With none, it has seen nothing.
	_, err := cl.call(r, func(t *table) (runtime.Object, error) {
		w, err := cl.cluster.watch(cl, t, r.selection, options, r.form)
		if err == nil {
			result = w
		}
		return nil, err
	})
	return result, err
}

// requestOf translates an action, which the fake has already copied.
func requestOf(action clienttesting.Action) (request, error) {
	r := request{
		verb: action.GetVerb(), resource: action.GetResource().GroupResource(), subresource: action.GetSubresource(),
		key: key{namespace: action.GetNamespace()},
	}
	switch action := action.(type) {
	case clienttesting.ListActionImpl:
		r.kind = action.GetKind()
		r.selection = selection{namespace: action.GetNamespace(), labels: action.ListRestrictions.Labels, fields: action.ListRestrictions.Fields}
	case clienttesting.GetActionImpl:
		r.key.name = action.Name
	case clienttesting.DeleteActionImpl:
		r.key.name, r.deletion = action.Name, action.DeleteOptions
	case clienttesting.PatchActionImpl:
		r.key.name, r.patchType, r.patch = action.Name, action.PatchType, action.Patch
	case interface{ GetObject() runtime.Object }:
		return r, r.setObject(action.GetObject())
	}
	return r, nil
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
