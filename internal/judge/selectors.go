package judge

import (
	"slices"
	"strconv"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Selectors and tolerations are matched here, and not by the libraries that
// schedulers use, so that a mistake in those cannot agree with itself.

func selects(selector *metav1.LabelSelector, labels map[string]string) bool {
	if selector == nil || !hasAll(labels, selector.MatchLabels) {
		return false
	}
	for _, r := range selector.MatchExpressions {
		if !meets(labels, r.Key, string(r.Operator), r.Values) {
			return false
		}
	}
	return true
}

func isEmpty(selector *metav1.LabelSelector) bool {
	return selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) == 0
}

func hasAll(labels, wanted map[string]string) bool {
	for key, want := range wanted {
		if have, ok := labels[key]; !ok || have != want {
			return false
		}
	}
	return true
}

func meets(labels map[string]string, key, operator string, values []string) bool {
	value, has := labels[key]
	switch v1.NodeSelectorOperator(operator) {
	case v1.NodeSelectorOpIn:
		return has && slices.Contains(values, value)
	case v1.NodeSelectorOpNotIn:
		return !has || !slices.Contains(values, value)
	case v1.NodeSelectorOpExists:
		return has
	case v1.NodeSelectorOpDoesNotExist:
		return !has
	}
	return len(values) == 1 && compares(operator, value, values[0])
}

// compares applies Gt or Lt to two whole numbers.
func compares(operator, left, right string) bool {
	a, errA := strconv.ParseInt(left, 10, 64)
	b, errB := strconv.ParseInt(right, 10, 64)
	return errA == nil && errB == nil && (operator == "Gt" && a > b || operator == "Lt" && a < b)
}

func wantsNode(pod *v1.Pod, node *v1.Node) bool {
	if !hasAll(node.Labels, pod.Spec.NodeSelector) {
		return false
	}
	affinity := pod.Spec.Affinity
	if affinity == nil || affinity.NodeAffinity == nil {
		return true
	}
	required := affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	return required == nil || selectsNode(required, node)
}

func selectsNode(selector *v1.NodeSelector, node *v1.Node) bool {
	fails := func(labels map[string]string) func(v1.NodeSelectorRequirement) bool {
		return func(r v1.NodeSelectorRequirement) bool { return !meets(labels, r.Key, string(r.Operator), r.Values) }
	}
	return slices.ContainsFunc(selector.NodeSelectorTerms, func(term v1.NodeSelectorTerm) bool {
		return len(term.MatchExpressions)+len(term.MatchFields) > 0 &&
			!slices.ContainsFunc(term.MatchExpressions, fails(node.Labels)) &&
			!slices.ContainsFunc(term.MatchFields, fails(map[string]string{metav1.ObjectNameField: node.Name}))
	})
}

func (c *Case) tolerates(pod *v1.Pod, taint v1.Taint) bool {
	return slices.ContainsFunc(pod.Spec.Tolerations, func(t v1.Toleration) bool {
		if t.Effect != "" && t.Effect != taint.Effect || t.Key != "" && t.Key != taint.Key {
			return false
		}
		switch t.Operator {
		case v1.TolerationOpExists:
			return true
		case v1.TolerationOpEqual, "":
			return t.Value == taint.Value
		}
		// These numbers may have no plus sign or leading zero, unlike those of a node selector.
		number, _ := strconv.ParseInt(taint.Value, 10, 64)
		return c.Promises.Gates.On("TaintTolerationComparisonOperators") && strconv.FormatInt(number, 10) == taint.Value &&
			compares(string(t.Operator), taint.Value, t.Value)
	})
}

func (c *Case) toleratesNode(pod *v1.Pod, node *v1.Node) bool {
	return !slices.ContainsFunc(node.Spec.Taints, func(taint v1.Taint) bool {
		return taint.Effect != v1.TaintEffectPreferNoSchedule && !c.tolerates(pod, taint)
	})
}

func affinityOf(pod *v1.Pod) []v1.PodAffinityTerm {
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAffinity == nil {
		return nil
	}
	return pod.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

func antiAffinityOf(pod *v1.Pod) []v1.PodAffinityTerm {
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAntiAffinity == nil {
		return nil
	}
	return pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

func hardSpreadOf(pod *v1.Pod) []v1.TopologySpreadConstraint {
	return slices.DeleteFunc(slices.Clone(pod.Spec.TopologySpreadConstraints), func(c v1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != v1.DoNotSchedule
	})
}
