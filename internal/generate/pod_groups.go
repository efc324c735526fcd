package generate

import (
	"encoding/json"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// groupAPI returns the API version in which the target reads native pod groups, or "".
func groupAPI(c *Config) string { return c.versionOf("podgroups") }

// workloadAPI keeps its groups inside a Workload. Later versions have a PodGroup kind.
const workloadAPI = "scheduling.k8s.io/v1alpha1"

// podGroups are written as JSON, since no one client-go has the types of all releases.
var podGroups = &Feature{
	Percent: 60,
	needs:   func(c *Config) bool { return groupAPI(c) != "" },
	Setup:   []func(*Generator) scenario.Step{(*Generator).createGroup},
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(4) || pod.Namespace != "" {
			return
		}
		member := `{"schedulingGroup": {"podGroupName": "g0"}}`
		if groupAPI(&g.Config) == workloadAPI {
			member = `{"workloadRef": {"name": "g0", "podGroup": "all"}}`
		}
		// The members of a group share one priority.
		pod.Spec.PriorityClassName = ""
		_ = json.Unmarshal([]byte(member), &pod.Spec) // The text is ours.
	},
	Moves: []Move{
		{Weight: 2, Do: (*Generator).createGroup},
		{Weight: 1, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Delete: &scenario.Delete{Ref: g.createGroup().Create.Ref()}}
		}},
	},
}

func (g *Generator) createGroup() scenario.Step {
	policy := Pick(g, `{"gang": {"minCount": 2}}`, `{"gang": {"minCount": 2}}`, `{"gang": {"minCount": 3}}`, `{"gang": {"minCount": 1}}`, `{"basic": {}}`)
	kind, spec := "PodGroup", `{"schedulingPolicy": `+policy+`, "priority": 0}`
	if groupAPI(&g.Config) == workloadAPI {
		kind, spec = "Workload", `{"podGroups": [{"name": "all", "policy": `+policy+`}]}`
	}
	return Create(fromJSON(`{"apiVersion": %q, "kind": %q, "metadata": {"name": "g0", "namespace": "default"}, "spec": %s}`, groupAPI(&g.Config), kind, spec))
}
