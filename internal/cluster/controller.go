package cluster

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run/lane"
)

const (
	// reactionTime is less than the time between two steps, so that a repro
	// needs no waits for a node to be ready or a budget to be counted.
	reactionTime = 100 * time.Microsecond
	// terminationTime spans several steps, so that they meet terminating pods.
	terminationTime = 10 * time.Millisecond
)

// controllers plays the kubelet and the controllers of nodes, disruption budgets,
// volumes and device claims.
type controllers struct {
	cluster                *Cluster
	quick, slow, collector *conveyor
	ofDialect              func(history.Write)
	// loading is set while the starting state goes in, whose status stays as written.
	loading bool
	// stuck holds the pods whose deletion the kubelet never ends.
	stuck map[types.UID]bool
	// resized says that some running pod has been resized.
	resized                bool
	volumesDue, devicesDue bool
}

func newControllers(c *Cluster) controllers {
	return controllers{
		cluster: c, stuck: map[types.UID]bool{},
		quick:     &conveyor{cluster: c, lane: lane.Controller, delay: reactionTime},
		slow:      &conveyor{cluster: c, lane: lane.Controller + 1, delay: terminationTime},
		collector: &conveyor{cluster: c, lane: lane.Controller + 2, delay: quarantineTime, background: true},
	}
}

// later calls do with the object's version at that time, if it still exists.
func later[T scenario.Object](v *conveyor, t *table, object T, do func(T)) {
	v.add(func() {
		v.cluster.mu.Lock()
		defer v.cluster.mu.Unlock()
		if current, ok := t.objects[keyOf(object)].(T); ok && current.GetUID() == object.GetUID() && !v.cluster.closed {
			do(current)
		}
	})
}

// observe reacts to a write, under the cluster's lock.
func (k *controllers) observe(write history.Write) {
	if k.ofDialect != nil {
		k.ofDialect(write)
	}
	if k.loading {
		return
	}
	c := k.cluster
	k.observeOrphans(write)
	k.observeTemplates(write)
	switch next := write.New.(type) {
	case *v1.Node:
		if write.Old == nil {
			later(k.quick, c.table(nodes), next, k.markReady)
			if c.table(csiNodes).kind != "" {
				later(k.quick, c.table(nodes), next, k.registerNode)
			}
		}
	case *policyv1.PodDisruptionBudget:
		if next.Status.ObservedGeneration != next.Generation {
			later(k.quick, c.table(budgets), next, k.countBudget)
		}
	}
	switch write.Resource {
	case volumes.Resource, volumeClaims.Resource, storageClasses.Resource:
		k.soon(&k.volumesDue, k.syncVolumes)
	case deviceClaims.Resource:
		k.soon(&k.devicesDue, k.syncDeviceClaims)
	case pods.Resource:
		old, _ := write.Old.(*v1.Pod)
		next, _ := write.New.(*v1.Pod)
		k.observePod(old, next)
	}
}

// soon runs a controller's pass over all its objects, unless one is due already.
func (k *controllers) soon(due *bool, pass func()) {
	if *due {
		return
	}
	*due = true
	k.quick.add(func() {
		k.cluster.mu.Lock()
		defer k.cluster.mu.Unlock()
		if *due = false; !k.cluster.closed {
			pass()
		}
	})
}

func (k *controllers) observePod(old, next *v1.Pod) {
	c := k.cluster
	if old != nil && (next == nil || isDone(next) && !isDone(old)) {
		if len(old.Spec.ResourceClaims) > 0 || old.Status.ExtendedResourceClaimStatus != nil {
			k.soon(&k.devicesDue, k.syncDeviceClaims)
		}
		if k.resized && old.Spec.NodeName != "" {
			k.retryResizes(old.Spec.NodeName)
		}
	}
	if old != nil && next != nil && len(next.Status.ContainerStatuses) > 0 && old.Generation != next.Generation && isResize(old, next) {
		k.resized = true
		later(k.slow, c.table(pods), next, k.actuate)
	}
	if next != nil && next.Spec.NodeName != "" {
		if old == nil || old.Spec.NodeName == "" {
			later(k.quick, c.table(pods), next, k.runPod)
		}
		if next.DeletionTimestamp != nil && (old == nil || old.DeletionTimestamp == nil) && *next.DeletionGracePeriodSeconds > 0 {
			later(k.slow, c.table(pods), next, k.endDeletion)
		}
	}
	for _, object := range c.table(budgets).list("") {
		budget := object.(*policyv1.PodDisruptionBudget)
		was, is := covers(budget, old), covers(budget, next)
		if was != is || is && healthy(old) != healthy(next) {
			later(k.quick, c.table(budgets), budget, k.countBudget)
		}
	}
}

func (k *controllers) markReady(node *v1.Node) {
	unready := func(c v1.NodeCondition) bool { return c.Type == v1.NodeReady && c.Status != v1.ConditionTrue }
	if slices.ContainsFunc(node.Spec.Taints, isNotReady) && !slices.ContainsFunc(node.Status.Conditions, unready) {
		next := *node
		next.Spec.Taints = slices.DeleteFunc(slices.Clone(node.Spec.Taints), isNotReady)
		k.cluster.commit(k.cluster.table(nodes), node, &next, history.ByController)
	}
}

// runPod leaves PodScheduled alone. A real kubelet repairs that condition later,
// which would hide a scheduler's wrong write.
func (k *controllers) runPod(pod *v1.Pod) {
	c := k.cluster
	if c.table(nodes).objects[key{name: pod.Spec.NodeName}] == nil || pod.Status.Phase != v1.PodPending || pod.DeletionTimestamp != nil {
		return
	}
	next := *pod
	next.Status.Phase, next.Status.StartTime = v1.PodRunning, ptr.To(now())
	setCondition(&next, v1.PodCondition{Type: v1.PodReady, Status: v1.ConditionTrue})
	c.commit(c.table(pods), pod, &next, history.ByController)
}

func (k *controllers) endDeletion(pod *v1.Pod) {
	if !k.stuck[pod.UID] {
		k.end(pod)
	}
}

// end gives a pod a terminal phase, and then deletes it. A scheduler that watches only running
// pods loses sight of it at the first write, though a finalizer may hold the object for long.
func (k *controllers) end(pod *v1.Pod, conditions ...v1.PodCondition) {
	c := k.cluster
	if !finished(pod) {
		next := *pod
		next.Status.Phase = v1.PodFailed
		for _, condition := range append(conditions, v1.PodCondition{Type: v1.PodReady, Status: v1.ConditionFalse, Reason: "PodFailed"}) {
			setCondition(&next, condition)
		}
		c.commit(c.table(pods), pod, &next, history.ByController)
	}
	// The pod exists and no precondition is set, so this cannot fail.
	_, _ = c.delete(c.table(pods), keyOf(pod), metav1.DeleteOptions{GracePeriodSeconds: ptr.To[int64](0)}, history.ByController)
}

func covers(budget *policyv1.PodDisruptionBudget, pod *v1.Pod) bool {
	if pod == nil || pod.Namespace != budget.Namespace {
		return false
	}
	selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	return err == nil && selector.Matches(labels.Set(pod.Labels))
}

// healthy takes a running pod with no Ready condition, as people write them, for ready.
func healthy(pod *v1.Pod) bool {
	unready := func(c v1.PodCondition) bool { return c.Type == v1.PodReady && c.Status != v1.ConditionTrue }
	return pod.Status.Phase == v1.PodRunning && pod.DeletionTimestamp == nil && !slices.ContainsFunc(pod.Status.Conditions, unready)
}

// countBudget expects as many pods as the budget covers. The real controller asks
// their owners for that number where the budget is a percentage or a maximum.
func (k *controllers) countBudget(budget *policyv1.PodDisruptionBudget) {
	c := k.cluster
	status := policyv1.PodDisruptionBudgetStatus{ObservedGeneration: budget.Generation}
	for _, object := range c.table(pods).objects {
		if pod := object.(*v1.Pod); covers(budget, pod) {
			status.ExpectedPods++
			if healthy(pod) {
				status.CurrentHealthy++
			}
		}
	}
	scaled := func(value *intstr.IntOrString) int32 {
		n, _ := intstr.GetScaledValueFromIntOrPercent(value, int(status.ExpectedPods), true)
		return int32(n)
	}
	if budget.Spec.MaxUnavailable != nil {
		status.DesiredHealthy = max(0, status.ExpectedPods-scaled(budget.Spec.MaxUnavailable))
	} else if budget.Spec.MinAvailable != nil {
		status.DesiredHealthy = scaled(budget.Spec.MinAvailable)
	}
	status.DisruptionsAllowed = max(0, status.CurrentHealthy-status.DesiredHealthy)
	if !same(&status, &budget.Status) {
		next := *budget
		next.Status = status
		c.commit(c.table(budgets), budget, &next, history.ByController)
	}
}
