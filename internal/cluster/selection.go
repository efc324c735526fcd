package cluster

import (
	"net/http"
	"slices"
	"strconv"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// selection is what a list or watch asks for.
type selection struct {
	namespace string
	labels    labels.Selector
	fields    fields.Selector
	// version, if set, hides the objects of other versions: the store converts none.
	version string
}

func selectionOf(namespace string, options metav1.ListOptions) (s selection, err error) {
	s.namespace = namespace
	if s.labels, err = labels.Parse(options.LabelSelector); err == nil {
		s.fields, err = fields.ParseSelector(options.FieldSelector)
	}
	if err != nil {
		return s, apierrors.NewBadRequest(err.Error())
	}
	return s, nil
}

func (s selection) matches(object scenario.Object) bool {
	return object != nil &&
		(s.namespace == "" || s.namespace == object.GetNamespace()) &&
		(s.labels == nil || s.labels.Matches(labels.Set(object.GetLabels()))) &&
		(s.fields == nil || s.fields.Matches(objectFields{object})) &&
		(s.version == "" || s.version == scenario.Manifest{Object: object}.Kind().Version)
}

// selectableFields lists what objectFields knows, beside the name and the namespace.
var selectableFields = map[schema.GroupResource][]string{
	pods:  {"status.phase", "spec.nodeName", "spec.schedulerName", "status.nominatedNodeName"},
	nodes: {"spec.unschedulable"},
	{Group: resourcev1.GroupName, Resource: "resourceslices"}: {"spec.nodeName", "spec.driver"},
}

// check refuses a field that objects of the resource cannot be selected by.
func (s selection) check(resource schema.GroupResource) error {
	for _, r := range s.fields.Requirements() {
		if r.Field != "metadata.name" && r.Field != "metadata.namespace" && !slices.Contains(selectableFields[resource], r.Field) {
			return unserved(http.StatusBadRequest, metav1.StatusReasonBadRequest, "field selector "+r.Field)
		}
	}
	return nil
}

// objectFields implements fields.Fields.
type objectFields struct{ scenario.Object }

func (f objectFields) Has(name string) bool { return f.Get(name) != "" }

func (f objectFields) Get(name string) string {
	pod, isPod := f.Object.(*v1.Pod)
	node, isNode := f.Object.(*v1.Node)
	slice, isSlice := f.Object.(*resourcev1.ResourceSlice)
	switch {
	case name == "metadata.name":
		return f.GetName()
	case name == "metadata.namespace":
		return f.GetNamespace()
	case isPod && name == "status.phase":
		return string(pod.Status.Phase)
	case isPod && name == "spec.nodeName":
		return pod.Spec.NodeName
	case isPod && name == "spec.schedulerName":
		return pod.Spec.SchedulerName
	case isPod && name == "status.nominatedNodeName":
		return pod.Status.NominatedNodeName
	case isNode && name == "spec.unschedulable":
		return strconv.FormatBool(node.Spec.Unschedulable)
	case isSlice && name == "spec.nodeName":
		return ptr.Deref(slice.Spec.NodeName, "")
	case isSlice && name == "spec.driver":
		return slice.Spec.Driver
	}
	return ""
}
