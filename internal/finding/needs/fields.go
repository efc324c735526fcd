package needs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Fields are changed as JSON, so that no kind and no release needs code of its own.

type object = map[string]any

// visitor may change one field of a JSON object, and reports whether it did.
type visitor func(key string, holder object) bool

func asJSON(value any) (root any) {
	data, _ := json.Marshal(value) // It has come from JSON, or goes into a file.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&root)
	return root
}

func walk(value any, visit visitor) (changed bool) {
	switch value := value.(type) {
	case object:
		for key := range value {
			changed = visit(key, value) || walk(value[key], visit) || changed
		}
	case []any:
		for _, item := range value {
			changed = walk(item, visit) || changed
		}
	}
	return changed
}

// edit puts a changed copy in place of a step or a manifest.
func edit[T scenario.Step | scenario.Manifest](value *T, visit visitor) bool {
	root := asJSON(value)
	if !walk(root, visit) {
		return false
	}
	var next T
	data, err := json.Marshal(root)
	if err != nil || json.Unmarshal(data, &next) != nil {
		return false
	}
	*value = next
	return true
}

// editKind visits each object of a kind, and each step on one. No kind stands for all.
func editKind(s *scenario.Scenario, kind string, visit visitor) (found bool) {
	for i, m := range s.Start {
		found = (kind == "" || m.Kind().Kind == kind) && edit(&s.Start[i], visit) || found
	}
	for i, step := range s.Steps {
		subject, ok := step.Subject()
		found = ok && (kind == "" || subject.Kind == kind) && edit(&s.Steps[i], visit) || found
	}
	return found
}

func removeField(s *scenario.Scenario, kind, field string) bool {
	return editKind(s, kind, func(key string, holder object) bool {
		// An empty selector is a need of its own.
		if inner, isObject := holder[key].(object); key != field || isObject && len(inner) == 0 {
			return false
		}
		delete(holder, key)
		return true
	})
}

// everyday holds the fields that nearly every finding needs, or that another need stands for.
var everyday = []string{"affinity", "containers", "image", "name", "priority", "priorityClassName", "resources"}

func fieldsAndKinds(s scenario.Scenario) (names []string) {
	manifests := slices.Clone(s.Start)
	for _, step := range s.Steps {
		if m := cmp.Or(step.Create, step.Recreate); m != nil {
			manifests = append(manifests, *m)
		}
	}
	for _, m := range manifests {
		kind := m.Kind().Kind
		if kind != "Pod" && kind != "Node" {
			if kind != "PriorityClass" && kind != "Namespace" {
				names = append(names, kind)
			}
			continue
		}
		root, _ := asJSON(m).(object)
		spec, _ := root["spec"].(object)
		containers, _ := spec["containers"].([]any)
		for _, part := range append(containers, spec, spec["affinity"]) {
			fields, _ := part.(object)
			for field := range maps.Keys(fields) {
				if !slices.Contains(everyday, field) {
					names = append(names, kind+"."+field)
				}
			}
		}
		names = append(names, kind+".annotations", kind+".finalizers")
	}
	return names
}

// An amount is huge where a sum of a few, in the unit that schedulers count it in, no longer fits
// a float64's digits. That unit is a byte, or else a thousandth.
const hugeBytes, hugeCount = 1 << 50, 1 << 40

var inBytes = regexp.MustCompile(`memory|storage|^hugepages-`)

// lowerAmounts leaves each huge amount larger than any ordinary one.
func lowerAmounts(s *scenario.Scenario) bool {
	return editKind(s, "", func(key string, holder object) bool {
		limit, lower := int64(hugeCount), any("1M")
		if inBytes.MatchString(key) {
			limit, lower = hugeBytes, "100Ti"
		}
		text, _ := holder[key].(string)
		if number, ok := holder[key].(json.Number); ok {
			text, lower = number.String(), 1000
		}
		amount, err := resource.ParseQuantity(text)
		if err != nil || amount.CmpInt64(limit) <= 0 {
			return false
		}
		holder[key] = lower
		return true
	})
}

// unusedLabel is on no object but those that labelPods gives it to, and no selector asks for it.
const unusedLabel = "schedshake.io/unused"

// fillSelectors makes each selector of all pods say so in words.
func fillSelectors(s *scenario.Scenario) bool {
	return editKind(s, "", func(key string, holder object) bool {
		selector, ok := holder[key].(object)
		if !ok || len(selector) > 0 || key != "selector" && key != "labelSelector" {
			return false
		}
		selector["matchExpressions"] = []metav1.LabelSelectorRequirement{{Key: unusedLabel + "-too", Operator: metav1.LabelSelectorOpDoesNotExist}}
		return true
	})
}

// editObjects calls change with a copy of each object that the scenario starts with or creates, and keeps
// the copy if it returns true.
func editObjects[T scenario.Object](s *scenario.Scenario, change func(object T, atStart bool) bool) (found bool) {
	changed := func(m *scenario.Manifest, atStart bool) *scenario.Manifest {
		if m == nil {
			return nil
		}
		if old, ok := m.Object.(T); ok {
			if next := old.DeepCopyObject().(T); change(next, atStart) {
				found = true
				return &scenario.Manifest{Object: next}
			}
		}
		return m
	}
	for i := range s.Start {
		s.Start[i] = *changed(&s.Start[i], true)
	}
	for i, step := range s.Steps {
		s.Steps[i].Create, s.Steps[i].Recreate = changed(step.Create, false), changed(step.Recreate, false)
	}
	return found
}

func labelPods(s *scenario.Scenario) bool {
	// A step may take a pod's last label away.
	bare := slices.ContainsFunc(s.Steps, func(step scenario.Step) bool {
		return step.Update != nil && step.Update.Kind == "Pod" && slices.Contains(slices.Collect(maps.Values(step.Update.Labels)), nil)
	})
	return editObjects(s, func(pod *v1.Pod, _ bool) bool {
		wanted := bare || len(pod.Labels) == 0
		metav1.SetMetaDataLabel(&pod.ObjectMeta, unusedLabel, "")
		return wanted
	})
}

// forbidPreemption keeps every priority. A new pod takes its policy from its class, or from the default one.
func forbidPreemption(s *scenario.Scenario) bool {
	never, hasDefault := ptr.To(v1.PreemptNever), false
	found := editObjects(s, func(class *schedulingv1.PriorityClass, _ bool) bool {
		hasDefault = hasDefault || class.GlobalDefault
		old := ptr.Deref(class.PreemptionPolicy, "")
		class.PreemptionPolicy = never
		return old != v1.PreemptNever
	})
	editObjects(s, func(pod *v1.Pod, atStart bool) bool {
		if pod.Spec.PreemptionPolicy = nil; atStart {
			pod.Spec.PreemptionPolicy = never
		}
		return true
	})
	if !hasDefault {
		class := &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: "never-preempts"}, GlobalDefault: true, PreemptionPolicy: never}
		s.Start = append(s.Start, scenario.Manifest{Object: class})
	}
	return found || !hasDefault
}

func dropGracePeriods(s *scenario.Scenario) bool {
	return editObjects(s, func(pod *v1.Pod, _ bool) bool {
		had := ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, 1) > 0
		pod.Spec.TerminationGracePeriodSeconds = ptr.To[int64](0)
		return had
	})
}

func keepOneTerm(s *scenario.Scenario) bool {
	return editKind(s, "Pod", func(key string, holder object) bool {
		terms, _ := holder[key].([]any)
		if key != "requiredDuringSchedulingIgnoredDuringExecution" || len(terms) < 2 {
			return false
		}
		holder[key] = terms[:1]
		return true
	})
}
