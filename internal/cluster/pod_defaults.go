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
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"
)

func (c *Cluster) admitPod(pod *v1.Pod) error {
	if err := c.resolvePriority(pod); err != nil {
		return err
	}
	defaultPod(pod)
	tolerateOutages(pod)
	for _, term := range AffinityTerms(pod) {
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

// tolerateOutages applies to updates too.
func tolerateOutages(pod *v1.Pod) {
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

// defaultPod leaves out the defaults inside probes and environment variables, and in volumes that make no claim.
func defaultPod(pod *v1.Pod) {
	spec := &pod.Spec
	spec.SchedulerName = cmp.Or(spec.SchedulerName, v1.DefaultSchedulerName)
	spec.RestartPolicy = cmp.Or(spec.RestartPolicy, v1.RestartPolicyAlways)
	spec.DNSPolicy = cmp.Or(spec.DNSPolicy, v1.DNSClusterFirst)
	fill(&spec.TerminationGracePeriodSeconds, v1.DefaultTerminationGracePeriodSeconds)
	fill(&spec.SecurityContext, v1.PodSecurityContext{})
	fill(&spec.EnableServiceLinks, v1.DefaultEnableServiceLinks)
	roundUp(spec.Overhead)
	for _, volume := range spec.Volumes {
		if volume.Ephemeral != nil && volume.Ephemeral.VolumeClaimTemplate != nil {
			fill(&volume.Ephemeral.VolumeClaimTemplate.Spec.VolumeMode, v1.PersistentVolumeFilesystem)
		}
	}
	for _, container := range containers(pod) {
		container.ImagePullPolicy = cmp.Or(container.ImagePullPolicy, pullPolicy(container.Image))
		container.TerminationMessagePath = cmp.Or(container.TerminationMessagePath, v1.TerminationMessagePathDefault)
		container.TerminationMessagePolicy = cmp.Or(container.TerminationMessagePolicy, v1.TerminationMessageReadFile)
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
	if spec.Resources != nil {
		defaultPodRequests(pod)
	}
}

// defaultPodRequests gives a pod with limits of its own the requests of its containers, or
// else those limits.
func defaultPodRequests(pod *v1.Pod) {
	own := pod.Spec.Resources
	if len(own.Limits) > 0 {
		for _, source := range []v1.ResourceList{resourcehelper.AggregateContainerRequests(pod, resourcehelper.PodResourcesOptions{}), own.Limits} {
			for name, quantity := range source {
				if _, set := own.Requests[name]; !set && (name == v1.ResourceCPU || name == v1.ResourceMemory) {
					own.Requests = withKey(own.Requests, name, quantity.DeepCopy())
				}
			}
		}
	}
	roundUp(own.Limits)
	roundUp(own.Requests)
}

// pullPolicy is Always for an image that may change under its name.
func pullPolicy(image string) v1.PullPolicy {
	name, _, pinned := strings.Cut(image[strings.LastIndex(image, "/")+1:], "@")
	if _, tag, tagged := strings.Cut(name, ":"); tag == "latest" || !tagged && !pinned {
		return v1.PullAlways
	}
	return v1.PullIfNotPresent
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

// AffinityTerms lists every pod affinity and anti-affinity term, preferred ones too.
func AffinityTerms(pod *v1.Pod) []v1.PodAffinityTerm {
	if pod.Spec.Affinity == nil {
		return nil
	}
	near, away := ptr.Deref(pod.Spec.Affinity.PodAffinity, v1.PodAffinity{}), ptr.Deref(pod.Spec.Affinity.PodAntiAffinity, v1.PodAntiAffinity{})
	terms := slices.Concat(near.RequiredDuringSchedulingIgnoredDuringExecution, away.RequiredDuringSchedulingIgnoredDuringExecution)
	for _, weighted := range preferredTerms(pod) {
		terms = append(terms, weighted.PodAffinityTerm)
	}
	return terms
}

func preferredTerms(pod *v1.Pod) []v1.WeightedPodAffinityTerm {
	affinity := ptr.Deref(pod.Spec.Affinity, v1.Affinity{})
	near, away := ptr.Deref(affinity.PodAffinity, v1.PodAffinity{}), ptr.Deref(affinity.PodAntiAffinity, v1.PodAntiAffinity{})
	return slices.Concat(near.PreferredDuringSchedulingIgnoredDuringExecution, away.PreferredDuringSchedulingIgnoredDuringExecution)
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
