package kube

import (
	"context"
	"reflect"
	"slices"

	"github.com/go-logr/logr"
	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/backend/cache"
	"k8s.io/kubernetes/pkg/scheduler/backend/queue"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/target"
)

// This file reads by reflection what has another shape in each release. Where a later one has a shape that
// is not foreseen, the rules go without.

// insides says what can be read of a release.
type insides struct {
	entries, snapshot bool
	// pop is the field of the function that takes from the queue, or "".
	pop string
}

const snapshotField = "nodeInfoSnapshot"

var thisRelease = insidesOf(reflect.TypeFor[scheduler.Scheduler](), reflect.TypeFor[queue.SchedulingQueue]())

func insidesOf(scheduler, queue reflect.Type) (found insides) {
	if get, ok := queue.MethodByName("GetPod"); ok && get.Type.NumOut() > 0 && get.Type.Out(0) == reflect.TypeFor[*framework.QueuedPodInfo]() {
		_, complete := argumentsFor(get.Type, keyOf(&v1.Pod{})...)
		found.entries = complete && (queue.Implements(reflect.TypeFor[plainNominator]()) || queue.Implements(reflect.TypeFor[loggingNominator]()))
	}
	for _, name := range []string{"NextPod", "NextEntity"} {
		if field, ok := scheduler.FieldByName(name); ok && field.Type.Kind() == reflect.Func && field.Type.NumOut() > 0 {
			found.pop = name
		}
	}
	field, _ := scheduler.FieldByName(snapshotField)
	found.snapshot = field.Type == reflect.TypeFor[*cache.Snapshot]()
	return found
}

func (i insides) warnings() (warnings []string) {
	lacks := func(has bool, what, rules string) {
		if !has {
			warnings = append(warnings, "targets/kube cannot read "+what+" in this release, so "+rules+" not checked: update schedshake")
		}
	}
	lacks(i.entries, "the queue's entries", "the rules about the state at rest are")
	lacks(i.pop != "", "what is taken from the queue", "queue-order and the rules that compare answers are")
	lacks(i.snapshot, "the snapshot", "the rules that compare answers are")
	return warnings
}

// limit hides what the instance cannot do in this release.
func (i insides) limit(in *instance) target.Instance {
	switch {
	case !i.entries:
		return struct{ target.Instance }{in}
	case i.pop == "" || !i.snapshot:
		return struct {
			target.Instance
			target.Inspector
			target.Retrier
		}{in, in, in}
	}
	return in
}

// argumentsFor gives each parameter of a function the first unused value that suits it, or a context or a
// logger. One that nothing suits gets its zero, and complete is then false.
func argumentsFor(function reflect.Type, values ...reflect.Value) (arguments []reflect.Value, complete bool) {
	values, complete = append(slices.Clone(values), reflect.ValueOf(context.Background()), reflect.ValueOf(logr.Discard())), true
	for i := range function.NumIn() {
		kind := function.In(i)
		j := slices.IndexFunc(values, func(value reflect.Value) bool {
			return value.IsValid() && (value.Type().AssignableTo(kind) || value.Kind() == reflect.String && kind.Kind() == reflect.String)
		})
		if j < 0 {
			arguments, complete = append(arguments, reflect.Zero(kind)), false
			continue
		}
		arguments, values[j] = append(arguments, values[j].Convert(kind)), reflect.Value{}
	}
	return arguments, complete
}

func keyOf(pod *v1.Pod) []reflect.Value {
	group := groupOf(pod)
	if resizing(pod) {
		// It is queued alone.
		group = groupOf(&v1.Pod{})
	}
	return []reflect.Value{reflect.ValueOf(pod.Name), reflect.ValueOf(pod.Namespace), group}
}

// queuedInfo returns the queue's entry for a pod, or nil.
func queuedInfo(q queue.SchedulingQueue, pod *v1.Pod) *framework.QueuedPodInfo {
	get := reflect.ValueOf(q).MethodByName("GetPod")
	arguments, _ := argumentsFor(get.Type(), keyOf(pod)...) // insidesOf has tried it.
	return get.Call(arguments)[0].Interface().(*framework.QueuedPodInfo)
}

// gateOfGroup returns the plugin that gates a member's whole group, if the queue has such entries.
func gateOfGroup(q queue.SchedulingQueue, member *v1.Pod) string {
	get := reflect.ValueOf(q).MethodByName("GetPodGroup")
	if !get.IsValid() {
		return ""
	}
	name, kind := rootOfGroup(q, member.Namespace, groupOf(member).Elem().FieldByName("PodGroupName").Elem().String())
	arguments, complete := argumentsFor(get.Type(), reflect.ValueOf(name), reflect.ValueOf(member.Namespace), reflect.ValueOf(kind))
	if !complete {
		return ""
	}
	entry := get.Call(arguments)[0]
	if info, ok := entry.Interface().(interface{ GetGatingPlugin() string }); ok && !entry.IsZero() {
		return info.GetGatingPlugin()
	}
	return ""
}

// rootOfGroup returns the composite group under which the queue holds a group, or else the group itself.
func rootOfGroup(q queue.SchedulingQueue, namespace, name string) (root, kind string) {
	field := func(of reflect.Value, path ...string) reflect.Value {
		for _, name := range path {
			if of = reflect.Indirect(of); of.Kind() != reflect.Struct {
				return reflect.Value{}
			}
			of = of.FieldByName(name)
		}
		return reflect.Indirect(of)
	}
	parentIn := func(table string) string {
		groups := field(reflect.ValueOf(q), "workloadForest", table)
		if groups.Kind() != reflect.Map {
			return ""
		}
		for _, group := range groups.Seq2() {
			parent := field(group, "Spec", "ParentCompositePodGroupName")
			if parent.Kind() == reflect.String && field(group, "Name").String() == root && field(group, "Namespace").String() == namespace {
				return parent.String()
			}
		}
		return ""
	}
	// Parents may form a cycle.
	const deepest = 16
	root, kind = name, "podgroup"
	for parent, depth := parentIn("podGroups"), 0; parent != "" && depth < deepest; parent, depth = parentIn("compositePodGroups"), depth+1 {
		root, kind = parent, "compositepodgroup"
	}
	return root, kind
}

type (
	plainNominator interface {
		NominatedPodsForNode(string) []fwk.PodInfo
	}
	loggingNominator interface {
		NominatedPodsForNode(logr.Logger, string) []fwk.PodInfo
	}
)

func nomineesOn(nominator fwk.PodNominator, node string) []fwk.PodInfo {
	switch nominator := any(nominator).(type) {
	case plainNominator:
		return nominator.NominatedPodsForNode(node)
	case loggingNominator:
		return nominator.NominatedPodsForNode(logr.Discard(), node)
	}
	return nil
}

// groupOf returns the pod's pointer to its group, or the zero Value before 1.36.
func groupOf(pod *v1.Pod) reflect.Value {
	return reflect.ValueOf(&pod.Spec).Elem().FieldByName("SchedulingGroup")
}

func inGroup(pod *v1.Pod) bool {
	group := groupOf(pod)
	return group.IsValid() && !group.IsNil()
}
