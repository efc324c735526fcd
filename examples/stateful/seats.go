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
	// SeatsName is the name of the Seats plugin.
	SeatsName = "Seats"
	// SeatLabel has the number of the seat that a pod needs, from 1. A pod without it needs none.
	SeatLabel = "example.com/seat"
	// SeatCountLabel says how many seats a node has.
	SeatCountLabel = "example.com/seat-count"
	// DefaultSeatCount is how many seats a node without SeatCountLabel has.
	DefaultSeatCount = 2
)

// Seats gives each numbered seat of a node to one pod at a time. As with a host port, a pod keeps its
// seat until it has gone, and a bind whose reply was lost counts from when the informer shows it.
type Seats struct {
	handle fwk.Handle
	logger klog.Logger
	pods   listers.PodLister
	synced cache.InformerSynced

	mu      sync.Mutex
	sitters map[types.UID]sitter
	// waiting has the unplaced pods that have looked for their seat since it was last vacated.
	waiting map[types.UID]*v1.Pod
}

// sitter is a pod that has a seat, or has reserved it if bound is false.
type sitter struct {
	pod   *v1.Pod
	node  string
	bound bool
}

// rivals has the node of each pod that has the seat that this cycle's pod needs.
type rivals map[types.UID]string

// Clone implements fwk.StateData.
func (r rivals) Clone() fwk.StateData { return maps.Clone(r) }

func numberIn(labels map[string]string, key string, otherwise int) int {
	if n, err := strconv.ParseUint(labels[key], 10, 16); err == nil {
		return int(n)
	}
	return otherwise
}

func seatOf(pod *v1.Pod) int { return numberIn(pod.Labels, SeatLabel, 0) }

func seatCount(node *v1.Node) int { return numberIn(node.Labels, SeatCountLabel, DefaultSeatCount) }

// NewSeats is the plugin's factory.
func NewSeats(ctx context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
	pods := handle.SharedInformerFactory().Core().V1().Pods()
	s := &Seats{
		handle: handle, logger: klog.FromContext(ctx), pods: pods.Lister(),
		sitters: map[types.UID]sitter{}, waiting: map[types.UID]*v1.Pod{},
	}
	registration, err := pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { s.podSeen(obj.(*v1.Pod)) },
		UpdateFunc: func(oldObj, newObj any) { s.podUpdated(oldObj.(*v1.Pod), newObj.(*v1.Pod)) },
		DeleteFunc: s.podGone,
	})
	if err != nil {
		return nil, fmt.Errorf("watching pods: %w", err)
	}
	s.synced = registration.HasSynced
	return s, nil
}

// Name implements fwk.Plugin.
func (*Seats) Name() string { return SeatsName }

func (s *Seats) podSeen(pod *v1.Pod) {
	if pod.Spec.NodeName != "" {
		s.move(pod.UID, sitter{pod, pod.Spec.NodeName, true}, true)
	}
}

func (s *Seats) podUpdated(oldPod, pod *v1.Pod) {
	if oldPod.UID != pod.UID {
		s.podGone(oldPod)
	}
	s.podSeen(pod)
	// An unplaced pod may have been keeping its old seat by a nomination.
	if oldPod.Spec.NodeName == "" && seatOf(oldPod) != seatOf(pod) {
		s.wake(seatOf(oldPod))
	}
}

func (s *Seats) podGone(obj any) {
	if pod, _, err := util.As[*v1.Pod](obj, nil); err == nil && pod != nil {
		s.move(pod.UID, sitter{}, true)
	}
}

// move seats a pod, or unseats it if now is empty. Only the informer may move a pod that it has shown bound.
func (s *Seats) move(uid types.UID, now sitter, byInformer bool) {
	s.mu.Lock()
	was := s.sitters[uid]
	if was.bound && !byInformer {
		s.mu.Unlock()
		return
	}
	delete(s.waiting, uid)
	delete(s.sitters, uid)
	if now.pod != nil && seatOf(now.pod) != 0 {
		s.sitters[uid] = now
	}
	s.mu.Unlock()
	if was.pod != nil && (now.node != was.node || seatOf(now.pod) != seatOf(was.pod)) {
		s.wake(seatOf(was.pod))
	}
}

// wake retries the pods that wait for a seat. The queue may have heard of the change before the plugin did.
func (s *Seats) wake(seat int) {
	pods := map[string]*v1.Pod{}
	s.mu.Lock()
	for uid, pod := range s.waiting {
		if seatOf(pod) == seat {
			pods[string(uid)] = pod
			delete(s.waiting, uid)
		}
	}
	s.mu.Unlock()
	if len(pods) > 0 {
		s.handle.Activate(s.logger, pods)
	}
}

// current returns the informer's copy of a pod, or nil if it has gone.
func (s *Seats) current(pod *v1.Pod) *v1.Pod {
	if now, err := s.pods.Pods(pod.Namespace).Get(pod.Name); err == nil && now.UID == pod.UID {
		return now
	}
	return nil
}

// PreFilter notes where the pod's seat is taken.
func (s *Seats) PreFilter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	if seatOf(pod) == 0 {
		return nil, fwk.NewStatus(fwk.Skip)
	}
	if !cache.WaitForCacheSync(ctx.Done(), s.synced) {
		return nil, fwk.AsStatus(ctx.Err())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting[pod.UID] = pod
	taken := rivals{}
	for uid, other := range s.sitters {
		// The handlers may not have heard yet that a victim has gone.
		if uid != pod.UID && seatOf(other.pod) == seatOf(pod) && s.current(other.pod) != nil {
			taken[uid] = other.node
		}
	}
	state.Write(SeatsName, taken)
	return nil, nil
}

// PreFilterExtensions implements fwk.PreFilterPlugin.
func (s *Seats) PreFilterExtensions() fwk.PreFilterExtensions { return s }

func rivalsIn(state fwk.CycleState) (rivals, error) {
	data, err := state.Read(SeatsName)
	taken, _ := data.(rivals)
	return taken, err
}

// AddPod seats a nominated pod, or a victim that is spared.
func (s *Seats) AddPod(_ context.Context, state fwk.CycleState, pod *v1.Pod, added fwk.PodInfo, node fwk.NodeInfo) *fwk.Status {
	taken, err := rivalsIn(state)
	if other := s.current(added.GetPod()); err == nil && other != nil && seatOf(other) == seatOf(pod) {
		taken[other.UID] = node.Node().Name
	}
	return fwk.AsStatus(err)
}

// RemovePod unseats a possible victim.
func (*Seats) RemovePod(_ context.Context, state fwk.CycleState, _ *v1.Pod, removed fwk.PodInfo, _ fwk.NodeInfo) *fwk.Status {
	taken, err := rivalsIn(state)
	delete(taken, removed.GetPod().UID)
	return fwk.AsStatus(err)
}

// Filter refuses a node that lacks the pod's seat, or has given it to another.
func (*Seats) Filter(_ context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	if seatOf(pod) > seatCount(node.Node()) {
		return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "the node has no such seat")
	}
	taken, err := rivalsIn(state)
	for _, name := range taken {
		if name == node.Node().Name {
			return fwk.NewStatus(fwk.Unschedulable, "the seat is taken")
		}
	}
	return fwk.AsStatus(err)
}

// Reserve keeps the seat until the informer shows the pod bound.
func (s *Seats) Reserve(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	s.move(pod.UID, sitter{pod, node, false}, false)
	return nil
}

// Unreserve gives the seat back, unless the bind took effect after all.
func (s *Seats) Unreserve(_ context.Context, _ fwk.CycleState, pod *v1.Pod, _ string) {
	s.move(pod.UID, sitter{}, false)
}

// EventsToRegister implements fwk.EnqueueExtensions.
func (*Seats) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add | fwk.UpdateNodeLabel}, QueueingHintFn: afterSeatsAdded},
		{Event: fwk.ClusterEvent{Resource: fwk.TargetPod, ActionType: fwk.UpdatePodLabel}},
		// A nomination ends with one of these, and the pod's labels may have changed since it was counted.
		{Event: fwk.ClusterEvent{Resource: fwk.AssignedPod, ActionType: fwk.Add | fwk.Delete}},
	}, nil
}

func afterSeatsAdded(_ klog.Logger, pod *v1.Pod, oldObj, newObj any) (fwk.QueueingHint, error) {
	oldNode, node, err := util.As[*v1.Node](oldObj, newObj)
	if err != nil {
		return fwk.Queue, err
	}
	if seat := seatOf(pod); seat <= seatCount(node) && (oldNode == nil || seat > seatCount(oldNode)) {
		return fwk.Queue, nil
	}
	return fwk.QueueSkip, nil
}
