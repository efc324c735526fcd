package reference

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

var queueConfig = scenario.Ref{Kind: "ConfigMap", Namespace: "kube-system", Name: "scheduler-queues"}

// state is what the steps so far have made of the queue tree.
type state struct {
	// tree leaves out the edits that were made to be refused.
	tree       treeSpec
	configured bool
}

// queueSpec holds each list as the inside of a YAML mapping, such as "cpu: 2".
type queueSpec struct{ name, parent, capability, deserved, guarantee string }

type treeSpec []queueSpec

func (t treeSpec) String() string {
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

func (t treeSpec) isParent(q queueSpec) bool {
	return slices.ContainsFunc(t, func(child queueSpec) bool { return child.parent == q.name })
}

var queues = &generate.Feature{
	Percent: 45,
	Setup:   []func(*generate.Generator) scenario.Step{plantTree},
	Pod: func(g *generate.Generator, pod *v1.Pod) {
		if g.OneIn(8) {
			return
		}
		generate.Set(&pod.Labels, queueLabel, someQueue(g))
		g.AskForRoom(pod)
	},
	Moves: []generate.Move{
		generate.MorePods,
		{Weight: 6, When: hasQueues, Do: editQueues},
		{Weight: 4, When: hasQueues, Do: breakQueues},
		{Weight: 2, When: hasQueues, Do: plantTree},
		{Weight: 12, When: func(g *generate.Generator) bool { return !hasQueues(g) }, Do: plantTree},
		{Weight: 1, When: hasQueues, Do: func(g *generate.Generator) scenario.Step {
			*stateOf(g) = state{}
			return scenario.Step{Delete: &scenario.Delete{Ref: queueConfig}}
		}},
		{Weight: 2, When: generate.HasPods, Do: func(g *generate.Generator) scenario.Step {
			name := someQueue(g)
			return g.UpdatePod(scenario.Update{Labels: map[string]*string{queueLabel: generate.Pick(g, &name, &name, nil)}})
		}},
	},
}

func hasQueues(g *generate.Generator) bool { return len(stateOf(g).tree) > 0 }

// someQueue names a leaf, or now and then a parent or a queue that may not exist.
func someQueue(g *generate.Generator) string {
	tree := stateOf(g).tree
	leaves := slices.DeleteFunc(slices.Clone(tree), tree.isParent)
	if len(leaves) == 0 || g.OneIn(12) {
		return generate.Pick(g, "a", "b", "c", "org")
	}
	return generate.Pick(g, leaves...).name
}

func configure(g *generate.Generator, text string) scenario.Step {
	data := map[string]string{queueConfigKey: text}
	if stateOf(g).configured {
		return scenario.Step{Update: &scenario.Update{Ref: queueConfig, Data: data}}
	}
	stateOf(g).configured = true
	return generate.Create(generate.ConfigMap(queueConfig, data))
}

// plantTree replaces the whole tree.
func plantTree(g *generate.Generator) scenario.Step {
	tree := generate.Pick(g,
		treeSpec{{name: "a"}, {name: "b"}},
		treeSpec{{name: "org"}, {name: "a", parent: "org"}, {name: "b", parent: "org"}},
		treeSpec{{name: "org"}, {name: "a", parent: "org"}, {name: "b", parent: "org"}, {name: "c"}},
		treeSpec{{name: "org"}, {name: "team", parent: "org"}, {name: "a", parent: "team"}, {name: "b", parent: "org"}},
		treeSpec{{name: "org"}, {name: "a", parent: "org"}, {name: "b"}},
	)
	for i := range tree {
		setLimits(g, &tree[i], tree.isParent(tree[i]))
	}
	stateOf(g).tree = tree
	return configure(g, tree.String())
}

// setLimits draws amounts of the size of a pod or two. A parent's are no smaller than
// a leaf's, so that most trees are valid.
func setLimits(g *generate.Generator, q *queueSpec, parent bool) {
	if parent {
		q.capability = generate.Pick(g, "cpu: 3", "", "cpu: 2", "cpu: 4", "pods: 2", "cpu: 1E, memory: 4Gi")
		q.deserved, q.guarantee = generate.Pick(g, "", "", "cpu: 2"), generate.Pick(g, "", "", "", "cpu: 1")
		return
	}
	q.capability = generate.Pick(g, "", "", "", "", "cpu: 2", "cpu: 2", "pods: 1", "memory: 0")
	q.deserved = generate.Pick(g, "", "cpu: 1", "cpu: 2", "cpu: 2", "cpu: 1500m, memory: 2Gi", "pods: 1")
	q.guarantee = generate.Pick(g, "", "", "", "", "cpu: 1", "cpu: 500m")
}

// editQueues makes one change in good faith. Like anybody's, it may still be refused.
func editQueues(g *generate.Generator) scenario.Step {
	tree := slices.Clone(stateOf(g).tree)
	q := &tree[g.Intn(len(tree))]
	switch g.Intn(5) {
	case 0, 1:
		setLimits(g, q, tree.isParent(*q))
	case 2:
		added := queueSpec{name: generate.FreeName("q", func(name string) bool {
			return slices.ContainsFunc(tree, func(q queueSpec) bool { return q.name == name })
		}), parent: generate.Pick(g, q.parent, q.name)}
		setLimits(g, &added, false)
		tree = append(tree, added)
	case 3:
		// Earlier queues are never beneath later ones, so this makes no cycle.
		if parent := generate.Pick(g, tree...); parent.name == q.parent || slices.Index(tree, parent) >= slices.Index(tree, *q) {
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
	stateOf(g).tree = tree
	return configure(g, tree.String())
}

// breakQueues makes an edit that an admission webhook would refuse.
func breakQueues(g *generate.Generator) scenario.Step {
	tree := slices.Clone(stateOf(g).tree)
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
		q.capability = "cpu: " + generate.Pick(g, "-1", "1e40", "lots", "1e-999999999")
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
		return configure(g, generate.Pick(g, text[:len(text)-2], text+"- {name: x, weight: 1}\n", text+"---\n"+text, "queues: 7\n"))
	}
	return configure(g, tree.String())
}
