package queue

import "github.com/schedshake/schedshake/scheduler/internal/framework"

// shareWithNominator is nominator-shares-podinfo: it saves a copy by lending out the queue's PodInfo.
func shareWithNominator(e *entry) handle { return e.pod.share(nominator) }

// rereadAfterHandoff is update-after-handoff: it fetches the pod through the claim that Update started
// with, which a move has ended.
func rereadAfterHandoff(before handle) *framework.PodInfo { return before.read() }

// trustCallersReading is stale-requeue: it assumes that failure handling's reading of the pod already
// includes every update.
func (f *flight) trustCallersReading() { f.updated, f.changed = nil, false }

// removeUncounted is gauge-skips-delete: it takes a shortcut past leave.
func (q *Queue) removeUncounted(e *entry) {
	q.unlist(e)
	q.discard(e)
}
