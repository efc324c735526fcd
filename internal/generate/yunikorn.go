package generate

import (
	"fmt"

	v1 "k8s.io/api/core/v1"
)

// Every release of YuniKorn reads these.
const (
	yunikornPrefix     = "yunikorn.apache.org/"
	yunikornAppLabel   = "applicationId"
	yunikornQueueLabel = "queue"
)

var yunikornFeatures = []*feature{yunikornBasics, yunikornQueues, yunikornGangs}

var speaksYuniKorn = needsExtra("yunikorn")

// yunikornBasics is in every scenario. A pod that names no application gets one by its namespace.
var yunikornBasics = &feature{
	percent: 100,
	needs:   speaksYuniKorn,
	pod: func(g *generator, pod *v1.Pod) {
		// An application lives in one namespace.
		if !g.oneIn(12) {
			set(&pod.Labels, yunikornAppLabel, pick(g, "a0", "a1", "a0", pod.Name)+pod.Namespace)
		}
	},
	moves: []move{failOwnCall("update pods/status", "get pods", "create pods", "update pods")},
}

// yunikornGangs has YuniKorn keep room with placeholder pods of its own making.
var yunikornGangs = &feature{
	percent: 20,
	needs:   speaksYuniKorn,
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(3) {
			return
		}
		cpu := pick(g, "1", "500m", "1", "2")
		request(&pod.Spec.Containers[0], v1.ResourceCPU, g.quantity(cpu))
		pod.Spec.Resources = nil
		set(&pod.Labels, yunikornAppLabel, "gang"+pod.Namespace)
		set(&pod.Annotations, yunikornPrefix+"task-group-name", "g0")
		set(&pod.Annotations, yunikornPrefix+"task-groups",
			fmt.Sprintf(`[{"name": "g0", "minMember": %d, "minResource": {"cpu": %q}}]`, pick(g, 2, 2, 1, 3), pick(g, cpu, cpu, "1")))
		set(&pod.Annotations, yunikornPrefix+"schedulingPolicyParameters",
			fmt.Sprintf("placeholderTimeoutInSeconds=%d gangSchedulingStyle=%s", pick(g, 1, 60), pick(g, "Soft", "Hard")))
	},
	moves: []move{morePods},
}
