package generate

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The reference scheduler's conventions, from docs/reference-scheduler.md.
const (
	queueLabel     = "schedshake.io/queue"
	queueConfigKey = "queues.yaml"
)

var queueConfig = scenario.Ref{Kind: "ConfigMap", Namespace: "kube-system", Name: "scheduler-queues"}

// queueState is what the steps so far have made of the queue tree.
type queueState struct {
	// tree leaves out the edits that were made to be refused.
	tree       queueTree
	configured bool
}

// queueSpec holds each list as the inside of a YAML mapping, such as "cpu: 2".
type queueSpec struct{ name, parent, capability, deserved, guarantee string }

type queueTree []queueSpec

func (t queueTree) String() string {
	var text strings.Builder
	text.WriteString("queues:\n")
	for _, q := range t {
		text.WriteString("- {name: " + q.name)
		if q.parent != "" {
			text.WriteString(", parent: " + q.parent)
		}
		for _, list := range [...][2]string{{"capability", q.capability}, {"deserved", q.deserved}, {"guarantee", q.guarantee}} {
			if list[1] != "" {
				text.WriteString(", " + list[0] + ": {" + list[1] + "}")
			}
		}
		text.WriteString("}\n")
	}
	return text.String()
}

func (t queueTree) isParent(q queueSpec) bool {
	return slices.ContainsFunc(t, func(child queueSpec) bool { return child.parent == q.name })
}

var queues = &feature{
	percent: 45,
	needs:   func(c *Config) bool { return c.Queues },
	setup:   []func(*generator) scenario.Step{(*generator).plantTree},
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(8) {
			return
		}
		set(&pod.Labels, queueLabel, g.someQueue())
		g.askForRoom(pod)
	},
	moves: []move{
		morePods,
		{weight: 6, when: hasQueues, do: (*generator).editQueues},
		{weight: 4, when: hasQueues, do: (*generator).breakQueues},
		{weight: 2, when: hasQueues, do: (*generator).plantTree},
		{weight: 12, when: func(g *generator) bool { return !hasQueues(g) }, do: (*generator).plantTree},
		{weight: 1, when: hasQueues, do: func(g *generator) scenario.Step {
			g.queues = queueState{}
			return scenario.Step{Delete: &scenario.Delete{Ref: queueConfig}}
		}},
		{weight: 2, when: hasPods, do: func(g *generator) scenario.Step {
			name := g.someQueue()
			return g.updatePod(scenario.Update{Labels: map[string]*string{queueLabel: pick(g, &name, &name, nil)}})
		}},
	},
}

func hasQueues(g *generator) bool { return len(g.queues.tree) > 0 }

// someQueue names a leaf, or now and then a parent or a queue that may not exist.
func (g *generator) someQueue() string {
	tree := g.queues.tree
	leaves := slices.DeleteFunc(slices.Clone(tree), tree.isParent)
	if len(leaves) == 0 || g.oneIn(12) {
		return pick(g, "a", "b", "c", "org")
	}
	return pick(g, leaves...).name
}

func (g *generator) configure(text string) scenario.Step {
	data := map[string]string{queueConfigKey: text}
	if g.queues.configured {
		return scenario.Step{Update: &scenario.Update{Ref: queueConfig, Data: data}}
	}
	g.queues.configured = true
	return create(configMap(queueConfig, data))
}

// plantTree replaces the whole tree.
func (g *generator) plantTree() scenario.Step {
	tree := pick(g,
		queueTree{{name: "a"}, {name: "b"}},
		queueTree{{name: "org"}, {name: "a", parent: "org"}, {name: "b", parent: "org"}},
		queueTree{{name: "org"}, {name: "a", parent: "org"}, {name: "b", parent: "org"}, {name: "c"}},
		queueTree{{name: "org"}, {name: "team", parent: "org"}, {name: "a", parent: "team"}, {name: "b", parent: "org"}},
		queueTree{{name: "org"}, {name: "a", parent: "org"}, {name: "b"}},
	)
	for i := range tree {
		g.setLimits(&tree[i], tree.isParent(tree[i]))
	}
	g.queues.tree = tree
	return g.configure(tree.String())
}

// setLimits draws amounts of the size of a pod or two. A parent's are no smaller than
// a leaf's, so that most trees are valid.
func (g *generator) setLimits(q *queueSpec, parent bool) {
	if parent {
		q.capability = pick(g, "cpu: 3", "", "cpu: 2", "cpu: 4", "pods: 2", "cpu: 1E, memory: 4Gi")
		q.deserved, q.guarantee = pick(g, "", "", "cpu: 2"), pick(g, "", "", "", "cpu: 1")
		return
	}
	q.capability = pick(g, "", "", "", "", "cpu: 2", "cpu: 2", "pods: 1", "memory: 0")
	q.deserved = pick(g, "", "cpu: 1", "cpu: 2", "cpu: 2", "cpu: 1500m, memory: 2Gi", "pods: 1")
	q.guarantee = pick(g, "", "", "", "", "cpu: 1", "cpu: 500m")
}

// editQueues makes one change in good faith. Like anybody's, it may still be refused.
func (g *generator) editQueues() scenario.Step {
	tree := slices.Clone(g.queues.tree)
	q := &tree[g.Intn(len(tree))]
	switch g.Intn(5) {
	case 0, 1:
		g.setLimits(q, tree.isParent(*q))
	case 2:
		added := queueSpec{name: freeName("q", func(name string) bool {
			return slices.ContainsFunc(tree, func(q queueSpec) bool { return q.name == name })
		}), parent: pick(g, q.parent, q.name)}
		g.setLimits(&added, false)
		tree = append(tree, added)
	case 3:
		// Earlier queues are never beneath later ones, so this makes no cycle.
		if parent := pick(g, tree...); parent.name == q.parent || slices.Index(tree, parent) >= slices.Index(tree, *q) {
			q.parent = ""
		} else {
			q.parent = parent.name
		}
	case 4:
		gone := *q
		tree = slices.DeleteFunc(tree, func(q queueSpec) bool { return q == gone })
		for i := range tree {
			if tree[i].parent == gone.name {
				tree[i].parent = gone.parent
			}
		}
	}
	g.queues.tree = tree
	return g.configure(tree.String())
}

// breakQueues makes an edit that an admission webhook would refuse.
func (g *generator) breakQueues() scenario.Step {
	tree := slices.Clone(g.queues.tree)
	q := &tree[g.Intn(len(tree))]
	child := queueSpec{name: "x", parent: q.name}
	switch g.Intn(9) {
	case 0:
		q.parent = "missing"
	case 1:
		q.parent = q.name
	case 2:
		q.parent = child.name
		tree = append(tree, child)
	case 3:
		tree = append(tree, *q)
	case 4:
		q.capability = "cpu: " + pick(g, "-1", "1e40", "lots", "1e-999999999")
	case 5:
		q.deserved, q.guarantee = "cpu: 1", "cpu: 2"
	case 6:
		q.capability, child.capability = "cpu: 2", "cpu: 3"
		tree = append(tree, child)
	case 7:
		q.capability, child.guarantee = "cpu: 2", "cpu: 3"
		tree = append(tree, child)
	case 8:
		text := tree.String()
		return g.configure(pick(g, text[:len(text)-2], text+"- {name: x, weight: 1}\n", text+"---\n"+text, "queues: 7\n"))
	}
	return g.configure(tree.String())
}
