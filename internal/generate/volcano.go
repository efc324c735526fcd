package generate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
)

const (
	volcanoAPI            = "scheduling.volcano.sh/v1beta1"
	volcanoGroupName      = "scheduling.k8s.io/group-name"
	volcanoQueueName      = "scheduling.volcano.sh/queue-name"
	volcanoPreemptableKey = "volcano.sh/preemptable"
)

var volcanoFeatures = []*feature{volcanoBasics, volcanoQueues, volcanoOddQueues, volcanoGroups, volcanoRivals}

var speaksVolcano = needsExtra("volcano")

// volcanoState is what the steps so far have made of Volcano's objects.
type volcanoState struct {
	queues []volcanoQueue
	groups []scenario.Ref
	// holders is the group that has the room, and rivals names its queue and one that wants it.
	holders scenario.Ref
	rivals  []string
	// drewConfig says that the scheduler configuration is the generator's, and so may change.
	drewConfig bool
}

// volcanoBasics is in every scenario. A pod that joins no group gets one of its own from
// the simulated controller.
var volcanoBasics = &feature{
	percent: 100,
	needs:   speaksVolcano,
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(16) {
			set(&pod.Annotations, volcanoPreemptableKey, pick(g, "false", "true"))
		}
	},
	moves: []move{
		{weight: 1, when: func(g *generator) bool { return g.volcano.drewConfig }, do: (*generator).editVolcanoConfig},
		failOwnCall("update podgroups", "update queues/status", "get pods", "update podgroups"),
	},
}

var volcanoGroups = &feature{
	percent: 55,
	needs:   speaksVolcano,
	setup:   []func(*generator) scenario.Step{(*generator).createVolcanoGroup},
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(4) {
			return
		}
		// A pod may name a group that is not there, or not yet.
		name := "g0"
		if len(g.volcano.groups) > 0 {
			group := pick(g, g.volcano.groups...)
			if group.Namespace != namespaceOf(pod.Namespace) {
				return
			}
			name = group.Name
		}
		delete(pod.Annotations, volcanoQueueName)
		set(&pod.Annotations, volcanoGroupName, name)
		g.askForRoom(pod)
	},
	moves: []move{
		morePods,
		{weight: 6, when: func(g *generator) bool { return len(g.volcano.groups) < 3 }, do: (*generator).createVolcanoGroup},
		{weight: 3, when: hasVolcanoGroups, do: func(g *generator) scenario.Step {
			change := pick(g, fields{"minMember": pick(g, 1, 2, 3)}, fields{"minMember": 1}, fields{"minResources": g.minResources()}, fields{"queue": g.someVolcanoLeaf()})
			return patchStep(pick(g, g.volcano.groups...), fields{"spec": change})
		}},
		{weight: 1, when: hasVolcanoGroups, do: func(g *generator) scenario.Step {
			return scenario.Step{Recreate: g.volcanoGroup(pick(g, g.volcano.groups...))}
		}},
		{weight: 1, when: hasVolcanoGroups, do: func(g *generator) scenario.Step {
			group := pick(g, g.volcano.groups...)
			g.volcano.groups = slices.DeleteFunc(g.volcano.groups, func(other scenario.Ref) bool { return other == group })
			return scenario.Step{Delete: &scenario.Delete{Ref: group}}
		}},
	},
}

func hasVolcanoGroups(g *generator) bool { return len(g.volcano.groups) > 0 }

func namespaceOf(name string) string { return cmp.Or(name, v1.NamespaceDefault) }

func (g *generator) createVolcanoGroup() scenario.Step {
	return scenario.Step{Create: g.volcanoGroup(g.addVolcanoGroup(pick(g, g.namespaces...)))}
}

func (g *generator) addVolcanoGroup(namespace string) scenario.Ref {
	name := freeName("g", func(name string) bool {
		return slices.ContainsFunc(g.volcano.groups, func(group scenario.Ref) bool { return group.Name == name })
	})
	group := scenario.Ref{APIVersion: volcanoAPI, Kind: "PodGroup", Namespace: namespaceOf(namespace), Name: name}
	g.volcano.groups = append(g.volcano.groups, group)
	return group
}

func (g *generator) volcanoGroup(ref scenario.Ref) *scenario.Manifest {
	spec := fields{"minMember": pick(g, 1, 2, 2, 1, 3, 2, 1, 0), "queue": g.someVolcanoLeaf()}
	if g.oneIn(3) {
		spec["minResources"] = g.minResources()
	}
	if len(g.classes) > 0 && g.oneIn(2) {
		spec["priorityClassName"] = pick(g, g.classes...)
	}
	return volcanoObject(ref, spec)
}

func (g *generator) minResources() fields {
	return pick(g, fields{"cpu": "1"}, fields{"cpu": "2"}, fields{"cpu": "500m", "memory": "1Gi"}, fields{"cpu": "3"})
}

// fields is part of an object that client-go has no type for. A nil value removes a key.
type fields = map[string]any

func volcanoObject(ref scenario.Ref, spec fields) *scenario.Manifest {
	// Going through JSON gives numbers the type that they have when read from a file.
	object := &unstructured.Unstructured{}
	_ = object.UnmarshalJSON(fmt.Appendf(nil, `{"apiVersion": %q, "kind": %q, "spec": %s}`, ref.APIVersion, ref.Kind, jsonOf(spec))) // The text is ours.
	object.SetNamespace(ref.Namespace)
	object.SetName(ref.Name)
	return &scenario.Manifest{Object: object}
}

func patchStep(ref scenario.Ref, patch fields) scenario.Step {
	return scenario.Step{Update: &scenario.Update{Ref: ref, Patch: jsonOf(patch)}}
}

func jsonOf(value fields) []byte {
	text, _ := json.Marshal(value) // It holds only strings, numbers and booleans.
	return text
}

// adoptVolcano lets steps act on a few queues and groups of the starting state.
func (g *generator) adoptVolcano(m scenario.Manifest) {
	loose, ok := m.Object.(*unstructured.Unstructured)
	if !ok || loose.GetAPIVersion() != volcanoAPI {
		return
	}
	switch state, name := &g.volcano, loose.GetName(); {
	case loose.GetKind() == "Queue" && name != "root" && name != "default" && len(state.queues) < 8:
		parent, _, _ := unstructured.NestedString(loose.Object, "spec", "parent")
		state.queues = append(state.queues, volcanoQueue{name: name, parent: parent})
	case loose.GetKind() == "PodGroup" && len(state.groups) < 4:
		state.groups = append(state.groups, scenario.Ref{APIVersion: volcanoAPI, Kind: "PodGroup", Namespace: namespaceOf(loose.GetNamespace()), Name: name})
	}
}
