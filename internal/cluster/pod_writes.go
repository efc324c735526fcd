package cluster

import (
	"cmp"
	"maps"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

var specPath = field.NewPath("spec")

func admitPodChange(old, next *v1.Pod, subresource string) error {
	switch subresource {
	case "status":
		return admitPodStatus(old, next)
	case "resize":
		if err := admitResize(old, next); err != nil {
			return err
		}
	default:
		defaultPod(next)
		tolerateOutages(next)
		next.Spec.Priority, next.Spec.PreemptionPolicy = cmp.Or(next.Spec.Priority, old.Spec.Priority), cmp.Or(next.Spec.PreemptionPolicy, old.Spec.PreemptionPolicy)
		if !same(&old.Spec, withoutAllowedChanges(old, next)) {
			return invalid(next, field.Forbidden(specPath, "a pod update may only change images, add tolerations, remove gates and narrow a gated pod's nodes"))
		}
	}
	return validate(next)
}

func admitPodStatus(old, next *v1.Pod) error {
	nominated := next.Status.NominatedNodeName
	if old.Spec.NodeName != "" && nominated != "" && nominated != old.Status.NominatedNodeName {
		return invalid(next, field.Forbidden(field.NewPath("status", "nominatedNodeName"), "may not be set on a bound pod"))
	}
	next.OwnerReferences = old.OwnerReferences
	if nominated != "" && nominated != old.Status.NominatedNodeName && len(validation.IsDNS1123Subdomain(nominated)) > 0 {
		return invalid(next, field.Invalid(field.NewPath("status", "nominatedNodeName"), nominated, "is not the name of a node"))
	}
	if next.Status.QOSClass = cmp.Or(next.Status.QOSClass, old.Status.QOSClass); next.Status.QOSClass != old.Status.QOSClass {
		return invalid(next, field.Forbidden(field.NewPath("status", "qosClass"), "may not be changed"))
	}
	next.Status.Conditions = slices.Clone(next.Status.Conditions)
	for i := range next.Status.Conditions {
		condition := &next.Status.Conditions[i]
		condition.LastTransitionTime = condition.LastTransitionTime.Rfc3339Copy()
		condition.LastProbeTime = condition.LastProbeTime.Rfc3339Copy()
	}
	return nil
}

// admitResize keeps only the change of container resources.
func admitResize(old, next *v1.Pod) error {
	if own := old.Spec.Resources; own != nil && len(own.Requests)+len(own.Limits) > 0 {
		return invalid(next, field.Forbidden(specPath, "a pod with resources of its own may not be resized"))
	}
	defaultPod(next)
	asked := containers(next)
	*next = *old.DeepCopy()
	for i, container := range containers(next) {
		if i >= len(asked) || asked[i].Name != container.Name {
			return invalid(next, field.Forbidden(specPath, "a resize may not add, remove or reorder containers"))
		}
		for _, lists := range [][2]v1.ResourceList{
			{container.Resources.Requests, asked[i].Resources.Requests},
			{container.Resources.Limits, asked[i].Resources.Limits},
		} {
			if !onlyResizes(lists[0], lists[1]) {
				return invalid(next, field.Forbidden(specPath, "a resize may only change cpu and memory, and may not remove them"))
			}
		}
		if i < len(next.Spec.InitContainers) && ptr.Deref(container.RestartPolicy, "") != v1.ContainerRestartPolicyAlways && !same(&container.Resources, &asked[i].Resources) {
			return invalid(next, field.Forbidden(specPath, "of init containers, only a sidecar may be resized"))
		}
		container.Resources = asked[i].Resources
	}
	defaultPod(next)
	if qosClass(next) != old.Status.QOSClass {
		return invalid(next, field.Invalid(specPath, qosClass(next), "a resize may not change the QoS class"))
	}
	return nil
}

func onlyResizes(old, next v1.ResourceList) bool {
	for name := range old {
		if _, ok := next[name]; !ok {
			return false
		}
	}
	for name, quantity := range next {
		if before, ok := old[name]; name != v1.ResourceCPU && name != v1.ResourceMemory && (!ok || quantity.Cmp(before) != 0) {
			return false
		}
	}
	return true
}

// withoutAllowedChanges returns the next spec with each legal change undone.
func withoutAllowedChanges(oldPod, nextPod *v1.Pod) *v1.PodSpec {
	old, spec := &oldPod.Spec, nextPod.Spec
	if ptr.Deref(spec.ActiveDeadlineSeconds, math.MaxInt64) <= ptr.Deref(old.ActiveDeadlineSeconds, math.MaxInt64) {
		spec.ActiveDeadlineSeconds = old.ActiveDeadlineSeconds
	}
	spec.Containers, spec.InitContainers = withImages(spec.Containers, old.Containers), withImages(spec.InitContainers, old.InitContainers)
	sameToleration := func(a, b v1.Toleration) bool { return a.MatchToleration(&b) }
	if containsAll(spec.Tolerations, old.Tolerations, sameToleration) {
		spec.Tolerations = old.Tolerations
	}
	if containsAll(old.SchedulingGates, spec.SchedulingGates, func(a, b v1.PodSchedulingGate) bool { return a == b }) {
		spec.SchedulingGates = old.SchedulingGates
	}
	if len(old.SchedulingGates) == 0 {
		return &spec
	}
	both := map[string]string{}
	maps.Copy(both, spec.NodeSelector)
	maps.Copy(both, old.NodeSelector)
	if maps.Equal(both, spec.NodeSelector) {
		spec.NodeSelector = old.NodeSelector
	}
	before, after := ptr.Deref(old.Affinity, v1.Affinity{}), ptr.Deref(spec.Affinity, v1.Affinity{})
	if narrows(before.NodeAffinity, after.NodeAffinity) {
		if after.NodeAffinity = before.NodeAffinity; same(&before, &after) {
			spec.Affinity = old.Affinity
		}
	}
	return &spec
}

func withImages(containers, from []v1.Container) []v1.Container {
	containers = slices.Clone(containers)
	for i := range min(len(containers), len(from)) {
		containers[i].Image = from[i].Image
	}
	return containers
}

func containsAll[T any](list, wanted []T, equal func(a, b T) bool) bool {
	return !slices.ContainsFunc(wanted, func(want T) bool {
		return !slices.ContainsFunc(list, func(have T) bool { return equal(have, want) })
	})
}

// narrows reports whether each required term only gains requirements.
func narrows(old, next *v1.NodeAffinity) bool {
	terms := func(a *v1.NodeAffinity) []v1.NodeSelectorTerm {
		return ptr.Deref(ptr.Deref(a, v1.NodeAffinity{}).RequiredDuringSchedulingIgnoredDuringExecution, v1.NodeSelector{}).NodeSelectorTerms
	}
	extends := func(before, after []v1.NodeSelectorRequirement) bool {
		return len(after) >= len(before) && equality.Semantic.DeepEqual(before, after[:len(before)])
	}
	return len(terms(old)) == 0 || slices.EqualFunc(terms(old), terms(next), func(before, after v1.NodeSelectorTerm) bool {
		empty := len(before.MatchExpressions)+len(before.MatchFields) == 0
		if empty && len(after.MatchExpressions)+len(after.MatchFields) > 0 {
			return false
		}
		return extends(before.MatchExpressions, after.MatchExpressions) && extends(before.MatchFields, after.MatchFields)
	})
}

func (c *Cluster) bind(binding *v1.Binding, by history.Actor) error {
	t := c.table(pods)
	if binding.Target.Name == "" || cmp.Or(binding.Target.Kind, "Node") != "Node" {
		return invalid(binding, field.Required(field.NewPath("target"), "it must name a node"))
	}
	object, err := t.get(keyOf(binding))
	if err != nil {
		return err
	}
	switch old := object.(*v1.Pod); {
	case binding.UID != "" && binding.UID != old.UID:
		return conflict(t, old.Name, "the UID is %s, not %s", old.UID, binding.UID)
	case binding.ResourceVersion != "" && binding.ResourceVersion != old.ResourceVersion:
		return conflict(t, old.Name, "the object has been modified since version %s", binding.ResourceVersion)
	case old.DeletionTimestamp != nil:
		return conflict(t, old.Name, "the pod is being deleted")
	case old.Spec.NodeName != "":
		return conflict(t, old.Name, "the pod is already assigned to node %q", old.Spec.NodeName)
	case len(old.Spec.SchedulingGates) > 0:
		return conflict(t, old.Name, "the pod has scheduling gates")
	}
	next := *object.(*v1.Pod)
	next.Spec.NodeName, next.Status.NominatedNodeName = binding.Target.Name, ""
	for name, value := range binding.Annotations {
		next.Annotations = withKey(next.Annotations, name, value)
	}
	setCondition(&next, v1.PodCondition{Type: v1.PodScheduled, Status: v1.ConditionTrue})
	c.commit(t, object, &next, by)
	return nil
}

// setCondition replaces the pod's list, so the pod may be a shallow copy.
func setCondition(pod *v1.Pod, condition v1.PodCondition) {
	conditions := slices.Clone(pod.Status.Conditions)
	condition.LastTransitionTime = now()
	if i := slices.IndexFunc(conditions, func(c v1.PodCondition) bool { return c.Type == condition.Type }); i >= 0 {
		if conditions[i].Status == condition.Status {
			condition.LastTransitionTime = conditions[i].LastTransitionTime
		}
		conditions[i] = condition
	} else {
		conditions = append(conditions, condition)
	}
	pod.Status.Conditions = conditions
}

func finished(pod *v1.Pod) bool {
	return pod.Status.Phase == v1.PodSucceeded || pod.Status.Phase == v1.PodFailed
}

func gracePeriod(pod *v1.Pod, options metav1.DeleteOptions) int64 {
	if pod.DeletionTimestamp == nil && (pod.Spec.NodeName == "" || finished(pod)) {
		return 0
	}
	grace := *cmp.Or(options.GracePeriodSeconds, pod.DeletionGracePeriodSeconds, pod.Spec.TerminationGracePeriodSeconds)
	if grace < 0 {
		return 1
	}
	return grace
}
