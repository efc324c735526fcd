package generate

import (
	"maps"
	"math/rand/v2"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Interference returns a few steps that change an object while the scheduler is held up,
// given the manifest that created it. They end the object, make it as easy to schedule
// with as the API allows, or change it at random.
func Interference(created *scenario.Manifest, random *rand.Rand) []scenario.Step {
	ref := created.Ref()
	var easing, others []scenario.Step
	switch object := created.Object.(type) {
	case *v1.Pod:
		easing, others = podChanges(ref, object)
	case *v1.Namespace:
		// It would take its pods along at once, which no real one does.
		return []scenario.Step{setTeam(ref.Name, []string{"x", "y"}[random.IntN(2)])}
	case *v1.Node:
		easing = []scenario.Step{{Update: &scenario.Update{Ref: ref, Unschedulable: ptr.To(false), Taints: &[]v1.Taint{}, Allocatable: cpuList("8")}}}
		others = []scenario.Step{
			{Update: &scenario.Update{Ref: ref, Unschedulable: ptr.To(true)}},
			{Update: &scenario.Update{Ref: ref, Allocatable: cpuList("500m")}},
			{Update: &scenario.Update{Ref: ref, Labels: map[string]*string{v1.LabelTopologyZone: nil}}},
		}
	}
	switch way := random.IntN(5); {
	case way < 2 && len(easing) > 0:
		return easing
	case way == 2 && len(others) > 0:
		changes := slices.Concat(easing, others)
		random.Shuffle(len(changes), func(i, j int) { changes[i], changes[j] = changes[j], changes[i] })
		return changes[:1+random.IntN(3)]
	}
	endings := []scenario.Step{{Delete: &scenario.Delete{Ref: ref}}, {Delete: &scenario.Delete{Ref: ref, Force: true}}, {Recreate: created}}
	return endings[random.IntN(len(endings)):][:1]
}

func podChanges(ref scenario.Ref, pod *v1.Pod) (easing, others []scenario.Step) {
	name := scenario.PodRef{Namespace: ref.Namespace, Name: ref.Name}
	easing = []scenario.Step{{Update: &scenario.Update{Ref: ref, Tolerations: []v1.Toleration{{Operator: v1.TolerationOpExists}}}}}
	others = []scenario.Step{{Bind: &scenario.Placement{PodRef: name, Node: "n0"}}, {Nominate: &scenario.Placement{PodRef: name, Node: "n0"}}}
	for _, key := range slices.Sorted(maps.Keys(pod.Labels)) {
		Set(&easing[0].Update.Labels, key, nil)
		others = append(others, scenario.Step{Update: &scenario.Update{Ref: ref, Labels: map[string]*string{key: nil}}})
	}
	if len(pod.Spec.Containers) > 0 && !pod.Spec.Containers[0].Resources.Requests.Cpu().IsZero() {
		easing = append(easing, scenario.Step{Resize: &scenario.Resize{PodRef: name, Requests: cpuList("1m")}})
		others = append(others, scenario.Step{Resize: &scenario.Resize{PodRef: name, Requests: cpuList("3")}})
	}
	if len(pod.Spec.SchedulingGates) > 0 {
		easing = append(easing, scenario.Step{Ungate: &name})
	}
	return easing, others
}

func cpuList(amount string) v1.ResourceList {
	return v1.ResourceList{v1.ResourceCPU: resource.MustParse(amount)}
}
