package generate

import v1 "k8s.io/api/core/v1"

// bestEffort has half of a scenario's pods ask for nothing. A scheduler may place those on a
// path of its own, as Volcano's backfill does, and queues and groups otherwise give nearly
// every pod a request. A target with few scenarios to spend asks for it. It comes after the
// features whose requests it takes away.
var bestEffort = &feature{
	percent: 30,
	needs:   needsExtra("best-effort"),
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(2) {
			pod.Spec.InitContainers, pod.Spec.Containers, pod.Spec.Resources = nil, pod.Spec.Containers[:1], nil
			pod.Spec.Containers[0].Resources = v1.ResourceRequirements{Claims: pod.Spec.Containers[0].Resources.Claims}
		}
	},
}
