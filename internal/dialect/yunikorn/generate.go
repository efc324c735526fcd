package yunikorn

import (
	"fmt"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/internal/generate"
)

// Every release of YuniKorn reads these.
const (
	prefix     = "yunikorn.apache.org/"
	appLabel   = "applicationId"
	queueLabel = "queue"
)

// Additions implements generate.Dialect.
func (Dialect) Additions() generate.Additions {
	return generate.Additions{
		Features: []*generate.Feature{basics, queueFeature, gangFeature},
		Watched: func(g *generate.Generator) string {
			if g.Has(queueFeature) && !g.OneIn(3) {
				return "configmaps"
			}
			return ""
		},
	}
}

func stateOf(g *generate.Generator) *state { return generate.StateOf[state](g) }

// basics is in every scenario. A pod that names no application gets one by its namespace.
var basics = &generate.Feature{
	Percent:    100,
	Background: true,
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		// An application lives in one namespace.
		if !g.OneIn(12) {
			generate.Set(&pod.Labels, appLabel, generate.Pick(g, "a0", "a1", "a0", pod.Name)+pod.Namespace)
		}
	},
	Moves: []generate.Move{generate.FailOwnCall("update pods/status", "get pods", "create pods", "update pods")},
}

// gangFeature has YuniKorn keep room with placeholder pods of its own making.
var gangFeature = &generate.Feature{
	Percent: 20,
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		if g.OneIn(3) {
			return
		}
		cpu := generate.Pick(g, "1", "500m", "1", "2")
		generate.Request(&pod.Spec.Containers[0], v1.ResourceCPU, g.Quantity(cpu))
		pod.Spec.Resources = nil
		generate.Set(&pod.Labels, appLabel, "gang"+pod.Namespace)
		generate.Set(&pod.Annotations, prefix+"task-group-name", "g0")
		generate.Set(&pod.Annotations, prefix+"task-groups",
			fmt.Sprintf(`[{"name": "g0", "minMember": %d, "minResource": {"cpu": %q}}]`, generate.Pick(g, 2, 2, 1, 3), generate.Pick(g, cpu, cpu, "1")))
		generate.Set(&pod.Annotations, prefix+"schedulingPolicyParameters",
			fmt.Sprintf("placeholderTimeoutInSeconds=%d gangSchedulingStyle=%s", generate.Pick(g, 1, 60), generate.Pick(g, "Soft", "Hard")))
	},
	Moves: []generate.Move{generate.MorePods},
}
