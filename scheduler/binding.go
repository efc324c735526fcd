package scheduler

import (
	"context"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/backend/cache"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/gang"
)

// startBinding takes the room at once, so that the next cycle sees it taken, and leaves the waiting and
// the API call to a goroutine.
func (s *Scheduler) startBinding(ctx context.Context, cycle *framework.Cycle, node string) {
	pod := cycle.Pod
	actor.At(ctx, hooks.Assume, pod.Key)
	change, err := s.cache.Assume(pod, node)
	if err != nil {
		s.handleFailure(ctx, cycle, failure{status: framework.AsStatus(err)})
		return
	}
	s.queue.Assumed(pod.Pod.UID)
	s.quota.Transfer(ctx, nil, change.New)

	status := s.checkUnchanged(pod)
	if status.OK() && s.options.Defects.Has(defect.NomineeCountsAsPlaced) {
		status = refuseNominee(cycle)
	}
	if status.OK() {
		status = s.framework.Reserve(cycle, node)
	}
	if !status.OK() {
		s.abandon(ctx, cycle, status)
		return
	}
	waits := s.framework.Permit(cycle)
	s.actors.Go(ctx, func(ctx context.Context) {
		if status := s.bind(ctx, cycle, node, waits); status.OK() {
			s.queue.Done(pod.Pod.UID)
		} else if ctx.Err() == nil {
			s.abandon(ctx, cycle, status)
		}
	})
}

// checkUnchanged closes the gap between pop and assume. From here on the event handlers keep the assumed
// pod up to date, but they had nothing to update before.
func (s *Scheduler) checkUnchanged(pod *framework.PodInfo) framework.Status {
	if latest := s.stillPending(pod); latest == nil || latest.Differs(pod) {
		return framework.Status{Code: framework.Error, Reason: "the pod changed during its attempt"}
	}
	return framework.Status{}
}

func (s *Scheduler) bind(ctx context.Context, cycle *framework.Cycle, node string, waits []*framework.Wait) framework.Status {
	for _, wait := range waits {
		status := wait.Await(ctx)
		if report := s.options.Hooks.Permitted; report != nil {
			report(cycle.Pod.Pod.UID, status.OK())
		}
		if !status.OK() {
			return status
		}
	}
	actor.At(ctx, hooks.Bind, cycle.Pod.Key)
	return s.framework.Bind(ctx, cycle, node)
}

// abandon gives back the room of a pod that will not be bound, and requeues it.
func (s *Scheduler) abandon(ctx context.Context, cycle *framework.Cycle, status framework.Status) {
	pod := cycle.Pod
	s.framework.Unreserve(cycle)
	actor.At(ctx, hooks.Forget, pod.Key)
	if change := s.cache.Forget(pod.Pod.UID); change.Old != nil {
		event := framework.Event{Kind: framework.PodRemoved, Pod: change.Old, Since: change.Old.AssumedAt}
		if status.Code != framework.Error {
			event.GaveUp, event.Bound = pod.Gang, gang.Bound(s.cache.Snapshot(), pod.Gang)
		}
		s.announce(ctx, change, event)
	}
	s.handleFailure(ctx, cycle, failure{status: status})
}

// announce follows a change of the cache. Waiting pods are told last, so that they see all of it.
func (s *Scheduler) announce(ctx context.Context, change cache.Change, event framework.Event) {
	s.quota.Transfer(ctx, change.Old, change.New)
	actor.At(ctx, hooks.Announce, event.Pod.Key)
	s.queue.Notify(event)
}
