package cluster

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

func (c *Cluster) patch(t *table, k key, kind types.PatchType, patch []byte, subresource string, by history.Actor) (scenario.Object, error) {
	old, err := t.get(k)
	if err != nil {
		return nil, err
	}
	next, err := patched(old, kind, patch)
	if err != nil {
		return nil, err
	}
	if next.GetUID() != old.GetUID() && next.GetUID() != "" {
		return nil, invalid(old, field.Invalid(field.NewPath("metadata", "uid"), next.GetUID(), "field is immutable"))
	}
	if keyOf(next) != k {
		return nil, apierrors.NewBadRequest("a patch cannot rename an object")
	}
	return c.update(t, next, subresource, by)
}

func patched(old scenario.Object, kind types.PatchType, patch []byte) (scenario.Object, error) {
	if pod, ok := old.(*v1.Pod); ok && kind == types.StrategicMergePatchType {
		if next, ok := patchPodStatus(pod, patch); ok {
			return next, nil
		}
	}
	before, err := json.Marshal(old)
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	var after []byte
	switch _, loose := old.(*unstructured.Unstructured); {
	case kind == types.StrategicMergePatchType && !loose:
		after, err = strategicpatch.StrategicMergePatch(before, patch, old)
	case kind == types.MergePatchType && !bytes.HasPrefix(bytes.TrimSpace(patch), []byte("{")):
		err = errors.New("a merge patch must be an object")
	case kind == types.MergePatchType:
		after, err = jsonpatch.MergePatch(before, patch)
	case kind == types.JSONPatchType:
		var operations jsonpatch.Patch
		if operations, err = jsonpatch.DecodePatch(patch); err == nil {
			if after, err = operations.Apply(before); err != nil {
				return nil, invalid(old, field.Invalid(field.NewPath("patch"), string(patch), err.Error()))
			}
		}
	case kind == types.ApplyPatchType:
		return nil, errNoApply
	default:
		return nil, apierrors.NewGenericServerResponse(415, "patch", schema.GroupResource{}, old.GetName(), "unsupported patch type "+string(kind), 0, false)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	next := reflect.New(reflect.TypeOf(old).Elem()).Interface().(scenario.Object)
	if err := kubejson.Unmarshal(after, next); err != nil {
		return nil, invalid(old, field.Invalid(field.NewPath("patch"), string(patch), err.Error()))
	}
	return next, nil
}

// patchPodStatus applies a patch that touches nothing but a pod's status without
// encoding the rest of the pod. Schedulers send one for every failed attempt.
func patchPodStatus(old *v1.Pod, patch []byte) (*v1.Pod, bool) {
	var parts map[string]json.RawMessage
	if json.Unmarshal(patch, &parts) != nil || len(parts) != 1 || parts["status"] == nil {
		return nil, false
	}
	before, err := json.Marshal(&old.Status)
	if err != nil {
		return nil, false
	}
	after, err := strategicpatch.StrategicMergePatch(before, parts["status"], &old.Status)
	if err != nil {
		return nil, false
	}
	next := *old
	next.Status = v1.PodStatus{}
	return &next, kubejson.Unmarshal(after, &next.Status) == nil
}
