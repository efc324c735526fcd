package scheduler

import (
	"context"
	"maps"

	v1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/informer"
)

func (s *Scheduler) podHandler() informer.Handler[*v1.Pod] {
	lastState := informer.LastState[*v1.Pod]
	if s.options.Defects.Has(defect.TombstoneAssertion) {
		lastState = assertPod
	}
	return informer.Handler[*v1.Pod]{
		Add: func(ctx context.Context, pod *v1.Pod) {
			actor.At(ctx, hooks.PodAdd, framework.Key(pod))
			s.addPod(ctx, pod)
		},
		Update: func(ctx context.Context, old, pod *v1.Pod) {
			actor.At(ctx, hooks.PodUpdate, framework.Key(pod))
			s.updatePod(ctx, old, pod)
		},
		Delete: func(ctx context.Context, object any) {
			pod := lastState(object)
			actor.At(ctx, hooks.PodDelete, framework.Key(pod))
			s.deletePod(ctx, pod)
		},
	}
}

func finished(pod *v1.Pod) bool {
	return pod.Status.Phase == v1.PodSucceeded || pod.Status.Phase == v1.PodFailed
}

func holdsRoom(pod *v1.Pod) bool { return pod.Spec.NodeName != "" && !finished(pod) }

// awaitsUs reports whether a pod is ours to schedule.
func (s *Scheduler) awaitsUs(pod *v1.Pod) bool {
	return pod.Spec.NodeName == "" && pod.Spec.SchedulerName == s.options.Name && pod.DeletionTimestamp == nil && !finished(pod)
}

func (s *Scheduler) addPod(ctx context.Context, pod *v1.Pod) {
	switch {
	case holdsRoom(pod):
		s.confirmPod(ctx, pod)
	case s.awaitsUs(pod):
		info := framework.NewPodInfo(pod)
		s.queue.Add(info)
		s.adoptNomination(pod)
		if info.Gang != "" {
			s.queue.Notify(framework.Event{Kind: framework.PendingPodChanged, Pod: info})
		}
	}
}

func (s *Scheduler) updatePod(ctx context.Context, old, pod *v1.Pod) {
	switch {
	case old.UID != pod.UID:
		// The pod was recreated while the watch was down.
		s.deletePod(ctx, old)
		s.addPod(ctx, pod)
	case holdsRoom(pod):
		s.confirmPod(ctx, pod)
	case s.awaitsUs(pod):
		s.updatePendingPod(ctx, framework.NewPodInfo(old), framework.NewPodInfo(pod))
	default:
		s.deletePod(ctx, pod)
	}
}

func (s *Scheduler) confirmPod(ctx context.Context, pod *v1.Pod) {
	change := s.cache.Confirm(framework.NewPodInfo(pod))
	event := framework.Event{OldPod: change.Old, Pod: change.New}
	if change.Old == nil || change.Old.Assumed() {
		event.Kind = framework.PodPlaced
		// Somebody else may have bound it, while it waited in the queue or at Permit.
		s.waiting.Cancel(pod.UID)
		s.queue.Delete(pod.UID)
		s.status.Forget(pod.UID)
	}
	if change.Old != nil && (change.Old.Node != change.New.Node || change.Old.Differs(change.New)) {
		event.Kind |= framework.PodChanged
	}
	if event.Kind != 0 {
		s.announce(ctx, change, event)
	}
}

func (s *Scheduler) updatePendingPod(ctx context.Context, old, pod *framework.PodInfo) {
	changed := pod.Differs(old)
	s.queue.Update(pod, changed)
	s.adoptNomination(pod.Pod)
	if !changed {
		return
	}
	if change := s.cache.UpdateAssumed(pod); change.Old != nil && change.Old.Differs(pod) {
		// Its node was chosen for what it used to be. If it is too late to stop, it at least counts as
		// what it is now.
		s.waiting.Cancel(pod.Pod.UID)
		s.gangs.Drop(pod.Pod.UID)
		s.announce(ctx, change, framework.Event{Kind: framework.PodChanged, OldPod: change.Old, Pod: change.New})
	}
	if pod.Gang != "" {
		s.queue.Notify(framework.Event{Kind: framework.PendingPodChanged, OldPod: old, Pod: pod})
	}
}

// deletePod does not go by the pod's last state, which after a relist can be far out of date.
func (s *Scheduler) deletePod(ctx context.Context, pod *v1.Pod) {
	if change := s.cache.RemovePod(pod.UID); change.Old != nil {
		s.waiting.Cancel(pod.UID)
		s.gangs.Drop(pod.UID)
		s.announce(ctx, change, framework.Event{Kind: framework.PodRemoved, Pod: change.Old})
	}
	s.queue.Delete(pod.UID)
	s.status.Forget(pod.UID)
}

func (s *Scheduler) nodeHandler() informer.Handler[*v1.Node] {
	return informer.Handler[*v1.Node]{
		Add: func(ctx context.Context, node *v1.Node) {
			actor.At(ctx, hooks.NodeAdd, node.Name)
			s.cache.SetNode(node)
			s.queue.Notify(framework.Event{Kind: framework.NodeAdded, Node: node})
		},
		Update: func(ctx context.Context, old, node *v1.Node) {
			actor.At(ctx, hooks.NodeUpdate, node.Name)
			s.cache.SetNode(node)
			s.queue.Notify(framework.Event{Kind: framework.NodeUpdated, OldNode: old, Node: node})
		},
		Delete: func(ctx context.Context, object any) {
			node := informer.LastState[*v1.Node](object)
			actor.At(ctx, hooks.NodeDelete, node.Name)
			s.cache.RemoveNode(node.Name)
			s.queue.Notify(framework.Event{Kind: framework.NodeDeleted, Node: node})
		},
	}
}

// namespaceHandler only wakes pods. Plugins read labels straight from the informer.
func (s *Scheduler) namespaceHandler() informer.Handler[*v1.Namespace] {
	changed := func(ctx context.Context, namespace *v1.Namespace) {
		actor.At(ctx, hooks.NamespaceEvent, namespace.Name)
		s.queue.Notify(framework.Event{Kind: framework.NamespaceChanged})
	}
	return informer.Handler[*v1.Namespace]{
		Add: changed,
		Update: func(ctx context.Context, old, namespace *v1.Namespace) {
			if !maps.Equal(old.Labels, namespace.Labels) {
				changed(ctx, namespace)
			}
		},
		Delete: func(ctx context.Context, object any) { changed(ctx, informer.LastState[*v1.Namespace](object)) },
	}
}

func (s *Scheduler) configHandler() informer.Handler[*v1.ConfigMap] {
	return informer.Handler[*v1.ConfigMap]{
		Add: func(ctx context.Context, config *v1.ConfigMap) { s.reload(ctx, config.Data[configKey]) },
		Update: func(ctx context.Context, old, config *v1.ConfigMap) {
			if text := config.Data[configKey]; text != old.Data[configKey] {
				s.reload(ctx, text)
			}
		},
		Delete: func(ctx context.Context, _ any) { s.reload(ctx, "") },
	}
}

func (s *Scheduler) reload(ctx context.Context, text string) {
	actor.At(ctx, hooks.ConfigReload, configName)
	tree, err := s.quota.Reload(ctx, text)
	if report := s.options.Hooks.Reload; report != nil {
		report(hooks.Reload{Text: text, Err: err, Queues: tree.Describe()})
	}
	if err != nil {
		klog.FromContext(ctx).Error(err, "Refused the queue configuration; the last good one stays in force")
		return
	}
	s.queue.Notify(framework.Event{Kind: framework.QueuesChanged})
}
