package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/output/evidence"
)

// create writes the commands that make an object, and what a real server wants first.
func (s *script) create(m scenario.Manifest) (namespace, object string) {
	m = scenario.Manifest{Object: m.DeepCopyObject().(scenario.Object)}
	m.SetUID("")
	m.SetResourceVersion("")
	m.SetGeneration(0)
	m.SetCreationTimestamp(metav1.Time{})
	m.SetDeletionTimestamp(nil)
	m.SetDeletionGracePeriodSeconds(nil)
	ref := m.Ref()
	ref.APIVersion = m.Kind().GroupVersion().String()
	namespace, object = address(ref)
	if namespace != "default" {
		s.need("default", "Namespace", namespace)
	}
	switch o := m.Object.(type) {
	case *v1.Pod:
		s.need(namespace, "ServiceAccount", cmp.Or(o.Spec.ServiceAccountName, "default"))
		s.needClass(o)
		o.Spec.SchedulerName, o.Status = cmp.Or(o.Spec.SchedulerName, s.schedulerName), v1.PodStatus{}
		unmergeLabelKeys(o)
	case *unstructured.Unstructured:
		// An older server may not know the field, and none takes a status at creation.
		delete(o.Object, "status")
	case *v1.Namespace:
		// It may be one that every cluster has, and so stays at --clean.
		s.manifest("apply", m)
		return namespace, object
	case *schedulingv1.PriorityClass:
		if s.once["class "+o.Name] = true; strings.HasPrefix(o.Name, "system-") {
			return namespace, object
		}
	}
	s.manifest("create", m)
	if removal := "\t" + line("remove", namespace, object); !s.once[removal] {
		s.once[removal], s.made = true, append(s.made, removal)
	}
	return namespace, object
}

// need makes an object that a controller or an administrator would have made.
func (s *script) need(namespace, kind, name string) {
	// Plain text always encodes.
	object, _ := json.Marshal(metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}, ObjectMeta: metav1.ObjectMeta{Name: name}})
	if text := line("need", namespace, strings.ToLower(kind), name, string(object)); !s.once[text] {
		s.once[text] = true
		s.WriteString(text)
	}
}

// needClass makes a class for a pod whose priority has outlived its own.
func (s *script) needClass(pod *v1.Pod) {
	if pod.Spec.Priority == nil || *pod.Spec.Priority == 0 && pod.Spec.PriorityClassName == "" {
		return
	}
	pod.Spec.PriorityClassName = cmp.Or(pod.Spec.PriorityClassName, fmt.Sprint("priority-", *pod.Spec.Priority))
	if name := pod.Spec.PriorityClassName; !s.once["class "+name] {
		s.create(scenario.Manifest{Object: &schedulingv1.PriorityClass{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Value: *pod.Spec.Priority, PreemptionPolicy: pod.Spec.PreemptionPolicy,
		}})
	}
}

// manifest hands an object to kubectl. The shell expands nothing in a here-document whose
// mark is quoted, and the object cannot end it early, since each of its lines at the
// margin has a colon.
func (s *script) manifest(verb string, m scenario.Manifest) {
	text, err := scenariofile.MarshalManifest(m)
	s.err = errors.Join(s.err, err)
	s.WriteString(strings.TrimSpace(line("send", verb, cmp.Or(m.GetNamespace(), "default"))) + " <<'END'\n" + string(text) + "END\n")
}

func binding(c evidence.Change) *v1.Binding {
	return &v1.Binding{ObjectMeta: metav1.ObjectMeta{Namespace: c.Object.Namespace, Name: c.Object.Name}, Target: v1.ObjectReference{Name: c.Node}}
}

// priorities returns a function that gives a pod's priority, and 0 for anything else.
func priorities(start []scenario.Manifest) func(scenario.Manifest) int32 {
	classes := map[string]int32{}
	for _, m := range start {
		if class, ok := m.Object.(*schedulingv1.PriorityClass); ok {
			classes[class.Name] = class.Value
		}
	}
	return func(m scenario.Manifest) int32 {
		pod, ok := m.Object.(*v1.Pod)
		switch {
		case !ok:
			return 0
		case pod.Spec.Priority != nil:
			return *pod.Spec.Priority
		}
		return classes[pod.Spec.PriorityClassName]
	}
}

// unmergeLabelKeys takes out of a pod's selectors what a server has added for their label keys. The
// next server adds it again, and refuses a pod that has a key in both places.
func unmergeLabelKeys(pod *v1.Pod) {
	unmerge := func(selector *metav1.LabelSelector, keys ...string) {
		if selector != nil {
			selector.MatchExpressions = slices.DeleteFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool { return slices.Contains(keys, r.Key) })
		}
	}
	for _, constraint := range pod.Spec.TopologySpreadConstraints {
		unmerge(constraint.LabelSelector, constraint.MatchLabelKeys...)
	}
	for _, term := range cluster.AffinityTerms(pod) {
		unmerge(term.LabelSelector, slices.Concat(term.MatchLabelKeys, term.MismatchLabelKeys)...)
	}
}
