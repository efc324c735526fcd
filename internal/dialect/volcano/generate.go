package volcano

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

const (
	apiVersion      = "scheduling.volcano.sh/v1beta1"
	groupAnnotation = "scheduling.k8s.io/group-name"
	queueAnnotation = "scheduling.volcano.sh/queue-name"
	preemptableKey  = "volcano.sh/preemptable"
)

// Additions implements generate.Dialect.
func (p Promises) Additions() generate.Additions {
	queues, groups, rivals := queueFeature, groupFeature, rivalFeature
	additions := generate.Additions{
		Features: []*generate.Feature{basics, queues, oddQueueFeature, groups, rivals},
		Subjects: [][]*generate.Feature{
			{queues}, {queues}, {queues, generate.Contention}, {queues, oddQueueFeature}, {queues, generate.Extremes},
			{groups}, {groups, generate.Contention}, {groups, queues}, {groups, queues}, {groups, queues, generate.Contention},
			{rivals}, {rivals}, {rivals}, {rivals}, {rivals, generate.Budgets},
		},
		Adopt: adopt,
		Watched: func(g *generate.Generator) string {
			if g.OneIn(3) {
				return ""
			}
			return generate.Pick(g, "podgroups", "queues")
		},
	}
	if p.DrawsConfig {
		additions.Start = withConfig
	}
	return additions
}

func stateOf(g *generate.Generator) *state { return generate.StateOf[state](g) }

// state is what the steps so far have made of Volcano's objects.
type state struct {
	queues []queueState
	groups []scenario.Ref
	// holders is the group that has the room, and rivals names its queue and one that wants it.
	holders scenario.Ref
	rivals  []string
	// drewConfig says that the scheduler configuration is the generator's, and so may change.
	drewConfig bool
}

// basics is in every scenario. A pod that joins no group gets one of its own from
// the simulated controller.
var basics = &generate.Feature{
	Percent:    100,
	Background: true,
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		if g.OneIn(16) {
			generate.Set(&pod.Annotations, preemptableKey, generate.Pick(g, "false", "true"))
		}
	},
	Moves: []generate.Move{
		{Weight: 1, When: func(g *generate.Generator) bool { return stateOf(g).drewConfig }, Do: editConfig},
		generate.FailOwnCall("update podgroups", "update queues/status", "get pods", "update podgroups"),
	},
}

var groupFeature = &generate.Feature{
	Percent: 55,
	Setup:   []func(*generate.Generator) scenario.Step{createGroup},
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		if g.OneIn(4) {
			return
		}
		// A pod may name a group that is not there, or not yet.
		name := "g0"
		if len(stateOf(g).groups) > 0 {
			group := generate.Pick(g, stateOf(g).groups...)
			if group.Namespace != namespaceOf(pod.Namespace) {
				return
			}
			name = group.Name
		}
		delete(pod.Annotations, queueAnnotation)
		generate.Set(&pod.Annotations, groupAnnotation, name)
		g.AskForRoom(pod)
	},
	Moves: []generate.Move{
		generate.MorePods,
		{Weight: 6, When: func(g *generate.Generator) bool { return len(stateOf(g).groups) < 3 }, Do: createGroup},
		{Weight: 3, When: hasGroups, Do: func(g *generate.Generator) scenario.Step {
			change := generate.Pick(g, fields{"minMember": generate.Pick(g, 1, 2, 3)}, fields{"minMember": 1}, fields{"minResources": minResources(g)}, fields{"queue": someLeaf(g)})
			return patchStep(generate.Pick(g, stateOf(g).groups...), fields{"spec": change})
		}},
		{Weight: 1, When: hasGroups, Do: func(g *generate.Generator) scenario.Step {
			return scenario.Step{Recreate: drawGroup(g, generate.Pick(g, stateOf(g).groups...))}
		}},
		{Weight: 1, When: hasGroups, Do: func(g *generate.Generator) scenario.Step {
			group := generate.Pick(g, stateOf(g).groups...)
			stateOf(g).groups = slices.DeleteFunc(stateOf(g).groups, func(other scenario.Ref) bool { return other == group })
			return scenario.Step{Delete: &scenario.Delete{Ref: group}}
		}},
	},
}

func hasGroups(g *generate.Generator) bool { return len(stateOf(g).groups) > 0 }

func namespaceOf(name string) string { return cmp.Or(name, v1.NamespaceDefault) }

func createGroup(g *generate.Generator) scenario.Step {
	return scenario.Step{Create: drawGroup(g, addGroup(g, generate.Pick(g, g.Namespaces...)))}
}

func addGroup(g *generate.Generator, namespace string) scenario.Ref {
	name := generate.FreeName("g", func(name string) bool {
		return slices.ContainsFunc(stateOf(g).groups, func(group scenario.Ref) bool { return group.Name == name })
	})
	group := scenario.Ref{APIVersion: apiVersion, Kind: "PodGroup", Namespace: namespaceOf(namespace), Name: name}
	stateOf(g).groups = append(stateOf(g).groups, group)
	return group
}

func drawGroup(g *generate.Generator, ref scenario.Ref) *scenario.Manifest {
	spec := fields{"minMember": generate.Pick(g, 1, 2, 2, 1, 3, 2, 1, 0), "queue": someLeaf(g)}
	if g.OneIn(3) {
		spec["minResources"] = minResources(g)
	}
	if len(g.Classes) > 0 && g.OneIn(2) {
		spec["priorityClassName"] = generate.Pick(g, g.Classes...)
	}
	return newObject(ref, spec)
}

func minResources(g *generate.Generator) fields {
	return generate.Pick(g, fields{"cpu": "1"}, fields{"cpu": "2"}, fields{"cpu": "500m", "memory": "1Gi"}, fields{"cpu": "3"})
}

// fields is part of an object that client-go has no type for. A nil value removes a key.
type fields = map[string]any

func newObject(ref scenario.Ref, spec fields) *scenario.Manifest {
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

// adopt lets steps act on a few queues and groups of the starting state.
func adopt(g *generate.Generator, m scenario.Manifest) {
	loose, ok := m.Object.(*unstructured.Unstructured)
	if !ok || loose.GetAPIVersion() != apiVersion {
		return
	}
	switch state, name := stateOf(g), loose.GetName(); {
	case loose.GetKind() == "Queue" && name != "root" && name != "default" && len(state.queues) < 8:
		parent, _, _ := unstructured.NestedString(loose.Object, "spec", "parent")
		state.queues = append(state.queues, queueState{name: name, parent: parent})
	case loose.GetKind() == "PodGroup" && len(state.groups) < 4:
		state.groups = append(state.groups, scenario.Ref{APIVersion: apiVersion, Kind: "PodGroup", Namespace: namespaceOf(loose.GetNamespace()), Name: name})
	}
}
