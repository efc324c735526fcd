package judge

import (
	"slices"

	"github.com/schedshake/schedshake/harness/history"
)

// Suspects returns the steps after which a scenario is worth ending: settles at which a
// pod waited though it plainly fitted. Only a forced retry can tell a lost wake-up, and a
// retry heals it, so no-lost-wakeup judges nothing but the end. Sure holds the steps at
// which every plugin that refused the pod is modelled, and unsure the others.
func Suspects(h *history.History) (sure, unsure []int) {
	c := newCase(h)
	for _, settle := range h.Settles {
		if settle.Final || settle.State == nil || !AtRest(&settle) {
			continue
		}
		for _, entry := range settle.State.Queued {
			pod := c.index.podsByUID[entry.Pod.UID]
			if pod == nil || entry.Place != history.Unschedulable || !c.Waiting(pod.At(settle.Revision)) ||
				c.ViewAt(pod, settle.Revision, settle.State).FittingNode() == "" {
				continue
			}
			if slices.ContainsFunc(entry.Plugins, c.unmodelled) {
				unsure = append(unsure, settle.Step)
			} else {
				sure = append(sure, settle.Step)
			}
		}
	}
	return sure, unsure
}
