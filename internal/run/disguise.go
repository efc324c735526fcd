package run

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
)

const (
	// disguisePrefix keeps a name's end, where a plugin may find an ordinal.
	disguisePrefix = "x-"
	unrelatedName  = "unrelated"
	// maxRenamed bounds the passes over all objects.
	maxRenamed = 12
)

// disguise is a change of names that should matter to no scheduler.
type disguise struct{ *strings.Replacer }

// disguised returns the objects with other names for nodes and bound pods, and with an unrelated node and
// pod. A name stays if anything may refer to it in a way that would not follow: as part of a longer text,
// or from the scheduler's configuration.
func disguised(objects []scenario.Object, witnesses []*v1.Pod, config string) ([]scenario.Object, disguise) {
	var all strings.Builder
	encoder := json.NewEncoder(&all)
	_, _ = encoder.Encode(objects), encoder.Encode(witnesses) // The API's types always encode.
	var pairs []string
	for _, object := range objects {
		pod, isPod := object.(*v1.Pod)
		if _, isNode := object.(*v1.Node); !isNode && (!isPod || pod.Spec.NodeName == "") || len(pairs) == 2*maxRenamed {
			continue
		}
		name := object.GetName()
		whole := strings.Count(all.String(), `"`+name+`"`)
		inWitnesses := strings.Count(all.String(), `"`+name+witnessSuffix)
		if strings.Count(all.String(), name) == whole+inWitnesses && (!isPod || whole == 1) && !strings.Contains(config, name) && !strings.Contains(all.String(), `"`+name+`":`) {
			pairs = append(pairs, `"`+name+`"`, `"`+disguisePrefix+name+`"`)
		}
	}
	d := disguise{strings.NewReplacer(pairs...)}
	renamed := unrelatedObjects()
	for _, object := range objects {
		renamed = append(renamed, rename(d, object))
	}
	return renamed, d
}

func rename[T scenario.Object](d disguise, object T) T {
	text, _ := json.Marshal(object) // The API's types always encode.
	changed := d.Replace(string(text))
	if len(changed) == len(text) {
		return object
	}
	next := reflect.New(reflect.TypeOf(object).Elem()).Interface().(T)
	_ = json.Unmarshal([]byte(changed), next) // Only names have changed.
	return next
}

// unrelatedObjects are a node that has no room and is in no topology, and a pod that waits for another scheduler.
func unrelatedObjects() []scenario.Object {
	meta := metav1.ObjectMeta{Name: unrelatedName, UID: unrelatedName, ResourceVersion: "1"}
	pod := &v1.Pod{ObjectMeta: meta, Spec: v1.PodSpec{SchedulerName: unrelatedName, Containers: []v1.Container{{Name: "c", Image: unrelatedName}}}}
	pod.Namespace, pod.Status.Phase = unrelatedName, v1.PodPending
	return []scenario.Object{&v1.Namespace{ObjectMeta: meta}, &v1.Node{ObjectMeta: meta, Spec: v1.NodeSpec{Unschedulable: true}}, pod}
}

// undo gives verdicts the names that the nodes have in the first answer.
func (d disguise) undo(verdicts, first []history.Verdict) (plain []history.Verdict) {
	for _, original := range first {
		name := strings.Trim(d.Replace(`"`+original.Node+`"`), `"`)
		if i := slices.IndexFunc(verdicts, func(v history.Verdict) bool { return v.Node == name }); i >= 0 {
			plain = append(plain, history.Verdict{Node: original.Node, Plugin: verdicts[i].Plugin, Reason: verdicts[i].Reason})
		}
	}
	return plain
}
