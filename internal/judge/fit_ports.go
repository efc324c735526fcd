package judge

import (
	"slices"

	v1 "k8s.io/api/core/v1"
)

func hostPorts(pod *v1.Pod) []v1.ContainerPort {
	var ports []v1.ContainerPort
	add := func(container *v1.Container) {
		for _, port := range container.Ports {
			if port.HostPort > 0 {
				ports = append(ports, port)
			}
		}
	}
	for i := range pod.Spec.InitContainers {
		// Only a sidecar keeps running, and so keeps its ports.
		if isSidecar(&pod.Spec.InitContainers[i]) {
			add(&pod.Spec.InitContainers[i])
		}
	}
	for i := range pod.Spec.Containers {
		add(&pod.Spec.Containers[i])
	}
	return ports
}

func (v *View) portClash(s Site) *Objection {
	everywhere := func(port v1.ContainerPort) bool { return port.HostIP == "" || port.HostIP == "0.0.0.0" }
	for _, wanted := range hostPorts(v.Subject.First) {
		clashes := func(port v1.ContainerPort) bool {
			return port.HostPort == wanted.HostPort && port.Protocol == wanted.Protocol &&
				(port.HostIP == wanted.HostIP || everywhere(port) || everywhere(wanted))
		}
		for _, o := range s.Occupants {
			if v.hinders(o, mutual) && slices.ContainsFunc(hostPorts(o.pod.First), clashes) {
				return &Objection{"host port", "pod " + o.pod.String() + " has its host port"}
			}
		}
	}
	return nil
}
