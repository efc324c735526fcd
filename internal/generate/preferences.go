package generate

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
)

// preferences forbid nothing. They decide between the nodes that fit.
var preferences = &Feature{
	Percent: 14,
	Pod: func(g *Generator, pod *v1.Pod) {
		for range Pick(g, 1, 1, 0, 2) {
			g.prefer(pod)
		}
	},
	Node: func(g *Generator, node *v1.Node) {
		for _, key := range []string{"s0", "s1"}[:Pick(g, 0, 0, 1, 2)] {
			node.Spec.Taints = append(node.Spec.Taints, v1.Taint{Key: key, Effect: v1.TaintEffectPreferNoSchedule})
		}
		node.Status.Images = g.images()
	},
	Moves: []Move{relabelPod, relabelNode, {Weight: 1, When: hasNodes, Do: func(g *Generator) scenario.Step {
		return g.updateNode(scenario.Update{Patch: patchOf(&v1.Node{Status: v1.NodeStatus{Images: g.images()}}, []string{"status.images"})})
	}}},
}

func (g *Generator) images() []v1.ContainerImage {
	return []v1.ContainerImage{{Names: []string{"app:latest"}, SizeBytes: 600 << 20}, {Names: []string{"big:1"}, SizeBytes: 1500 << 20}}[:Pick(g, 0, 1, 0, 2)]
}

func (g *Generator) prefer(pod *v1.Pod) {
	weight := Pick[int32](g, 1, 100, 30)
	switch affinity := affinityOf(pod); g.Intn(6) {
	case 0:
		affinity.NodeAffinity = ptr.To(ptr.Deref(affinity.NodeAffinity, v1.NodeAffinity{}))
		terms := &affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		*terms = append(*terms, v1.PreferredSchedulingTerm{Weight: weight, Preference: g.nodeTerm()})
	case 1:
		affinity.PodAffinity = ptr.To(ptr.Deref(affinity.PodAffinity, v1.PodAffinity{}))
		terms := &affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		*terms = append(*terms, v1.WeightedPodAffinityTerm{Weight: weight, PodAffinityTerm: g.podTerm()})
	case 2:
		affinity.PodAntiAffinity = ptr.To(ptr.Deref(affinity.PodAntiAffinity, v1.PodAntiAffinity{}))
		terms := &affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		*terms = append(*terms, v1.WeightedPodAffinityTerm{Weight: weight, PodAffinityTerm: g.podTerm()})
	case 3:
		soft := v1.TopologySpreadConstraint{TopologyKey: g.topologyKey(), MaxSkew: Pick[int32](g, 1, 1, 2), WhenUnsatisfiable: v1.ScheduleAnyway, LabelSelector: g.podSelector()}
		if !slices.ContainsFunc(pod.Spec.TopologySpreadConstraints, func(c v1.TopologySpreadConstraint) bool { return c.WhenUnsatisfiable == v1.ScheduleAnyway }) {
			pod.Spec.TopologySpreadConstraints = append(pod.Spec.TopologySpreadConstraints, soft)
		}
	case 4:
		pod.Spec.Tolerations = append(pod.Spec.Tolerations, v1.Toleration{
			Key: Pick(g, "s0", "s1"), Operator: v1.TolerationOpExists, Effect: Pick(g, "", v1.TaintEffectPreferNoSchedule, v1.TaintEffectNoSchedule),
		})
	case 5:
		if g.Gates["ImageVolume"] && len(pod.Spec.Volumes) == 0 && g.OneIn(3) {
			addVolume(pod, "model", v1.VolumeSource{Image: &v1.ImageVolumeSource{Reference: "big:1"}})
		} else {
			pod.Spec.Containers[0].Image = "big:1"
		}
	}
}
