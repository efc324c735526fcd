package status

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func isScheduledCondition(c v1.PodCondition) bool { return c.Type == v1.PodScheduled }

// shows reports whether a pod's status already says what outcome does.
func shows(pod *v1.Pod, outcome Outcome) bool {
	at := slices.IndexFunc(pod.Status.Conditions, isScheduledCondition)
	if at < 0 || pod.Status.NominatedNodeName != outcome.Nominated {
		return false
	}
	c := &pod.Status.Conditions[at]
	return c.Status == v1.ConditionFalse && c.Reason == outcome.Reason && c.Message == outcome.Message
}

// setCondition writes PodScheduled=False into conditions.
func setCondition(conditions []v1.PodCondition, outcome Outcome) []v1.PodCondition {
	c := v1.PodCondition{
		Type: v1.PodScheduled, Status: v1.ConditionFalse, Reason: outcome.Reason, Message: outcome.Message,
		LastTransitionTime: metav1.Now().Rfc3339Copy(),
	}
	at := slices.IndexFunc(conditions, isScheduledCondition)
	if at < 0 {
		return append(conditions, c)
	}
	if conditions[at].Status == c.Status {
		c.LastTransitionTime = conditions[at].LastTransitionTime
	}
	conditions[at] = c
	return conditions
}
