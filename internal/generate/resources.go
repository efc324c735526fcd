package generate

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

const widget v1.ResourceName = "example.com/widget"

// requests are large beside a node, so that two or three pods fill it.
var requests = &feature{
	percent: 70,
	pod: func(g *generator, pod *v1.Pod) {
		if !g.oneIn(8) {
			request(&pod.Spec.Containers[0], v1.ResourceCPU, g.cpu())
		}
		if g.oneIn(5) {
			request(&pod.Spec.Containers[0], v1.ResourceMemory, g.quantity("3Gi", "1Gi", "2Gi"))
		}
	},
	moves: []move{
		{weight: 3, when: hasPods, do: func(g *generator) scenario.Step {
			return scenario.Step{Resize: &scenario.Resize{PodRef: g.somePod(), Requests: v1.ResourceList{v1.ResourceCPU: g.cpu()}}}
		}},
		{weight: 3, when: hasNodes, do: func(g *generator) scenario.Step {
			return g.updateNode(scenario.Update{Allocatable: v1.ResourceList{v1.ResourceCPU: g.quantity("4", "1", "2", "3")}})
		}},
	},
}

func (g *generator) cpu() resource.Quantity {
	return g.quantity("1", "2", "1", "500m", "1500m", "1", "2", "3")
}

func request(container *v1.Container, name v1.ResourceName, amount resource.Quantity) {
	set(&container.Resources.Requests, name, amount)
	// The API wants a limit for all but the native resources.
	if name != v1.ResourceCPU && name != v1.ResourceMemory && name != v1.ResourceEphemeralStorage {
		set(&container.Resources.Limits, name, amount)
	}
}

// extremes are the amounts at the edges of arithmetic.
var extremes = &feature{
	percent: 6,
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(2) {
			request(&pod.Spec.Containers[0], pick(g, v1.ResourceCPU, v1.ResourceMemory, v1.ResourceEphemeralStorage), g.extreme())
		}
	},
	node: func(g *generator, node *v1.Node) {
		if g.oneIn(3) {
			node.Status.Capacity[pick(g, v1.ResourceCPU, v1.ResourceMemory, v1.ResourceEphemeralStorage)] = g.extreme()
		}
	},
}

func (g *generator) extreme() resource.Quantity {
	return g.quantity("0", "1", "1Ti", "5P", "1E", "5E", "7Ei", "9223372036854775807", "10E")
}

// containers gives pods the other parts that add up to their request.
var containers = &feature{
	percent: 15,
	pod: func(g *generator, pod *v1.Pod) {
		for _, name := range []string{"i0", "i1"}[:pick(g, 0, 1, 1, 2)] {
			container := v1.Container{Name: name, Image: "app"}
			request(&container, v1.ResourceCPU, g.cpu())
			if g.oneIn(2) {
				container.RestartPolicy = ptr.To(v1.ContainerRestartPolicyAlways)
			}
			pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
		}
		switch g.Intn(6) {
		case 3:
			pod.Spec.Containers = append(pod.Spec.Containers, v1.Container{Name: "c1", Image: "app",
				Resources: v1.ResourceRequirements{Limits: v1.ResourceList{v1.ResourceCPU: g.cpu()}}})
		case 4, 5:
			request(&pod.Spec.Containers[0], widget, g.quantity("1", "2"))
		case 2:
			if len(pod.Spec.InitContainers) == 0 {
				delete(pod.Spec.Containers[0].Resources.Requests, v1.ResourceCPU)
				pod.Spec.Resources = &v1.ResourceRequirements{Requests: v1.ResourceList{v1.ResourceCPU: g.cpu()}}
			}
		}
	},
	node: func(g *generator, node *v1.Node) {
		if !g.oneIn(3) {
			node.Status.Capacity[widget] = g.quantity("2", "1", "0")
		}
	},
	moves: []move{{weight: 2, when: hasNodes, do: func(g *generator) scenario.Step {
		return g.updateNode(scenario.Update{Allocatable: v1.ResourceList{widget: g.quantity("2", "0", "4")}})
	}}},
}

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

var podLimits = &feature{
	percent: 12,
	node: func(g *generator, node *v1.Node) {
		node.Status.Capacity[v1.ResourcePods] = g.quantity("1", "2", "1", "0")
	},
	moves: []move{{weight: 2, when: hasNodes, do: func(g *generator) scenario.Step {
		return g.updateNode(scenario.Update{Allocatable: v1.ResourceList{v1.ResourcePods: g.quantity("2", "1", "3")}})
	}}},
}

// askForRoom gives most pods a request, since one that asks for nothing meets no limit.
func (g *generator) askForRoom(pod *v1.Pod) {
	if container := &pod.Spec.Containers[0]; container.Resources.Requests == nil && pod.Spec.Resources == nil && !g.oneIn(6) {
		request(container, v1.ResourceCPU, g.cpu())
	}
}
