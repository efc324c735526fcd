package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

var yunikornConfig = scenario.Ref{Kind: "ConfigMap", Namespace: "yunikorn", Name: "yunikorn-configs"}

// yunikornState is what the steps so far have made of queues.yaml. It leaves out the edits
// that were made to be refused.
type yunikornState struct {
	queues []yunikornQueue
	// partition holds the settings beside the queues, as lines of YAML.
	partition string
	// configured and deleted say what steps have done to the ConfigMap.
	configured, deleted bool
}

// yunikornQueue holds each list as the inside of a YAML mapping, such as "vcore: 2".
type yunikornQueue struct {
	// path reads like "root.org.a".
	path                        string
	max, guaranteed, properties string
	applications                int
}

func (q yunikornQueue) parent() string { return q.path[:strings.LastIndex(q.path, ".")] }

func (s yunikornState) String() string {
	var text strings.Builder
	text.WriteString("partitions:\n- name: default\n" + s.partition + "  queues:\n  - name: root\n    submitacl: '*'\n")
	s.writeChildren(&text, "root", "    ")
	return text.String()
}

func (s yunikornState) writeChildren(text *strings.Builder, parent, indent string) {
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

func (s yunikornState) isParent(q yunikornQueue) bool {
	return slices.ContainsFunc(s.queues, func(child yunikornQueue) bool { return child.parent() == q.path })
}

// yunikornQueues edits queues.yaml under the running scheduler.
var yunikornQueues = &feature{
	percent: 75,
	needs:   speaksYuniKorn,
	setup:   []func(*generator) scenario.Step{(*generator).plantYuniKornTree},
	pod: func(g *generator, pod *v1.Pod) {
		if !g.oneIn(10) {
			set(&pod.Labels, yunikornQueueLabel, g.someYuniKornQueue())
			g.askForRoom(pod)
		}
	},
	moves: []move{
		morePods,
		{weight: 9, when: hasYuniKornQueues, do: (*generator).editYuniKornTree},
		{weight: 4, when: hasYuniKornQueues, do: (*generator).breakYuniKornTree},
		{weight: 2, when: hasYuniKornQueues, do: (*generator).plantYuniKornTree},
		{weight: 12, when: func(g *generator) bool { return !hasYuniKornQueues(g) }, do: (*generator).plantYuniKornTree},
		// Without the ConfigMap, the built-in tree applies.
		{weight: 1, when: hasYuniKornQueues, do: func(g *generator) scenario.Step {
			g.yunikorn = yunikornState{deleted: true}
			return scenario.Step{Delete: &scenario.Delete{Ref: yunikornConfig}}
		}},
	},
}

func hasYuniKornQueues(g *generator) bool { return len(g.yunikorn.queues) > 0 }

// someYuniKornQueue names a leaf, or now and then a parent or a queue that may not exist.
func (g *generator) someYuniKornQueue() string {
	leaves := slices.DeleteFunc(slices.Clone(g.yunikorn.queues), g.yunikorn.isParent)
	if len(leaves) == 0 || g.oneIn(12) {
		return pick(g, "root.a", "root.org", "root.org.a", "root.missing", "root")
	}
	return pick(g, leaves...).path
}

func (g *generator) configureYuniKorn(text string) scenario.Step {
	data, state := map[string]string{queueConfigKey: text}, &g.yunikorn
	given := slices.ContainsFunc(g.Start, func(m scenario.Manifest) bool {
		ref := m.Ref()
		return ref.Kind == yunikornConfig.Kind && ref.Namespace == yunikornConfig.Namespace && ref.Name == yunikornConfig.Name
	})
	if state.configured || given && !state.deleted {
		return scenario.Step{Update: &scenario.Update{Ref: yunikornConfig, Data: data}}
	}
	state.configured = true
	return create(configMap(yunikornConfig, data))
}

func (g *generator) plantYuniKornTree() scenario.Step {
	state := &g.yunikorn
	state.queues = nil
	for path := range strings.FieldsSeq(pick(g, "a b", "org org.a org.b", "org org.a org.b default", "org org.team org.team.a org.b", "org org.a b")) {
		state.queues = append(state.queues, yunikornQueue{path: "root." + path})
	}
	for i := range state.queues {
		g.limitYuniKornQueue(&state.queues[i])
	}
	state.partition = g.yunikornPartition()
	return g.configureYuniKorn(state.String())
}

func (g *generator) yunikornPartition() string {
	return pick(g, "", "", "  placementrules: [{name: provided, create: true}]\n",
		"  placementrules: [{name: provided}, {name: tag, value: namespace, create: true}]\n", "  nodesortpolicy: {type: binpacking}\n")
}

// limitYuniKornQueue draws amounts of the size of a pod or two. A parent's are no smaller
// than a leaf's, so that most trees are valid.
func (g *generator) limitYuniKornQueue(q *yunikornQueue) {
	if g.yunikorn.isParent(*q) {
		q.max, q.guaranteed = pick(g, "vcore: 3", "", "vcore: 2", "vcore: 4, memory: 8Gi"), pick(g, "", "", "vcore: 2")
		q.properties, q.applications = pick(g, "", "", "preemption.policy: fence", "priority.policy: fence"), 0
		return
	}
	q.max, q.guaranteed = pick(g, "", "", "vcore: 2", "vcore: 1", "vcore: 2, memory: 2Gi", "pods: 1"), pick(g, "", "", "vcore: 1", "vcore: 500m")
	q.properties = pick(g, "", "", "preemption.delay: 100ms", "application.sort.policy: fair", "priority.offset: '10'")
	q.applications = pick(g, 0, 0, 0, 0, 1, 2)
}

// editYuniKornTree makes one change in good faith. Like anybody's, it may still be refused.
func (g *generator) editYuniKornTree() scenario.Step {
	state := &g.yunikorn
	q := &state.queues[g.Intn(len(state.queues))]
	switch g.Intn(6) {
	case 0, 1:
		g.limitYuniKornQueue(q)
	case 2, 3:
		// A child turns a leaf into a parent.
		added := yunikornQueue{path: freeName(pick(g, q.parent(), q.path)+".q", func(path string) bool {
			return slices.ContainsFunc(state.queues, func(q yunikornQueue) bool { return q.path == path })
		})}
		g.limitYuniKornQueue(&added)
		state.queues = append(state.queues, added)
	case 4:
		// A queue that is left out drains, with its descendants.
		gone := q.path + "."
		state.queues = slices.DeleteFunc(state.queues, func(q yunikornQueue) bool { return strings.HasPrefix(q.path+".", gone) })
	case 5:
		state.partition = g.yunikornPartition()
	}
	return g.configureYuniKorn(state.String())
}

// breakYuniKornTree makes an edit that YuniKorn should refuse, and keep its old tree.
func (g *generator) breakYuniKornTree() scenario.Step {
	state := g.yunikorn
	state.queues = slices.Clone(state.queues)
	q := &state.queues[g.Intn(len(state.queues))]
	child := yunikornQueue{path: q.path + ".x"}
	switch g.Intn(8) {
	case 0:
		state.queues = append(state.queues, *q)
	case 1:
		q.max = "vcore: " + pick(g, "-1", "lots", "10E")
	case 2:
		q.max, q.guaranteed = "vcore: 1", "vcore: 2"
	case 3:
		q.max, child.max = "vcore: 2", "vcore: 3"
		state.queues = append(state.queues, child)
	case 4:
		q.applications, child.applications = 1, 2
		state.queues = append(state.queues, child)
	case 5:
		state.queues = append(state.queues, yunikornQueue{path: q.path + ".no name"})
	case 6:
		state.partition = pick(g, "  placementrules: [{name: unknown}]\n", "  placementrules: [{name: fixed}]\n", "  nodesortpolicy: {type: unknown}\n")
	case 7:
		text := state.String()
		return g.configureYuniKorn(cmp.Or(pick(g, "", "partitions: 7\n", "partitions: []\n", text+text), text[:len(text)/2]))
	}
	return g.configureYuniKorn(state.String())
}
