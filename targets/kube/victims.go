package kube

import (
	"context"

	"github.com/go-logr/logr"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedshake/schedshake/harness/history"
)

const (
	// mostResidents bounds the sets to try at 32.
	mostResidents = 5
	// A filter that tosses a coin does not pass this often in a row.
	steadyPasses = 12
)

// describeRoom asks the filters which of the pods on an attempt's nominated node stand in its way. It says nothing of a
// pod that PreFilter has refused, since no what-if reaches that.
func (o *observed) describeRoom(ctx context.Context, attempt *history.Attempt, state fwk.CycleState) {
	node, err := o.SnapshotSharedLister().NodeInfos().Get(attempt.Nominated)
	if err != nil || len(node.GetPods()) > mostResidents || !o.preFiltered(state).status.IsSuccess() {
		return
	}
	ctx = logr.NewContext(ctx, logr.Discard())
	residents := node.GetPods()
	fitsWithout := func(set int) bool {
		node, state := node.Snapshot(), state.Clone()
		for i, resident := range residents {
			if set>>i&1 == 1 && (node.RemovePod(logr.Discard(), resident.GetPod()) != nil || !o.RunPreFilterExtensionRemovePod(ctx, state, attempt.Pod, resident, node).IsSuccess()) {
				return false
			}
		}
		return o.Framework.RunFilterPluginsWithNominatedPods(ctx, state, attempt.Pod, node).IsSuccess()
	}
	fits, confirmed := make([]bool, 1<<len(residents)), false
	for set := range fits {
		fits[set] = fitsWithout(set)
		for try := 0; fits[set] && !confirmed && try < steadyPasses; try++ {
			if !fitsWithout(set) {
				return
			}
		}
		confirmed = confirmed || fits[set]
	}
	for _, resident := range residents {
		attempt.Residents = append(attempt.Residents, resident.GetPod().GetUID())
	}
	attempt.FitsWithout = fits
}
