package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

func (c *Cluster) admitPod(pod *v1.Pod) error {
	if err := c.resolvePriority(pod); err != nil {
		return err
	}
	defaultPod(pod)
	for _, taint := range []string{v1.TaintNodeNotReady, v1.TaintNodeUnreachable} {
		covers := func(t v1.Toleration) bool {
			return (t.Key == taint || t.Key == "") && (t.Effect == v1.TaintEffectNoExecute || t.Effect == "")
		}
		if !slices.ContainsFunc(pod.Spec.Tolerations, covers) {
			pod.Spec.Tolerations = append(pod.Spec.Tolerations, v1.Toleration{
				Key: taint, Operator: v1.TolerationOpExists, Effect: v1.TaintEffectNoExecute, TolerationSeconds: ptr.To[int64](300),
			})
		}
	}
	for _, term := range affinityTerms(pod) {
		mergeLabelKeys(term.LabelSelector, pod, term.MatchLabelKeys, metav1.LabelSelectorOpIn)
		mergeLabelKeys(term.LabelSelector, pod, term.MismatchLabelKeys, metav1.LabelSelectorOpNotIn)
	}
	for _, constraint := range pod.Spec.TopologySpreadConstraints {
		mergeLabelKeys(constraint.LabelSelector, pod, constraint.MatchLabelKeys, metav1.LabelSelectorOpIn)
	}
	pod.Status.Phase = cmp.Or(pod.Status.Phase, v1.PodPending)
	pod.Status.QOSClass = qosClass(pod)
	if len(pod.Spec.SchedulingGates) > 0 && len(pod.Status.Conditions) == 0 {
		setCondition(pod, v1.PodCondition{
			Type: v1.PodScheduled, Status: v1.ConditionFalse, Reason: v1.PodReasonSchedulingGated, Message: "The pod has scheduling gates",
		})
	}
	return nil
}

// systemPriorities holds the classes that every cluster has.
var systemPriorities = map[string]int32{"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}

func (c *Cluster) resolvePriority(pod *v1.Pod) error {
	name := pod.Spec.PriorityClassName
	class, _ := c.table(classes).objects[key{name: name}].(*schedulingv1.PriorityClass)
	if name == "" {
		for _, object := range c.table(classes).list("") {
			if other := object.(*schedulingv1.PriorityClass); other.GlobalDefault && (class == nil || other.Value < class.Value) {
				class = other
			}
		}
	}
	value, known := systemPriorities[name]
	policy := v1.PreemptLowerPriority
	if class != nil {
		name, value, policy, known = class.Name, class.Value, *class.PreemptionPolicy, true
	}
	switch stated := pod.Spec.Priority; {
	case c.controllers.loading && stated != nil:
		// A pod outlives its class, and keeps what it was given.
		name, value, policy = pod.Spec.PriorityClassName, *stated, ptr.Deref(pod.Spec.PreemptionPolicy, policy)
	case !known && name != "":
		return apierrors.NewForbidden(pods, pod.Name, fmt.Errorf("there is no PriorityClass named %s", name))
	case c.controllers.loading:
		policy = ptr.Deref(pod.Spec.PreemptionPolicy, policy)
	case stated != nil && *stated != value:
		return apierrors.NewForbidden(pods, pod.Name, fmt.Errorf("the priority is %d, but its class gives %d", *stated, value))
	case ptr.Deref(pod.Spec.PreemptionPolicy, policy) != policy:
		return apierrors.NewForbidden(pods, pod.Name, fmt.Errorf("the preemption policy differs from its class's, %s", policy))
	}
	pod.Spec.PriorityClassName, pod.Spec.Priority, pod.Spec.PreemptionPolicy = name, &value, &policy
	return nil
}

// defaultPod sets the defaults that a scheduler can notice.
func defaultPod(pod *v1.Pod) {
	spec := &pod.Spec
	spec.SchedulerName = cmp.Or(spec.SchedulerName, v1.DefaultSchedulerName)
	spec.RestartPolicy = cmp.Or(spec.RestartPolicy, v1.RestartPolicyAlways)
	if spec.TerminationGracePeriodSeconds == nil {
		spec.TerminationGracePeriodSeconds = ptr.To[int64](v1.DefaultTerminationGracePeriodSeconds)
	}
	for _, container := range containers(pod) {
		resources := &container.Resources
		for name, limit := range resources.Limits {
			if _, ok := resources.Requests[name]; !ok {
				resources.Requests = withKey(resources.Requests, name, limit.DeepCopy())
			}
		}
		roundUp(resources.Limits)
		roundUp(resources.Requests)
		for i := range container.Ports {
			port := &container.Ports[i]
			port.Protocol = cmp.Or(port.Protocol, v1.ProtocolTCP)
			if spec.HostNetwork {
				port.HostPort = cmp.Or(port.HostPort, port.ContainerPort)
			}
		}
	}
}

func containers(pod *v1.Pod) []*v1.Container {
	all := make([]*v1.Container, 0, len(pod.Spec.InitContainers)+len(pod.Spec.Containers))
	for _, list := range [][]v1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// affinityTerms lists every pod affinity and anti-affinity term, preferred ones too.
func affinityTerms(pod *v1.Pod) []v1.PodAffinityTerm {
	if pod.Spec.Affinity == nil {
		return nil
	}
	near, away := ptr.Deref(pod.Spec.Affinity.PodAffinity, v1.PodAffinity{}), ptr.Deref(pod.Spec.Affinity.PodAntiAffinity, v1.PodAntiAffinity{})
	terms := slices.Concat(near.RequiredDuringSchedulingIgnoredDuringExecution, away.RequiredDuringSchedulingIgnoredDuringExecution)
	for _, weighted := range slices.Concat(near.PreferredDuringSchedulingIgnoredDuringExecution, away.PreferredDuringSchedulingIgnoredDuringExecution) {
		terms = append(terms, weighted.PodAffinityTerm)
	}
	return terms
}

func mergeLabelKeys(selector *metav1.LabelSelector, pod *v1.Pod, keys []string, operator metav1.LabelSelectorOperator) {
	for _, labelKey := range keys {
		value, ok := pod.Labels[labelKey]
		// A pod from a cluster dump has had its keys merged already.
		merged := func(r metav1.LabelSelectorRequirement) bool { return r.Key == labelKey && r.Operator == operator }
		if ok && selector != nil && !slices.ContainsFunc(selector.MatchExpressions, merged) {
			selector.MatchExpressions = append(selector.MatchExpressions, metav1.LabelSelectorRequirement{Key: labelKey, Operator: operator, Values: []string{value}})
		}
	}
}

func qosClass(pod *v1.Pod) v1.PodQOSClass {
	var all []v1.ResourceRequirements
	if pod.Spec.Resources != nil {
		all = append(all, *pod.Spec.Resources)
	} else {
		for _, container := range containers(pod) {
			all = append(all, container.Resources)
		}
	}
	asks, guaranteed := false, true
	for _, resources := range all {
		for _, name := range []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory} {
			request, limit := resources.Requests[name], resources.Limits[name]
			asks = asks || !request.IsZero() || !limit.IsZero()
			guaranteed = guaranteed && !limit.IsZero() && request.Cmp(limit) == 0
		}
	}
	switch {
	case !asks:
		return v1.PodQOSBestEffort
	case guaranteed:
		return v1.PodQOSGuaranteed
	}
	return v1.PodQOSBurstable
}

func isExtended(name v1.ResourceName) bool {
	return strings.Contains(string(name), "/") && !strings.Contains(string(name), v1.ResourceDefaultNamespacePrefix)
}
