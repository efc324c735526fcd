package scheduler

import (
	"context"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/backend/queue"
	"github.com/schedshake/schedshake/scheduler/internal/backend/status"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/gang"
)

// failure is why an attempt did not bind its pod.
type failure struct {
	status framework.Status
	// rejectors are the plugins that refused the pod, besides the one in status.
	rejectors []string
	nominated string
}

// handleFailure puts a pod back in the queue, and has its status say why.
func (s *Scheduler) handleFailure(ctx context.Context, cycle *framework.Cycle, f failure) {
	if log := klog.FromContext(ctx).V(2); log.Enabled() {
		log.Info("Could not schedule", "pod", cycle.Pod.Key, "reason", f.status.Reason)
	}
	failed := time.Now()
	actor.At(ctx, hooks.Failure, cycle.Pod.Key)
	pod := s.stillPending(cycle.Pod)
	if pod == nil {
		uid := cycle.Pod.Pod.UID
		if s.options.Defects.Has(defect.InFlightByName) {
			uid = s.uidByName(cycle.Pod.Pod)
		}
		s.queue.Done(uid)
		return
	}
	actor.At(ctx, hooks.Requeue, pod.Key)
	s.nominating.Lock()
	defer s.nominating.Unlock()

	rejectors := f.rejectors
	if f.status.Plugin != "" {
		rejectors = append(rejectors, f.status.Plugin)
	}
	if cycle.NoPreemption {
		// Whatever refused it, the pod may preempt once enough of its gang is bound.
		rejectors = append(rejectors, gang.Name)
	}
	slices.Sort(rejectors)
	broke := f.status.Code == framework.Error
	s.queue.Requeue(pod, queue.Failure{
		Rejectors: slices.Compact(rejectors),
		Retry:     broke,
		Observed:  cycle.Snapshot.Generation,
		Nominated: f.nominated,
	})
	if report := s.options.Hooks.Requeued; report != nil {
		requeue := hooks.FailedAttempt{Pod: pod.Pod.UID, Start: cycle.Start, Failed: failed}
		if broke {
			requeue.Error, requeue.Plugin = f.status.Reason, f.status.Plugin
		}
		report(requeue)
	}

	outcome := status.Outcome{Reason: v1.PodReasonUnschedulable, Message: f.status.Reason, Nominated: f.nominated}
	if broke {
		outcome.Reason = v1.PodReasonSchedulerError
	}
	s.status.Set(pod.Pod, outcome)
}

// stillPending returns the informer's version of a pod, or nil if it no longer needs a node.
func (s *Scheduler) stillPending(pod *framework.PodInfo) *framework.PodInfo {
	latest, ok := s.pods.Get(pod.Pod.Namespace, pod.Pod.Name)
	switch {
	case !ok || latest.UID != pod.Pod.UID || !s.awaitsUs(latest):
		return nil
	case latest == pod.Pod:
		return pod
	}
	return framework.NewPodInfo(latest)
}

// adoptNomination makes the nominator agree with the API, unless the API has yet to hear from us. That
// is how nominations survive a restart, and how another component's are honoured.
func (s *Scheduler) adoptNomination(stale *v1.Pod) {
	s.nominating.Lock()
	defer s.nominating.Unlock()
	// The handler and the status writer both come here. Reading under the lock keeps the later of them
	// from bringing the older news.
	pod, ok := s.pods.Get(stale.Namespace, stale.Name)
	if !ok || pod.UID != stale.UID {
		return
	}
	if node, settled := s.status.Nomination(pod); settled {
		s.queue.Nominate(pod.UID, node)
	}
}
