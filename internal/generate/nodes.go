package generate

import (
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// The features here tie a pod to some nodes, whatever other pods there are.

const rackLabel = "rack"

func (g *Generator) zone() string { return Pick(g, "z0", "z1", "z0", "z1", "z2") }

var taints = &Feature{
	Percent: 30,
	Node:    func(g *Generator, node *v1.Node) { node.Spec.Taints = g.taints() },
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(3) {
			pod.Spec.Tolerations = append(pod.Spec.Tolerations, some(g, 2, g.toleration)...)
		}
	},
	Moves: []Move{
		{Weight: 6, When: hasNodes, Do: func(g *Generator) scenario.Step { return g.updateNode(scenario.Update{Taints: ptr.To(g.taints())}) }},
		{Weight: 10, When: HasPods, Do: func(g *Generator) scenario.Step {
			return g.UpdatePod(scenario.Update{Tolerations: []v1.Toleration{g.toleration()}})
		}},
	},
}

func (g *Generator) taints() []v1.Taint {
	list := []v1.Taint{}
	for _, key := range []string{"t0", "t1"}[:Pick(g, 0, 1, 1, 1, 0, 2)] {
		list = append(list, v1.Taint{Key: key, Value: Pick(g, "", "", "x"),
			Effect: Pick(g, v1.TaintEffectNoSchedule, v1.TaintEffectNoSchedule, v1.TaintEffectNoExecute, v1.TaintEffectNoSchedule, v1.TaintEffectPreferNoSchedule)})
	}
	return list
}

func (g *Generator) toleration() v1.Toleration {
	exists := v1.TolerationOpExists
	return Pick(g,
		v1.Toleration{Key: "t0", Operator: exists}, v1.Toleration{Key: "t0", Operator: exists}, v1.Toleration{Key: "t1", Operator: exists},
		v1.Toleration{Key: "t0", Operator: exists, Effect: v1.TaintEffectNoSchedule}, v1.Toleration{Key: "t0", Value: "x"},
		v1.Toleration{Key: "t0"}, v1.Toleration{Operator: exists},
	)
}

var cordons = &Feature{
	Percent: 22,
	Node:    func(g *Generator, node *v1.Node) { node.Spec.Unschedulable = g.OneIn(3) },
	Moves: []Move{
		{Weight: 6, When: hasNodes, Do: func(g *Generator) scenario.Step {
			return g.updateNode(scenario.Update{Unschedulable: ptr.To(g.OneIn(2))})
		}},
		{Weight: 1, When: HasPods, Do: func(g *Generator) scenario.Step {
			return g.UpdatePod(scenario.Update{Tolerations: []v1.Toleration{{Key: v1.TaintNodeUnschedulable, Operator: v1.TolerationOpExists}}})
		}},
	},
}

var ports = &Feature{Percent: 15, Pod: func(g *Generator, pod *v1.Pod) {
	if g.OneIn(3) {
		// A port that only the container has takes nothing from the node.
		pod.Spec.Containers[0].Ports = []v1.ContainerPort{{ContainerPort: 80}}
		return
	}
	port := v1.ContainerPort{
		ContainerPort: Pick[int32](g, 80, 80, 81), Protocol: Pick(g, "", "", "", v1.ProtocolUDP), HostIP: Pick(g, "", "", "10.0.0.1", "10.0.0.2", "0.0.0.0"),
	}
	if pod.Spec.HostNetwork = g.OneIn(6); !pod.Spec.HostNetwork {
		port.HostPort, port.ContainerPort = port.ContainerPort, 80
	}
	container := &pod.Spec.Containers[0]
	if len(pod.Spec.InitContainers) > 0 && g.OneIn(2) {
		container = &pod.Spec.InitContainers[0]
	}
	container.Ports = []v1.ContainerPort{port}
	if g.OneIn(5) {
		container.Ports = append(container.Ports, v1.ContainerPort{ContainerPort: 82, HostPort: 82})
	}
}}

var relabelNode = Move{Weight: 5, When: hasNodes, Do: func(g *Generator) scenario.Step {
	return g.updateNode(scenario.Update{Labels: map[string]*string{v1.LabelTopologyZone: Pick(g, ptr.To(g.zone()), ptr.To(g.zone()), nil)}})
}}

var nodeSelectors = &Feature{
	Percent: 18,
	Pod: func(g *Generator, pod *v1.Pod) {
		if g.OneIn(2) {
			pod.Spec.NodeSelector = Pick(g, map[string]string{v1.LabelTopologyZone: g.zone()}, map[string]string{v1.LabelHostname: g.someNode()},
				map[string]string{v1.LabelTopologyZone: g.zone()}, map[string]string{v1.LabelHostname: g.someNode(), v1.LabelTopologyZone: g.zone()})
		}
	},
	Moves: []Move{relabelNode},
}

var nodeAffinity = &Feature{
	Percent: 18,
	Node:    func(g *Generator, node *v1.Node) { node.Labels[rackLabel] = Pick(g, "1", "2", "3", "x") },
	Pod: func(g *Generator, pod *v1.Pod) {
		var terms []v1.NodeSelectorTerm
		for range Pick(g, 0, 1, 1, 2) {
			terms = append(terms, g.nodeTerm())
		}
		if len(terms) > 0 {
			affinityOf(pod).NodeAffinity = &v1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &v1.NodeSelector{NodeSelectorTerms: terms}}
		}
	},
	Moves: []Move{relabelNode, {Weight: 2, When: hasNodes, Do: func(g *Generator) scenario.Step {
		return g.updateNode(scenario.Update{Labels: map[string]*string{rackLabel: ptr.To(Pick(g, "1", "3"))}})
	}}},
}

func (g *Generator) nodeTerm() v1.NodeSelectorTerm {
	requirement := func(key string, operator v1.NodeSelectorOperator, values ...string) []v1.NodeSelectorRequirement {
		return []v1.NodeSelectorRequirement{{Key: key, Operator: operator, Values: values}}
	}
	inOrNot := Pick(g, v1.NodeSelectorOpIn, v1.NodeSelectorOpIn, v1.NodeSelectorOpNotIn)
	var term v1.NodeSelectorTerm
	switch g.Intn(10) {
	case 0, 1, 2:
		term.MatchExpressions = requirement(v1.LabelTopologyZone, inOrNot, some(g, 2, g.zone)...)
		if g.OneIn(5) {
			term.MatchExpressions = append(term.MatchExpressions, requirement(rackLabel, v1.NodeSelectorOpIn, "1", "2")...)
		}
	case 3:
		term.MatchExpressions = requirement(v1.LabelTopologyZone, Pick(g, v1.NodeSelectorOpExists, v1.NodeSelectorOpDoesNotExist))
	case 4:
		term.MatchExpressions = requirement(rackLabel, Pick(g, v1.NodeSelectorOpGt, v1.NodeSelectorOpLt), "2")
	case 5, 6:
		term.MatchFields = requirement(metav1.ObjectNameField, inOrNot, Pick(g, "n0", "n1", "n2"))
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

// declaredFeatures are what a kubelet says that it can do, and a pod may need.
var declaredFeatures = &Feature{
	Percent: 2,
	needs:   needsGate("NodeDeclaredFeatures"),
	Pod: func(g *Generator, pod *v1.Pod) {
		if main := &pod.Spec.Containers[0]; g.OneIn(2) {
			main.RestartPolicy, main.RestartPolicyRules = ptr.To(v1.ContainerRestartPolicyNever), []v1.ContainerRestartRule{{
				Action:    v1.ContainerRestartRuleActionRestartAllContainers,
				ExitCodes: &v1.ContainerRestartRuleOnExitCodes{Operator: v1.ContainerRestartRuleOnExitCodesOpIn, Values: []int32{1}},
			}}
		}
	},
	Node: func(g *Generator, node *v1.Node) { node.Status.DeclaredFeatures = g.declared() },
	Moves: []Move{{Weight: 8, When: hasNodes, Do: func(g *Generator) scenario.Step {
		return g.updateNode(scenario.Update{Patch: patchOf(&v1.Node{Status: v1.NodeStatus{DeclaredFeatures: g.declared()}}, []string{"status.declaredFeatures"})})
	}}},
}

func (g *Generator) declared() []string {
	return Pick(g, nil, []string{"RestartAllContainersOnContainerExits"})
}
