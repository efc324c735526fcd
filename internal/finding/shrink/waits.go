package shrink

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// passTime folds the steps that matter only for the millisecond that each takes into
// waits. None of them can go alone, since what follows would then come too early.
func (k *shrinker) passTime() {
	for i := len(k.best.Steps) - 2; i >= 0; i-- {
		steps := k.best.Steps
		for j := i + 1; j < min(i+3, len(steps)); j++ {
			first, okFirst := timeOf(steps[i])
			second, okSecond := timeOf(steps[j])
			wait := []scenario.Step{{Wait: &metav1.Duration{Duration: first + second}}}
			// Both steps go, and their time passes where either of them was.
			if okFirst && okSecond && (k.trySteps(slices.Concat(steps[:i], wait, steps[i+1:j], steps[j+1:])) ||
				j > i+1 && k.trySteps(slices.Concat(steps[:i], steps[i+1:j], wait, steps[j+1:]))) {
				break
			}
		}
	}
}

func timeOf(step scenario.Step) (time.Duration, bool) {
	if step.Wait != nil {
		return step.Wait.Duration, true
	}
	return time.Millisecond, step.Pause == nil && step.Settle == nil
}
