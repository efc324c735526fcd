// Package nodeunschedulable keeps pods off cordoned nodes.
package nodeunschedulable

import (
	v1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Plugin is a Filter plugin.
type Plugin struct{}

// Name implements framework.Plugin.
func (Plugin) Name() string { return "NodeUnschedulable" }

// Filter implements framework.FilterPlugin.
func (Plugin) Filter(cycle *framework.Cycle, node *framework.NodeInfo) framework.Status {
	if !admits(node.Node, cycle.Pod.Pod) {
		return framework.RefuseUnresolvable("cordoned")
	}
	return framework.Status{}
}

// Hint implements framework.HintPlugin.
func (Plugin) Hint(pod *framework.PodInfo, event *framework.Event) bool {
	return event.OpensNode(func(node *v1.Node) bool { return admits(node, pod.Pod) })
}

func admits(node *v1.Node, pod *v1.Pod) bool {
	cordon := v1.Taint{Key: v1.TaintNodeUnschedulable, Effect: v1.TaintEffectNoSchedule}
	return !node.Spec.Unschedulable || corev1helpers.TolerationsTolerateTaint(klog.Logger{}, pod.Spec.Tolerations, &cordon, false)
}
