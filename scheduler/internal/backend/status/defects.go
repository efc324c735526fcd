package status

import v1 "k8s.io/api/core/v1"

// setConditionInPlace is condition-in-place: it skips the copy.
func setConditionInPlace(pod *v1.Pod, outcome Outcome) []v1.PodCondition {
	pod.Status.Conditions = setCondition(pod.Status.Conditions, outcome)
	return pod.Status.Conditions
}

// appliesEvenIfBound is late-unschedulable-patch: like a patch, the write goes onto whatever version it
// finds, with no precondition that the pod is still pending.
func (j *job) appliesEvenIfBound(pod *v1.Pod) bool {
	return pod.UID == j.pod.UID && pod.DeletionTimestamp == nil
}
