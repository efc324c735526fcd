package generate

import (
	"encoding/json"
	"fmt"
	"strings"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// groupAPI returns the API version in which the target reads native pod groups, or "".
func groupAPI(c *Config) string { return c.versionOf("podgroups") }

// workloadAPI keeps its groups inside a Workload. Later versions have a PodGroup kind.
const workloadAPI = "scheduling.k8s.io/v1alpha1"

// groupClass is the priority class of the group g1. The members of a group share one priority, and g0 has none.
const groupClass, groupPriority = "group", 50

// podGroups are written as JSON, since no one client-go has the types of all releases.
var podGroups = &Feature{
	Percent: 60,
	needs:   func(c *Config) bool { return groupAPI(c) != "" },
	Setup: []func(*Generator) scenario.Step{
		func(*Generator) scenario.Step {
			return Create(&schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: groupClass}, Value: groupPriority})
		},
		func(g *Generator) scenario.Step { return g.createGroup("g0") },
		func(g *Generator) scenario.Step { return g.createGroup("g1") },
	},
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(4) || pod.Namespace != "" {
			return
		}
		// The group that may preempt comes later.
		name := "g0"
		if pod.Spec.PriorityClassName = ""; len(g.Pods) > 1 && g.OneIn(2) {
			name, pod.Spec.PriorityClassName = "g1", groupClass
		}
		member := `{"schedulingGroup": {"podGroupName": %q}}`
		if groupAPI(&g.Config) == workloadAPI {
			member = `{"workloadRef": {"name": %q, "podGroup": "all"}}`
		}
		_ = json.Unmarshal(fmt.Appendf(nil, member, name), &pod.Spec) // The text is ours.
	},
	Moves: []Move{
		MorePods,
		{Weight: 2, Do: func(g *Generator) scenario.Step { return g.createGroup(Pick(g, "g0", "g1")) }},
		{Weight: 1, Do: func(g *Generator) scenario.Step {
			return scenario.Step{Delete: &scenario.Delete{Ref: g.createGroup(Pick(g, "g0", "g1")).Create.Ref()}}
		}},
		{Weight: 6, When: hasComposites, Do: func(g *Generator) scenario.Step {
			step := Create(fromJSON(`{"apiVersion": "scheduling.k8s.io/v1alpha3", "kind": "CompositePodGroup", "metadata": {"name": "all", "namespace": "default"},
				"spec": {"workloadRef": {"workloadName": "w", "templateName": "all"}, "schedulingPolicy": %s, "priority": 0}}`,
				Pick(g, `{"gang": {"minGroupCount": 1}}`, `{"basic": {}}`, `{"gang": {"minGroupCount": 2}}`)))
			if g.OneIn(6) {
				return scenario.Step{Delete: &scenario.Delete{Ref: step.Create.Ref()}}
			}
			return step
		}},
	},
}

func hasComposites(g *Generator) bool { return g.Gates["CompositePodGroup"] }

func (g *Generator) createGroup(name string) scenario.Step {
	policy := Pick(g, `{"gang": {"minCount": 2}}`, `{"gang": {"minCount": 2}}`, `{"gang": {"minCount": 3}}`, `{"gang": {"minCount": 1}}`, `{"basic": {}}`)
	kind, spec := "PodGroup", `"schedulingPolicy": `+policy+`, "priority": 0`
	if name == "g1" {
		spec = fmt.Sprintf(`"schedulingPolicy": %s, "priorityClassName": %q, "priority": %d`, policy, groupClass, groupPriority)
	}
	switch api := groupAPI(&g.Config); {
	case api == workloadAPI:
		kind, spec = "Workload", `"podGroups": [{"name": "all", "policy": `+policy+`}]`
	case !strings.Contains(api, "alpha") && strings.Contains(policy, "gang") && g.OneIn(3):
		spec += `, "disruptionMode": {"all": {}}`
	}
	if g.Gates["TopologyAwareWorkloadScheduling"] && g.OneIn(3) {
		spec += fmt.Sprintf(`, "schedulingConstraints": {"topology": [{"key": %q}]}`, Pick(g, v1.LabelTopologyZone, v1.LabelHostname))
	}
	if hasComposites(g) && name == "g0" && g.OneIn(3) {
		spec += `, "parentCompositePodGroupName": "all", "workloadRef": {"workloadName": "w", "templateName": "g0"}`
	}
	return Create(fromJSON(`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q, "namespace": "default"}, "spec": {%s}}`, groupAPI(&g.Config), kind, name, spec))
}
