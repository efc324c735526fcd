// Package nodeports keeps two pods from claiming one host port.
package nodeports

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// Plugin is a Filter plugin.
type Plugin struct{}

// Name implements framework.Plugin.
func (Plugin) Name() string { return "NodePorts" }

// Filter implements framework.FilterPlugin.
func (Plugin) Filter(cycle *framework.Cycle, node *framework.NodeInfo) framework.Status {
	if wanted := hostPorts(cycle.Pod.Pod); len(wanted) > 0 && slices.ContainsFunc(node.Pods, holdsAny(wanted)) {
		return framework.Refuse("host port in use")
	}
	return framework.Status{}
}

// Hint implements framework.HintPlugin.
func (Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	return event.Is(framework.NodeAdded) || event.Is(framework.RoomFreed) && event.AnyPod(holdsAny(hostPorts(pod.Pod)))
}

const anyAddress = "0.0.0.0"

type hostPort struct {
	address  string
	protocol v1.Protocol
	port     int32
}

func (p hostPort) clashes(other hostPort) bool {
	return p.port == other.port && p.protocol == other.protocol &&
		(p.address == other.address || p.address == anyAddress || other.address == anyAddress)
}

func holdsAny(wanted []hostPort) func(*framework.PodInfo) bool {
	return func(pod *framework.PodInfo) bool {
		return slices.ContainsFunc(hostPorts(pod.Pod), func(held hostPort) bool { return slices.ContainsFunc(wanted, held.clashes) })
	}
}

func hostPorts(pod *v1.Pod) []hostPort {
	var ports []hostPort
	add := func(container *v1.Container) {
		for _, p := range container.Ports {
			if p.HostPort > 0 {
				ports = append(ports, hostPort{cmp.Or(p.HostIP, anyAddress), cmp.Or(p.Protocol, v1.ProtocolTCP), p.HostPort})
			}
		}
	}
	for i := range pod.Spec.InitContainers {
		if container := &pod.Spec.InitContainers[i]; resources.IsSidecar(container) {
			add(container)
		}
	}
	for i := range pod.Spec.Containers {
		add(&pod.Spec.Containers[i])
	}
	return ports
}
