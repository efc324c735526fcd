package generate

import (
	v1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

const Widget v1.ResourceName = "example.com/widget"

// requests are large beside a node, so that two or three pods fill it.
var requests = &Feature{
	Percent: 70,
	Pod: func(g *Generator, pod *v1.Pod) {
		if !g.OneIn(8) {
			Request(&pod.Spec.Containers[0], v1.ResourceCPU, g.cpu())
		}
		if g.OneIn(5) {
			Request(&pod.Spec.Containers[0], v1.ResourceMemory, g.Quantity("3Gi", "1Gi", "2Gi"))
		}
	},
	Moves: []Move{
		{Weight: 3, When: HasPods, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Resize: &scenario.Resize{PodRef: g.somePod(), Requests: g.cpuOrMemory(g.cpu())}}
		}},
		{Weight: 3, When: hasNodes, Do: func(g *Generator) scenario.Step {
			return g.updateNode(scenario.Update{Allocatable: g.cpuOrMemory(g.Quantity("4", "1", "2", "3"))})
		}},
	},
}

func (g *Generator) cpuOrMemory(cpu resource.Quantity) v1.ResourceList {
	if g.OneIn(4) {
		return v1.ResourceList{v1.ResourceMemory: g.Quantity("1Gi", "3Gi", "6Gi")}
	}
	return v1.ResourceList{v1.ResourceCPU: cpu}
}

func (g *Generator) cpu() resource.Quantity {
	return g.Quantity("1", "2", "1", "500m", "1500m", "1", "2", "3")
}

func Request(container *v1.Container, name v1.ResourceName, amount resource.Quantity) {
	Set(&container.Resources.Requests, name, amount)
	// The API wants a limit for all but the native resources.
	if _, limited := container.Resources.Limits[name]; limited || name != v1.ResourceCPU && name != v1.ResourceMemory && name != v1.ResourceEphemeralStorage {
		Set(&container.Resources.Limits, name, amount)
	}
}

// Extremes are the amounts at the edges of arithmetic.
var Extremes = &Feature{
	Percent: 6,
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(2) {
			Request(&pod.Spec.Containers[0], Pick(g, v1.ResourceCPU, v1.ResourceMemory, v1.ResourceEphemeralStorage), g.extreme())
		}
	},
	Node: func(g *Generator, node *v1.Node) {
		if g.OneIn(3) {
			node.Status.Capacity[Pick(g, v1.ResourceCPU, v1.ResourceMemory, v1.ResourceEphemeralStorage)] = g.extreme()
		}
	},
}

func (g *Generator) extreme() resource.Quantity {
	return g.Quantity("0", "1", "1Ti", "5P", "1E", "5E", "7Ei", "9223372036854775807", "10E")
}

// containers gives pods the other parts that add up to their request.
var containers = &Feature{
	Percent: 15,
	Pod: func(g *Generator, pod *v1.Pod) {
		for _, name := range []string{"i0", "i1"}[:Pick(g, 0, 1, 1, 2)] {
			container := v1.Container{Name: name, Image: "app"}
			Request(&container, v1.ResourceCPU, g.cpu())
			if g.OneIn(2) {
				container.RestartPolicy = ptr.To(v1.ContainerRestartPolicyAlways)
			}
			pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
		}
		switch g.Intn(7) {
		case 6:
			Request(&pod.Spec.Containers[0], v1.ResourceEphemeralStorage, g.Quantity("1Gi", "2Gi"))
		case 3:
			pod.Spec.Containers = append(pod.Spec.Containers, v1.Container{Name: "c1", Image: "app",
				Resources: v1.ResourceRequirements{Limits: v1.ResourceList{v1.ResourceCPU: g.cpu()}}})
		case 4, 5:
			Request(&pod.Spec.Containers[0], Widget, g.Quantity("1", "2"))
		case 2:
			if len(pod.Spec.InitContainers) == 0 {
				delete(pod.Spec.Containers[0].Resources.Requests, v1.ResourceCPU)
				pod.Spec.Resources = &v1.ResourceRequirements{Requests: v1.ResourceList{v1.ResourceCPU: g.cpu()}}
			}
		}
	},
	Node: func(g *Generator, node *v1.Node) {
		if !g.OneIn(3) {
			node.Status.Capacity[Widget], node.Status.Capacity[v1.ResourceEphemeralStorage] = g.Quantity("2", "1", "0"), g.Quantity("2Gi")
		}
	},
	Moves: []Move{{Weight: 2, When: hasNodes, Do: func(g *Generator) scenario.Step {
		return g.updateNode(scenario.Update{Allocatable: Pick(g,
			v1.ResourceList{Widget: g.Quantity("2", "0", "4")}, v1.ResourceList{v1.ResourceEphemeralStorage: g.Quantity("4Gi", "1Gi")})})
	}}},
}

// overheads come from a runtime class. Admission refuses a pod whose own differs.
var overheads = &Feature{
	Percent: 3,
	needs:   needsExtra("overheads"),
	Setup: []func(*Generator) scenario.Step{func(*Generator) scenario.Step {
		return Create(&nodev1.RuntimeClass{ObjectMeta: metav1.ObjectMeta{Name: "sandbox"}, Handler: "sandbox", Overhead: &nodev1.Overhead{PodFixed: cpuList("500m")}})
	}},
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.AskForRoom(pod); g.OneIn(2) {
			pod.Spec.RuntimeClassName, pod.Spec.Overhead = ptr.To("sandbox"), cpuList("500m")
		}
	},
}

// guaranteed pods have limits that equal their requests. Only those get processors and memory of their own,
// so plugins treat them apart. It comes after the features that ask for room.
var guaranteed = &Feature{Percent: 15, Background: true, Pod: func(g *Generator, pod *v1.Pod) {
	if pod.Spec.Resources != nil || g.OneIn(4) {
		return
	}
	for _, list := range [][]v1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range list {
			for name, least := range map[v1.ResourceName]string{v1.ResourceCPU: "1", v1.ResourceMemory: "256Mi"} {
				resources, amount := &list[i].Resources, resource.MustParse(least)
				if asked := resources.Requests[name]; !asked.IsZero() {
					amount = asked
				}
				Set(&resources.Requests, name, amount)
				Set(&resources.Limits, name, amount)
			}
		}
	}
}}

// coverContainers raises a pod's own requests to those of its containers, which any later
// feature may have added to. The API refuses less.
func coverContainers(pod *v1.Pod) {
	if pod.Spec.Resources == nil {
		return
	}
	for name, sum := range resourcehelper.AggregateContainerRequests(pod, resourcehelper.PodResourcesOptions{}) {
		if own, set := pod.Spec.Resources.Requests[name]; set && own.Cmp(sum) < 0 {
			pod.Spec.Resources.Requests[name] = sum
		}
	}
}

var podLimits = &Feature{
	Percent: 12,
	Node: func(g *Generator, node *v1.Node) {
		node.Status.Capacity[v1.ResourcePods] = g.Quantity("1", "2", "1", "0")
	},
	Moves: []Move{{Weight: 2, When: hasNodes, Do: func(g *Generator) scenario.Step {
		return g.updateNode(scenario.Update{Allocatable: v1.ResourceList{v1.ResourcePods: g.Quantity("2", "1", "3")}})
	}}},
}

// AskForRoom gives most pods a request, since one that asks for nothing meets no limit.
func (g *Generator) AskForRoom(pod *v1.Pod) {
	if container := &pod.Spec.Containers[0]; container.Resources.Requests == nil && pod.Spec.Resources == nil && !g.OneIn(6) {
		Request(container, v1.ResourceCPU, g.cpu())
	}
}
