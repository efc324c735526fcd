package generate

import v1 "k8s.io/api/core/v1"

// bestEffort has half of a scenario's pods ask for nothing. A scheduler may place those on a
// path of its own, and queues and groups otherwise give nearly
// every pod a request. A target with few scenarios to spend asks for it. It comes after the
// features whose requests it takes away.
var bestEffort = &Feature{
	Percent:    30,
	Background: true,
	needs:      needsExtra("best-effort"),
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(2) {
			pod.Spec.InitContainers, pod.Spec.Containers, pod.Spec.Resources = nil, pod.Spec.Containers[:1], nil
			pod.Spec.Containers[0].Resources = v1.ResourceRequirements{Claims: pod.Spec.Containers[0].Resources.Claims}
		}
	},
}
