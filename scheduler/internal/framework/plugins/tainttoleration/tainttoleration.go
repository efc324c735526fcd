// Package tainttoleration keeps pods off nodes whose taints they do not tolerate.
package tainttoleration

import (
	"sync"

	v1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Plugin is a Filter and Score plugin.
type Plugin struct {
	Defects defect.Set
	seen    sync.Map
}

// Name implements framework.Plugin.
func (*Plugin) Name() string { return "TaintToleration" }

// Filter implements framework.FilterPlugin.
func (*Plugin) Filter(cycle *framework.Cycle, node *framework.NodeInfo) framework.Status {
	if !Admits(node.Node, cycle.Pod.Pod) {
		return framework.RefuseUnresolvable("untolerated taint")
	}
	return framework.Status{}
}

// Score implements framework.ScorePlugin. Each untolerated PreferNoSchedule taint costs a point.
func (p *Plugin) Score(cycle *framework.Cycle, node *framework.NodeInfo) float64 {
	if p.Defects.Has(defect.TaintScoreCached) {
		node = p.firstSeen(node)
	}
	return -float64(untolerated(node.Node, cycle.Pod.Pod, v1.TaintEffectPreferNoSchedule))
}

// Hint implements framework.HintPlugin.
func (*Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	return event.OpensNode(func(node *v1.Node) bool { return Admits(node, pod.Pod) })
}

// Admits reports whether a pod tolerates every taint that would keep it off a node.
func Admits(node *v1.Node, pod *v1.Pod) bool {
	return untolerated(node, pod, v1.TaintEffectNoSchedule)+untolerated(node, pod, v1.TaintEffectNoExecute) == 0
}

func untolerated(node *v1.Node, pod *v1.Pod, effect v1.TaintEffect) int {
	count := 0
	for i := range node.Spec.Taints {
		taint := &node.Spec.Taints[i]
		if taint.Effect == effect && !corev1helpers.TolerationsTolerateTaint(klog.Logger{}, pod.Spec.Tolerations, taint, false) {
			count++
		}
	}
	return count
}
