package binary

import (
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// answerTime is how long a program that answers every pod may sit idle before it is taken to hang.
// That is hundreds of times what it needs, and time in which it is busy comes on top.
const answerTime = 5 * time.Second

// answers reports whether the program is still at work, once a scenario has been recorded: a hung
// scheduler breaks no rule. It gets an empty node and a small pod, and any call but for an event or
// a lease will do.
func (l *play) answers() bool {
	const name = ownPrefix + "canary"
	room := v1.ResourceList{v1.ResourceCPU: resource.MustParse("1k"), v1.ResourceMemory: resource.MustParse("1Ti"), v1.ResourcePods: resource.MustParse("1k")}
	request := v1.ResourceList{v1.ResourceCPU: resource.MustParse("10m")}
	before := l.Cluster.Actions()
	for _, object := range []scenario.Object{
		&v1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: v1.NodeStatus{Capacity: room}},
		&v1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"applicationId": name}},
			Spec:       v1.PodSpec{Containers: []v1.Container{{Name: "c", Image: "app", Resources: v1.ResourceRequirements{Requests: request}}}},
		},
	} {
		l.apply(creation(object))
		defer l.remove(object)
		l.sleep(l.timing.Step)
	}
	patience := 3 * l.timing.Final
	if l.timing.AnswersAlways {
		patience = answerTime
	}
	answered := func() bool { return l.Cluster.Actions() > before }
	l.await(patience, patience*mostQuietTimes, answered)
	return answered()
}
