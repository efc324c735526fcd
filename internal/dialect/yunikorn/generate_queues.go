package yunikorn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

var configRef = scenario.Ref{Kind: "ConfigMap", Namespace: "yunikorn", Name: "yunikorn-configs"}

// state is what the steps so far have made of queues.yaml. It leaves out the edits
// that were made to be refused.
type state struct {
	queues []queue
	// partition holds the settings beside the queues, as lines of YAML.
	partition string
	// configured and deleted say what steps have done to the ConfigMap.
	configured, deleted bool
}

// queue holds each list as the inside of a YAML mapping, such as "vcore: 2".
type queue struct {
	// path reads like "root.org.a".
	path                        string
	max, guaranteed, properties string
	applications                int
}

func (q queue) parent() string { return q.path[:strings.LastIndex(q.path, ".")] }

func (s state) String() string {
	var text strings.Builder
	text.WriteString("partitions:\n- name: default\n" + s.partition + "  queues:\n  - name: root\n    submitacl: '*'\n")
	s.writeChildren(&text, "root", "    ")
	return text.String()
}

func (s state) writeChildren(text *strings.Builder, parent, indent string) {
	heading := indent + "queues:\n"
	for _, q := range s.queues {
		if q.parent() != parent {
			continue
		}
		fmt.Fprintf(text, "%s%s- name: %s\n", heading, indent, q.path[len(parent)+1:])
		if heading = ""; q.max+q.guaranteed != "" {
			fmt.Fprintf(text, "%s  resources: {max: {%s}, guaranteed: {%s}}\n", indent, q.max, q.guaranteed)
		}
		if q.properties != "" {
			fmt.Fprintf(text, "%s  properties: {%s}\n", indent, q.properties)
		}
		if q.applications > 0 {
			fmt.Fprintf(text, "%s  maxapplications: %d\n", indent, q.applications)
		}
		s.writeChildren(text, q.path, indent+"  ")
	}
}

func (s state) isParent(q queue) bool {
	return slices.ContainsFunc(s.queues, func(child queue) bool { return child.parent() == q.path })
}

// queueFeature edits queues.yaml under the running scheduler.
var queueFeature = &generate.Feature{
	Percent: 75,
	Setup:   []func(*generate.Generator) scenario.Step{plantTree},
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		if !g.OneIn(10) {
			generate.Set(&pod.Labels, queueLabel, someQueue(g))
			g.AskForRoom(pod)
		}
	},
	Moves: []generate.Move{
		generate.MorePods,
		{Weight: 9, When: hasQueues, Do: editTree},
		{Weight: 4, When: hasQueues, Do: breakTree},
		{Weight: 2, When: hasQueues, Do: plantTree},
		{Weight: 12, When: func(g *generate.Generator) bool { return !hasQueues(g) }, Do: plantTree},
		// Without the ConfigMap, the built-in tree applies.
		{Weight: 1, When: hasQueues, Do: func(g *generate.Generator) scenario.Step {
			*stateOf(g) = state{deleted: true}
			return scenario.Step{Delete: &scenario.Delete{Ref: configRef}}
		}},
	},
}

func hasQueues(g *generate.Generator) bool { return len(stateOf(g).queues) > 0 }

// someQueue names a leaf, or now and then a parent or a queue that may not exist.
func someQueue(g *generate.Generator) string {
	leaves := slices.DeleteFunc(slices.Clone(stateOf(g).queues), stateOf(g).isParent)
	if len(leaves) == 0 || g.OneIn(12) {
		return generate.Pick(g, "root.a", "root.org", "root.org.a", "root.missing", "root")
	}
	return generate.Pick(g, leaves...).path
}

func configure(g *generate.Generator, text string) scenario.Step {
	data, state := map[string]string{queuesKey: text}, stateOf(g)
	given := slices.ContainsFunc(g.Start, func(m scenario.Manifest) bool {
		ref := m.Ref()
		return ref.Kind == configRef.Kind && ref.Namespace == configRef.Namespace && ref.Name == configRef.Name
	})
	if state.configured || given && !state.deleted {
		return scenario.Step{Update: &scenario.Update{Ref: configRef, Data: data}}
	}
	state.configured = true
	return generate.Create(generate.ConfigMap(configRef, data))
}

func plantTree(g *generate.Generator) scenario.Step {
	state := stateOf(g)
	state.queues = nil
	for path := range strings.FieldsSeq(generate.Pick(g, "a b", "org org.a org.b", "org org.a org.b default", "org org.team org.team.a org.b", "org org.a b")) {
		state.queues = append(state.queues, queue{path: "root." + path})
	}
	for i := range state.queues {
		limitQueue(g, &state.queues[i])
	}
	state.partition = partition(g)
	return configure(g, state.String())
}

func partition(g *generate.Generator) string {
	return generate.Pick(g, "", "", "  placementrules: [{name: provided, create: true}]\n",
		"  placementrules: [{name: provided}, {name: tag, value: namespace, create: true}]\n", "  nodesortpolicy: {type: binpacking}\n")
}

// limitQueue draws amounts of the size of a pod or two. A parent's are no smaller
// than a leaf's, so that most trees are valid.
func limitQueue(g *generate.Generator, q *queue) {
	if stateOf(g).isParent(*q) {
		q.max, q.guaranteed = generate.Pick(g, "vcore: 3", "", "vcore: 2", "vcore: 4, memory: 8Gi"), generate.Pick(g, "", "", "vcore: 2")
		q.properties, q.applications = generate.Pick(g, "", "", "preemption.policy: fence", "priority.policy: fence"), 0
		return
	}
	q.max, q.guaranteed = generate.Pick(g, "", "", "vcore: 2", "vcore: 1", "vcore: 2, memory: 2Gi", "pods: 1"), generate.Pick(g, "", "", "vcore: 1", "vcore: 500m")
	q.properties = generate.Pick(g, "", "", "preemption.delay: 100ms", "application.sort.policy: fair", "priority.offset: '10'")
	q.applications = generate.Pick(g, 0, 0, 0, 0, 1, 2)
}

// editTree makes one change in good faith. Like anybody's, it may still be refused.
func editTree(g *generate.Generator) scenario.Step {
	state := stateOf(g)
	q := &state.queues[g.Intn(len(state.queues))]
	switch g.Intn(6) {
	case 0, 1:
		limitQueue(g, q)
	case 2, 3:
		// A child turns a leaf into a parent.
		added := queue{path: generate.FreeName(generate.Pick(g, q.parent(), q.path)+".q", func(path string) bool {
			return slices.ContainsFunc(state.queues, func(q queue) bool { return q.path == path })
		})}
		limitQueue(g, &added)
		state.queues = append(state.queues, added)
	case 4:
		// A queue that is left out drains, with its descendants.
		gone := q.path + "."
		state.queues = slices.DeleteFunc(state.queues, func(q queue) bool { return strings.HasPrefix(q.path+".", gone) })
	case 5:
		state.partition = partition(g)
	}
	return configure(g, state.String())
}

// breakTree makes an edit that YuniKorn should refuse, and keep its old tree.
func breakTree(g *generate.Generator) scenario.Step {
	state := *stateOf(g)
	state.queues = slices.Clone(state.queues)
	q := &state.queues[g.Intn(len(state.queues))]
	child := queue{path: q.path + ".x"}
	switch g.Intn(8) {
	case 0:
		state.queues = append(state.queues, *q)
	case 1:
		q.max = "vcore: " + generate.Pick(g, "-1", "lots", "10E")
	case 2:
		q.max, q.guaranteed = "vcore: 1", "vcore: 2"
	case 3:
		q.max, child.max = "vcore: 2", "vcore: 3"
		state.queues = append(state.queues, child)
	case 4:
		q.applications, child.applications = 1, 2
		state.queues = append(state.queues, child)
	case 5:
		state.queues = append(state.queues, queue{path: q.path + ".no name"})
	case 6:
		state.partition = generate.Pick(g, "  placementrules: [{name: unknown}]\n", "  placementrules: [{name: fixed}]\n", "  nodesortpolicy: {type: unknown}\n")
	case 7:
		text := state.String()
		return configure(g, cmp.Or(generate.Pick(g, "", "partitions: 7\n", "partitions: []\n", text+text), text[:len(text)/2]))
	}
	return configure(g, state.String())
}
