package stateful

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"sync"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/util"
)

const (
	// QuotaName is the name of the Quota plugin.
	QuotaName = "Quota"
	// TeamLabel names a pod's team. A pod without it has no quota.
	TeamLabel = "example.com/team"
	// SlotsLabel says how many slots a pod takes, 1 by default.
	SlotsLabel = "example.com/slots"
	// SlotsPerNode is how many slots a team may take on one node.
	SlotsPerNode = 2
)

// Quota limits the slots that each team takes on each node.
type Quota struct {
	handle fwk.Handle
	logger klog.Logger
	pods   listers.PodLister
	synced cache.InformerSynced

	mu       sync.Mutex
	bound    ledger
	reserved ledger
	// readers has, by team, the unplaced pods that have read the ledgers since the team last freed a slot.
	readers map[string]map[string]*v1.Pod
}

type charge struct {
	pod        types.NamespacedName
	team, node string
	slots      int
}

func chargeOf(pod *v1.Pod, node string) charge {
	slots, err := strconv.ParseUint(pod.Labels[SlotsLabel], 10, 16)
	if err != nil {
		slots = 1
	}
	name := types.NamespacedName{Namespace: pod.Namespace, Name: pod.Name}
	return charge{pod: name, team: pod.Labels[TeamLabel], node: node, slots: int(slots)}
}

type ledger map[types.UID]charge

// Clone implements fwk.StateData.
func (l ledger) Clone() fwk.StateData { return maps.Clone(l) }

// NewQuota is the plugin's factory.
func NewQuota(ctx context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
	pods := handle.SharedInformerFactory().Core().V1().Pods()
	q := &Quota{
		handle: handle, logger: klog.FromContext(ctx), pods: pods.Lister(),
		bound: ledger{}, reserved: ledger{}, readers: map[string]map[string]*v1.Pod{},
	}
	registration, err := pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { q.observe(obj.(*v1.Pod)) },
		UpdateFunc: func(oldObj, newObj any) { q.podUpdated(oldObj.(*v1.Pod), newObj.(*v1.Pod)) },
		DeleteFunc: q.podDeleted,
	})
	if err != nil {
		return nil, fmt.Errorf("watching pods: %w", err)
	}
	q.synced = registration.HasSynced
	return q, nil
}

// Name implements fwk.Plugin.
func (*Quota) Name() string { return QuotaName }

func (q *Quota) observe(pod *v1.Pod) {
	if pod.Spec.NodeName != "" {
		q.record(q.bound, pod.UID, chargeOf(pod, pod.Spec.NodeName))
		q.record(q.reserved, pod.UID, charge{})
	}
}

func (q *Quota) podUpdated(oldPod, newPod *v1.Pod) {
	if oldPod.UID != newPod.UID {
		q.podDeleted(oldPod)
	}
	q.observe(newPod)
	// The scheduler tells no other pod when a nominated one is relabelled.
	if was := chargeOf(oldPod, ""); oldPod.Status.NominatedNodeName != "" && was != chargeOf(newPod, "") {
		q.wake(was.team)
	}
}

func (q *Quota) podDeleted(obj any) {
	if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	if pod, ok := obj.(*v1.Pod); ok {
		q.record(q.bound, pod.UID, charge{})
		q.record(q.reserved, pod.UID, charge{})
		q.mu.Lock()
		defer q.mu.Unlock()
		delete(q.readers[pod.Labels[TeamLabel]], string(pod.UID))
	}
}

// record sets a pod's charge, or removes it if it has no team.
func (q *Quota) record(l ledger, uid types.UID, now charge) {
	q.mu.Lock()
	was := l[uid]
	delete(l, uid)
	if now.team != "" {
		l[uid] = now
		delete(q.readers[now.team], string(uid))
	}
	kept := q.bound[uid] == was || now == was
	q.mu.Unlock()
	if was.team != "" && !kept {
		q.wake(was.team)
	}
}

// wake retries a team's pods. Hints are not enough, since the queue can hear of an event before the ledger does.
func (q *Quota) wake(team string) {
	q.mu.Lock()
	pods := q.readers[team]
	delete(q.readers, team)
	q.mu.Unlock()
	if len(pods) > 0 {
		q.handle.Activate(q.logger, pods)
	}
}

// PreFilter copies the ledgers, so that the whole cycle sees one state.
func (q *Quota) PreFilter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	team := pod.Labels[TeamLabel]
	if team == "" {
		return nil, fwk.NewStatus(fwk.Skip)
	}
	if !cache.WaitForCacheSync(ctx.Done(), q.synced) {
		return nil, fwk.AsStatus(ctx.Err())
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.readers[team] == nil {
		q.readers[team] = map[string]*v1.Pod{}
	}
	q.readers[team][string(pod.UID)] = pod
	charges := maps.Clone(q.reserved)
	maps.Copy(charges, q.bound)
	// A victim that has gone may still be in the ledger. Counting it would cost a second victim.
	maps.DeleteFunc(charges, func(uid types.UID, c charge) bool { return c.team != team || q.latest(c.pod, uid) == nil })
	state.Write(QuotaName, charges)
	return nil, nil
}

// latest returns the informer's copy of a pod, or nil if it has gone.
func (q *Quota) latest(name types.NamespacedName, uid types.UID) *v1.Pod {
	if pod, err := q.pods.Pods(name.Namespace).Get(name.Name); err == nil && pod.UID == uid {
		return pod
	}
	return nil
}

func withCharges(state fwk.CycleState, use func(ledger) *fwk.Status) *fwk.Status {
	data, err := state.Read(QuotaName)
	if err != nil {
		return fwk.AsStatus(err)
	}
	return use(data.(ledger))
}

// PreFilterExtensions implements fwk.PreFilterPlugin.
func (q *Quota) PreFilterExtensions() fwk.PreFilterExtensions { return q }

// AddPod counts a nominated pod, or a victim that is spared.
func (q *Quota) AddPod(_ context.Context, state fwk.CycleState, _ *v1.Pod, added fwk.PodInfo, node fwk.NodeInfo) *fwk.Status {
	pod := added.GetPod()
	// The queue's copy may be older than the change that woke this cycle.
	if latest := q.latest(chargeOf(pod, "").pod, pod.UID); latest != nil {
		pod = latest
	}
	return withCharges(state, func(charges ledger) *fwk.Status {
		charges[pod.UID] = chargeOf(pod, node.Node().Name)
		return nil
	})
}

// RemovePod discounts a possible victim.
func (*Quota) RemovePod(_ context.Context, state fwk.CycleState, _ *v1.Pod, removed fwk.PodInfo, _ fwk.NodeInfo) *fwk.Status {
	return withCharges(state, func(charges ledger) *fwk.Status {
		delete(charges, removed.GetPod().UID)
		return nil
	})
}

// Filter refuses a node on which the pod's team has too few slots left.
func (*Quota) Filter(_ context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	return withCharges(state, func(charges ledger) *fwk.Status {
		total := chargeOf(pod, node.Node().Name)
		for uid, c := range charges {
			if uid != pod.UID && c.team == total.team && c.node == total.node {
				total.slots += c.slots
			}
		}
		if total.slots > SlotsPerNode {
			return fwk.NewStatus(fwk.Unschedulable, "the team has too few slots left on the node")
		}
		return nil
	})
}

// Reserve charges for the pod until the informer sees it bound.
func (q *Quota) Reserve(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	q.record(q.reserved, pod.UID, chargeOf(pod, node))
	return nil
}

// Unreserve implements fwk.ReservePlugin.
func (q *Quota) Unreserve(_ context.Context, _ fwk.CycleState, pod *v1.Pod, _ string) {
	q.record(q.reserved, pod.UID, charge{})
}

// EventsToRegister implements fwk.EnqueueExtensions.
func (*Quota) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add}},
		{Event: fwk.ClusterEvent{Resource: fwk.TargetPod, ActionType: fwk.UpdatePodLabel}, QueueingHintFn: afterOwnRelabel},
		// A nomination ends with one of these, and is in no ledger.
		{Event: fwk.ClusterEvent{Resource: fwk.AssignedPod, ActionType: fwk.Add | fwk.Delete}, QueueingHintFn: afterTeammateMoved},
	}, nil
}

func afterOwnRelabel(_ klog.Logger, _ *v1.Pod, oldObj, newObj any) (fwk.QueueingHint, error) {
	oldPod, newPod, err := util.As[*v1.Pod](oldObj, newObj)
	if err != nil {
		return fwk.Queue, err
	}
	if was, now := chargeOf(oldPod, ""), chargeOf(newPod, ""); now.team != was.team || now.slots < was.slots {
		return fwk.Queue, nil
	}
	return fwk.QueueSkip, nil
}

func afterTeammateMoved(_ klog.Logger, pod *v1.Pod, oldObj, newObj any) (fwk.QueueingHint, error) {
	other, added, err := util.As[*v1.Pod](oldObj, newObj)
	if added != nil {
		other = added
	}
	if err != nil || other == nil || other.Labels[TeamLabel] == pod.Labels[TeamLabel] {
		return fwk.Queue, err
	}
	return fwk.QueueSkip, nil
}
