package status

import (
	"context"
	"encoding/json"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// setConditionInPlace is condition-in-place: it skips the copy.
func setConditionInPlace(pod *v1.Pod, outcome Outcome) []v1.PodCondition {
	pod.Status.Conditions = setCondition(pod.Status.Conditions, outcome)
	return pod.Status.Conditions
}

// patchBlindly is late-unschedulable-patch: a patch never conflicts, which looks like a saving.
func (w *Writer) patchBlindly(ctx context.Context, j *job) (*v1.Pod, error) {
	var patch struct {
		Status struct {
			Conditions []v1.PodCondition `json:"conditions"`
			Nominated  string            `json:"nominatedNodeName"`
		} `json:"status"`
	}
	patch.Status.Conditions, patch.Status.Nominated = setCondition(nil, j.outcome), j.outcome.Nominated
	body, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	answer, err := w.config.Client.Pods(j.pod.Namespace).Patch(ctx, j.pod.Name, types.StrategicMergePatchType, body, metav1.PatchOptions{}, "status")
	if err != nil {
		return nil, err
	}
	return answer, nil
}
