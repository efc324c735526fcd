package kube

import (
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
)

// mostPassed bounds the queue that is compared at each pop, which would otherwise cost the square of its length.
const mostPassed = 64

// observePops records whom each pop passes over, and has the scheduling goroutine hold in.turn from a pop
// to the next.
func (in *instance) observePops(recorder target.Recorder) {
	if thisRelease.pop == "" {
		return
	}
	field := reflect.ValueOf(in.Scheduler).Elem().FieldByName(thisRelease.pop)
	pop, holding, unseen := reflect.ValueOf(field.Interface()), false, 0
	field.Set(reflect.MakeFunc(field.Type(), func(arguments []reflect.Value) []reflect.Value {
		if holding {
			<-in.turn
		}
		var before []*v1.Pod
		if unseen--; unseen <= 0 {
			before = in.SchedulingQueue.PodsInActiveQ()
			unseen = len(before) - mostPassed
		}
		results := pop.Call(arguments)
		if info, _ := results[0].Interface().(*framework.QueuedPodInfo); info != nil && info.PodInfo != nil && len(before) > 1 && unseen <= 0 {
			after := in.SchedulingQueue.PodsInActiveQ()
			passed := slices.DeleteFunc(before, func(pod *v1.Pod) bool {
				return !slices.ContainsFunc(after, func(other *v1.Pod) bool { return other.UID == pod.UID })
			})
			recorder.Pop(history.Pop{At: recorder.Now(), Pod: info.Pod, Passed: passed})
		}
		in.turn <- struct{}{}
		holding = true
		return results
	}))
}
