package cluster

import (
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	resourcehelper "k8s.io/component-helpers/resource"
)

func (v *validator) pod(pod *v1.Pod) {
	spec := &pod.Spec
	v.require(len(spec.Containers) > 0, "spec.containers", "may not be empty")
	v.require(spec.NodeName == "" || len(spec.SchedulingGates) == 0, "spec.nodeName", "may not be set while the pod has scheduling gates")
	v.require(distinct(spec.SchedulingGates, func(g v1.PodSchedulingGate) string { return g.Name }), "spec.schedulingGates", "must differ in name")
	if len(spec.NodeSelector) > 0 {
		*v = append(*v, metavalidation.ValidateLabels(spec.NodeSelector, specPath.Child("nodeSelector"))...)
	}
	all := containers(pod)
	v.require(distinct(all, func(c *v1.Container) string { return c.Name }), "spec.containers", "must differ in name")
	for _, container := range all {
		v.container(container, spec.HostNetwork)
	}
	v.hostPorts(spec.Containers)
	v.require(distinct(spec.ResourceClaims, func(c v1.PodResourceClaim) string { return c.Name }), "spec.resourceClaims", "must differ in name")
	v.require(distinct(spec.Volumes, func(volume v1.Volume) string { return volume.Name }), "spec.volumes", "must differ in name")
	for _, claim := range spec.ResourceClaims {
		v.require((claim.ResourceClaimName == nil) != (claim.ResourceClaimTemplateName == nil), "spec.resourceClaims", "each needs either a claim or a template")
	}
	for _, volume := range spec.Volumes {
		v.require(volume.Ephemeral == nil || volume.Ephemeral.VolumeClaimTemplate != nil, "spec.volumes", "an ephemeral volume needs a volumeClaimTemplate")
	}
	v.quantities(spec.Overhead, "spec.overhead")
	for name := range spec.Overhead {
		v.require(isContainerResource(name), "spec.overhead", "a resource of your own needs a domain, as in example.com/gpu")
	}
	if spec.Resources != nil {
		v.quantities(spec.Resources.Requests, "spec.resources")
		for name := range spec.Resources.Requests {
			v.require(resourcehelper.IsSupportedPodLevelResource(name), "spec.resources", "a pod may ask only for cpu, memory and huge pages")
		}
		for name, sum := range resourcehelper.AggregateContainerRequests(pod, resourcehelper.PodResourcesOptions{}) {
			total, ok := spec.Resources.Requests[name]
			v.require(!ok || total.Cmp(sum) >= 0, "spec.resources", "must cover the containers' requests")
		}
	}
	for _, t := range spec.Tolerations {
		exists := t.Operator == v1.TolerationOpExists
		v.require(slices.Contains([]v1.TolerationOperator{"", "Equal", "Exists", "Lt", "Gt"}, t.Operator), "spec.tolerations", "unknown operator")
		v.require(exists || t.Key != "", "spec.tolerations", "an empty key needs the operator Exists")
		v.require(!exists || t.Value == "", "spec.tolerations", "the operator Exists takes no value")
		if t.Operator == v1.TolerationOpLt || t.Operator == v1.TolerationOpGt {
			number, _ := strconv.ParseInt(t.Value, 10, 64)
			v.require(strconv.FormatInt(number, 10) == t.Value, "spec.tolerations", "Lt and Gt need a whole number with no leading zero")
		} else if t.Key != v1.TaintNodeNotReady && t.Key != v1.TaintNodeUnreachable || !exists {
			v.label(t.Key, "spec.tolerations", t.Value)
		}
		v.require(t.Effect == "" || isEffect(t.Effect), "spec.tolerations", "unknown effect")
		v.require(t.TolerationSeconds == nil || t.Effect == v1.TaintEffectNoExecute, "spec.tolerations", "tolerationSeconds needs the effect NoExecute")
	}
	if spec.Affinity != nil && spec.Affinity.NodeAffinity != nil {
		v.nodeAffinity(spec.Affinity.NodeAffinity)
	}
	for _, term := range preferredTerms(pod) {
		v.weight(term.Weight, "spec.affinity")
	}
	for _, term := range AffinityTerms(pod) {
		v.require(term.TopologyKey != "", "spec.affinity", "each term needs a topologyKey")
		v.label(term.TopologyKey, "spec.affinity")
		v.require(term.LabelSelector != nil || len(term.MatchLabelKeys)+len(term.MismatchLabelKeys) == 0, "spec.affinity", "label keys need a labelSelector")
		v.selector(term.LabelSelector, "spec.affinity")
		v.selector(term.NamespaceSelector, "spec.affinity")
	}
	v.spread(spec.TopologySpreadConstraints)
}

func (v *validator) weight(weight int32, path string) {
	v.require(weight >= 1 && weight <= 100, path, "a weight must be between 1 and 100")
}

func (v *validator) hostPorts(containers []v1.Container) {
	var taken []v1.ContainerPort
	for _, container := range containers {
		for _, port := range container.Ports {
			if port.Name, port.ContainerPort = "", 0; port.HostPort != 0 {
				v.require(!slices.Contains(taken, port), "spec.containers", "a host port may be used once")
				taken = append(taken, port)
			}
		}
	}
}

func isContainerResource(name v1.ResourceName) bool {
	return name == v1.ResourceCPU || name == v1.ResourceMemory || name == v1.ResourceEphemeralStorage ||
		strings.HasPrefix(string(name), v1.ResourceHugePagesPrefix) || strings.Contains(string(name), "/")
}

func (v *validator) container(container *v1.Container, hostNetwork bool) {
	const path = "spec.containers"
	v.require(container.Name != "" && container.Image != "", path, "each needs a name and an image")
	v.quantities(container.Resources.Requests, path)
	for name, request := range container.Resources.Requests {
		v.require(isContainerResource(name), path, "a resource of your own needs a domain, as in example.com/gpu")
		limit, limited := container.Resources.Limits[name]
		v.require(!limited || request.Cmp(limit) <= 0, path, "a request may not exceed its limit")
		v.require(!isExtended(name) || limited && request.Cmp(limit) == 0, path, "an extended resource needs a limit equal to its request")
	}
	for _, port := range container.Ports {
		v.require(port.ContainerPort > 0 && port.ContainerPort < 1<<16 && port.HostPort >= 0 && port.HostPort < 1<<16, path, "a port must be between 1 and 65535")
		v.require(!hostNetwork || port.HostPort == port.ContainerPort, path, "under hostNetwork, hostPort must equal containerPort")
	}
}

func (v *validator) nodeAffinity(affinity *v1.NodeAffinity) {
	const path = "spec.affinity.nodeAffinity"
	var terms []v1.NodeSelectorTerm
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		terms = slices.Clone(required.NodeSelectorTerms)
		v.require(len(terms) > 0, path, "needs at least one term")
		for _, term := range terms {
			for _, r := range term.MatchExpressions {
				v.label(r.Key, path, r.Values...)
			}
		}
	}
	for _, preferred := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		terms = append(terms, preferred.Preference)
		v.weight(preferred.Weight, path)
	}
	for _, term := range terms {
		for _, r := range term.MatchExpressions {
			comparison := r.Operator == v1.NodeSelectorOpGt || r.Operator == v1.NodeSelectorOpLt
			v.require(r.Key != "" && (comparison && len(r.Values) == 1 || suits(string(r.Operator), r.Values)), path, "an expression needs a key, and values that suit its operator")
		}
		for _, r := range term.MatchFields {
			v.require(r.Key == metav1.ObjectNameField && len(r.Values) == 1 && suits(string(r.Operator), r.Values), path, "a field selector must compare metadata.name with one value")
		}
	}
}

func (v *validator) spread(constraints []v1.TopologySpreadConstraint) {
	const path = "spec.topologySpreadConstraints"
	for i, c := range constraints {
		hard := c.WhenUnsatisfiable == v1.DoNotSchedule
		v.require(c.MaxSkew > 0 && c.TopologyKey != "" && (hard || c.WhenUnsatisfiable == v1.ScheduleAnyway), path, "each needs maxSkew, topologyKey and whenUnsatisfiable")
		v.require(c.MinDomains == nil || hard && *c.MinDomains > 0, path, "minDomains must be positive, and needs DoNotSchedule")
		for _, policy := range []*v1.NodeInclusionPolicy{c.NodeAffinityPolicy, c.NodeTaintsPolicy} {
			v.require(policy == nil || *policy == v1.NodeInclusionPolicyHonor || *policy == v1.NodeInclusionPolicyIgnore, path, "a policy must be Honor or Ignore")
		}
		v.require(c.LabelSelector != nil || len(c.MatchLabelKeys) == 0, path, "matchLabelKeys needs a labelSelector")
		v.require(!slices.ContainsFunc(constraints[:i], func(other v1.TopologySpreadConstraint) bool {
			return other.TopologyKey == c.TopologyKey && other.WhenUnsatisfiable == c.WhenUnsatisfiable
		}), path, "must differ in topologyKey or whenUnsatisfiable")
		v.selector(c.LabelSelector, path)
	}
}

func (v *validator) selector(selector *metav1.LabelSelector, path string) {
	if selector != nil {
		*v = append(*v, metavalidation.ValidateLabelSelector(selector, metavalidation.LabelSelectorValidationOptions{}, field.NewPath(path))...)
	}
}

func suits(operator string, values []string) bool {
	switch metav1.LabelSelectorOperator(operator) {
	case metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn:
		return len(values) > 0
	case metav1.LabelSelectorOpExists, metav1.LabelSelectorOpDoesNotExist:
		return len(values) == 0
	}
	return false
}
