package generate

import (
	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// owners are services and controllers. By default a scheduler spreads the pods that one selects. No
// controller is played, so they make no pod.
var owners = &Feature{
	Percent: 4,
	needs:   needsExtra("owners"),
	Setup:   []func(*Generator) scenario.Step{making((*Generator).owner), making((*Generator).owner)},
	Pod: func(g *Generator, pod *v1.Pod) {
		kind := Pick(g, [2]string{"apps/v1", "ReplicaSet"}, [2]string{"apps/v1", "StatefulSet"}, [2]string{"v1", "ReplicationController"})
		if !g.OneIn(4) {
			pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: kind[0], Kind: kind[1], Name: ownerName, UID: ownerName, Controller: ptr.To(true)}}
		}
	},
	Moves: []Move{keep(8, (*Generator).owner, "metadata.labels"), relabelPod},
}

const ownerName = "web"

func (g *Generator) owner() scenario.Object {
	labels := map[string]string{appLabel: Pick(g, "a", "a", "b")}
	meta, selector := metav1.ObjectMeta{Name: ownerName, Labels: labels}, &metav1.LabelSelector{MatchLabels: labels}
	template := v1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: v1.PodSpec{Containers: []v1.Container{{Name: "c", Image: "app"}}}}
	return Pick[scenario.Object](g,
		&v1.Service{ObjectMeta: meta, Spec: v1.ServiceSpec{Selector: labels, ClusterIP: v1.ClusterIPNone}},
		&appsv1.ReplicaSet{ObjectMeta: meta, Spec: appsv1.ReplicaSetSpec{Selector: selector, Template: template}},
		&appsv1.StatefulSet{ObjectMeta: meta, Spec: appsv1.StatefulSetSpec{Selector: selector, Template: template}},
		&v1.ReplicationController{ObjectMeta: meta, Spec: v1.ReplicationControllerSpec{Selector: labels, Template: &template}},
	)
}
