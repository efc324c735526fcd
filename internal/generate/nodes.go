package generate

import (
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here tie a pod to some nodes, whatever other pods there are.

const rackLabel = "rack"

func (g *generator) zone() string { return pick(g, "z0", "z1", "z0", "z1", "z2") }

var taints = &feature{
	percent: 30,
	node:    func(g *generator, node *v1.Node) { node.Spec.Taints = g.taints() },
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(3) {
			pod.Spec.Tolerations = append(pod.Spec.Tolerations, g.toleration())
		}
	},
	moves: []move{
		{weight: 6, when: hasNodes, do: func(g *generator) scenario.Step { return g.updateNode(scenario.Update{Taints: ptr.To(g.taints())}) }},
		{weight: 10, when: hasPods, do: func(g *generator) scenario.Step {
			return g.updatePod(scenario.Update{Tolerations: []v1.Toleration{g.toleration()}})
		}},
	},
}

func (g *generator) taints() []v1.Taint {
	list := []v1.Taint{}
	for _, key := range []string{"t0", "t1"}[:pick(g, 0, 1, 1, 1, 0, 2)] {
		list = append(list, v1.Taint{Key: key, Value: pick(g, "", "", "x"),
			Effect: pick(g, v1.TaintEffectNoSchedule, v1.TaintEffectNoSchedule, v1.TaintEffectNoExecute, v1.TaintEffectNoSchedule, v1.TaintEffectPreferNoSchedule)})
	}
	return list
}

func (g *generator) toleration() v1.Toleration {
	exists := v1.TolerationOpExists
	return pick(g,
		v1.Toleration{Key: "t0", Operator: exists}, v1.Toleration{Key: "t0", Operator: exists}, v1.Toleration{Key: "t1", Operator: exists},
		v1.Toleration{Key: "t0", Operator: exists, Effect: v1.TaintEffectNoSchedule}, v1.Toleration{Key: "t0", Value: "x"},
		v1.Toleration{Key: "t0"}, v1.Toleration{Operator: exists},
	)
}

var cordons = &feature{
	percent: 22,
	node:    func(g *generator, node *v1.Node) { node.Spec.Unschedulable = g.oneIn(3) },
	moves: []move{
		{weight: 6, when: hasNodes, do: func(g *generator) scenario.Step {
			return g.updateNode(scenario.Update{Unschedulable: ptr.To(g.oneIn(2))})
		}},
		{weight: 1, when: hasPods, do: func(g *generator) scenario.Step {
			return g.updatePod(scenario.Update{Tolerations: []v1.Toleration{{Key: v1.TaintNodeUnschedulable, Operator: v1.TolerationOpExists}}})
		}},
	},
}

var ports = &feature{percent: 15, pod: func(g *generator, pod *v1.Pod) {
	if g.oneIn(3) {
		// A port that only the container has takes nothing from the node.
		pod.Spec.Containers[0].Ports = []v1.ContainerPort{{ContainerPort: 80}}
		return
	}
	port := v1.ContainerPort{
		ContainerPort: pick[int32](g, 80, 80, 81), Protocol: pick(g, "", "", "", v1.ProtocolUDP), HostIP: pick(g, "", "", "10.0.0.1", "10.0.0.2", "0.0.0.0"),
	}
	if pod.Spec.HostNetwork = g.oneIn(6); !pod.Spec.HostNetwork {
		port.HostPort, port.ContainerPort = port.ContainerPort, 80
	}
	container := &pod.Spec.Containers[0]
	if len(pod.Spec.InitContainers) > 0 && g.oneIn(2) {
		container = &pod.Spec.InitContainers[0]
	}
	container.Ports = []v1.ContainerPort{port}
}}

var relabelNode = move{weight: 5, when: hasNodes, do: func(g *generator) scenario.Step {
	return g.updateNode(scenario.Update{Labels: map[string]*string{v1.LabelTopologyZone: pick(g, ptr.To(g.zone()), ptr.To(g.zone()), nil)}})
}}

var nodeSelectors = &feature{
	percent: 18,
	pod: func(g *generator, pod *v1.Pod) {
		if g.oneIn(2) {
			pod.Spec.NodeSelector = pick(g, map[string]string{v1.LabelTopologyZone: g.zone()}, map[string]string{v1.LabelHostname: g.someNode()})
		}
	},
	moves: []move{relabelNode},
}

var nodeAffinity = &feature{
	percent: 18,
	node:    func(g *generator, node *v1.Node) { node.Labels[rackLabel] = pick(g, "1", "2", "3", "x") },
	pod: func(g *generator, pod *v1.Pod) {
		var terms []v1.NodeSelectorTerm
		for range pick(g, 0, 1, 1, 2) {
			terms = append(terms, g.nodeTerm())
		}
		if len(terms) > 0 {
			affinityOf(pod).NodeAffinity = &v1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &v1.NodeSelector{NodeSelectorTerms: terms}}
		}
	},
	moves: []move{relabelNode, {weight: 2, when: hasNodes, do: func(g *generator) scenario.Step {
		return g.updateNode(scenario.Update{Labels: map[string]*string{rackLabel: ptr.To(pick(g, "1", "3"))}})
	}}},
}

func (g *generator) nodeTerm() v1.NodeSelectorTerm {
	requirement := func(key string, operator v1.NodeSelectorOperator, values ...string) []v1.NodeSelectorRequirement {
		return []v1.NodeSelectorRequirement{{Key: key, Operator: operator, Values: values}}
	}
	inOrNot := pick(g, v1.NodeSelectorOpIn, v1.NodeSelectorOpIn, v1.NodeSelectorOpNotIn)
	var term v1.NodeSelectorTerm
	switch g.Intn(10) {
	case 0, 1, 2:
		term.MatchExpressions = requirement(v1.LabelTopologyZone, inOrNot, g.zone())
	case 3:
		term.MatchExpressions = requirement(v1.LabelTopologyZone, pick(g, v1.NodeSelectorOpExists, v1.NodeSelectorOpDoesNotExist))
	case 4:
		term.MatchExpressions = requirement(rackLabel, pick(g, v1.NodeSelectorOpGt, v1.NodeSelectorOpLt), "2")
	case 5, 6:
		term.MatchFields = requirement(metav1.ObjectNameField, inOrNot, pick(g, "n0", "n1", "n2"))
	case 7:
		term.MatchFields = append(requirement(metav1.ObjectNameField, inOrNot, "n0"), requirement(metav1.ObjectNameField, v1.NodeSelectorOpIn, g.someNode())...)
	case 8:
		term.MatchFields, term.MatchExpressions = requirement(metav1.ObjectNameField, inOrNot, g.someNode()), requirement(v1.LabelTopologyZone, v1.NodeSelectorOpIn, g.zone())
	}
	return term
}

func affinityOf(pod *v1.Pod) *v1.Affinity {
	if pod.Spec.Affinity == nil {
		pod.Spec.Affinity = &v1.Affinity{}
	}
	return pod.Spec.Affinity
}
