package preemption

import (
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

type budget struct {
	*policyv1.PodDisruptionBudget
	selector labels.Selector
}

// budgets are best effort: preemption avoids breaking one, but does when no node is better.
type budgets []budget

func newBudgets(objects []*policyv1.PodDisruptionBudget) budgets {
	parsed := make(budgets, len(objects))
	for i, object := range objects {
		parsed[i] = budget{object, framework.Selector(object.Spec.Selector)}
	}
	return parsed
}

// split spends the budgets on pods in order. Protected pods are those for which a budget has run out.
func (all budgets) split(pods []*framework.PodInfo) (protected, unprotected []*framework.PodInfo) {
	spent := make([]int32, len(all))
	for _, pod := range pods {
		over := false
		for i, b := range all {
			_, counted := b.Status.DisruptedPods[pod.Pod.Name]
			if !counted && b.Namespace == pod.Pod.Namespace && b.selector.Matches(labels.Set(pod.Pod.Labels)) {
				spent[i]++
				over = over || spent[i] > b.Status.DisruptionsAllowed
			}
		}
		if over {
			protected = append(protected, pod)
		} else {
			unprotected = append(unprotected, pod)
		}
	}
	return protected, unprotected
}
