package stateful

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/util"
)

const (
	// LotteryName is the name of the Lottery plugin.
	LotteryName = "Lottery"
	// EntrantLabel enters a pod in the lottery if it is "true". Other pods are left alone.
	EntrantLabel = "example.com/entrant"
	// TicketsLabel says how many tickets a node has, 1 by default. A node with none takes no entrant.
	TicketsLabel = "example.com/tickets"
	// MaxTickets is the most tickets that count for one node.
	MaxTickets = 10
)

// Lottery scatters pods at random, and favours a node in proportion to its tickets.
type Lottery struct {
	mu     sync.Mutex
	counts map[string]ticketCount
}

// ticketCount is what was read from one version of a node. The informer never changes an object in
// place, so the count is good for as long as the scheduler shows that same object.
type ticketCount struct {
	from    *v1.Node
	tickets int
}

func isEntrant(pod *v1.Pod) bool { return pod.Labels[EntrantLabel] == "true" }

func ticketsOf(node *v1.Node) int { return min(numberIn(node.Labels, TicketsLabel, 1), MaxTickets) }

// NewLottery is the plugin's factory.
func NewLottery(_ context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
	l := &Lottery{counts: map[string]ticketCount{}}
	nodes := handle.SharedInformerFactory().Core().V1().Nodes().Informer()
	if _, err := nodes.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: l.nodeGone}); err != nil {
		return nil, fmt.Errorf("watching nodes: %w", err)
	}
	return l, nil
}

// Name implements fwk.Plugin.
func (*Lottery) Name() string { return LotteryName }

func (l *Lottery) nodeGone(obj any) {
	if name, err := cache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.counts, name)
	}
}

// tickets is ticketsOf through the cache.
func (l *Lottery) tickets(node *v1.Node) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	count := l.counts[node.Name]
	if count.from != node {
		count = ticketCount{node, ticketsOf(node)}
		l.counts[node.Name] = count
	}
	return count.tickets
}

// Filter keeps an entrant from a node that has no tickets.
func (l *Lottery) Filter(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	if isEntrant(pod) && l.tickets(node.Node()) == 0 {
		return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "the node has no tickets")
	}
	return nil
}

// PreScore holds a draw for entrants only.
func (*Lottery) PreScore(_ context.Context, _ fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) *fwk.Status {
	if !isEntrant(pod) {
		return fwk.NewStatus(fwk.Skip)
	}
	return nil
}

// Score draws a number for each of the node's tickets, and keeps the highest.
func (l *Lottery) Score(_ context.Context, _ fwk.CycleState, _ *v1.Pod, node fwk.NodeInfo) (int64, *fwk.Status) {
	var best int64
	for range l.tickets(node.Node()) {
		best = max(best, rand.Int64N(fwk.MaxScore+1))
	}
	return best, nil
}

// ScoreExtensions implements fwk.ScorePlugin.
func (*Lottery) ScoreExtensions() fwk.ScoreExtensions { return nil }

// EventsToRegister implements fwk.EnqueueExtensions.
func (*Lottery) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add | fwk.UpdateNodeLabel}, QueueingHintFn: afterFirstTicket},
		{Event: fwk.ClusterEvent{Resource: fwk.TargetPod, ActionType: fwk.UpdatePodLabel}, QueueingHintFn: afterWithdrawal},
	}, nil
}

func afterFirstTicket(_ klog.Logger, _ *v1.Pod, oldObj, newObj any) (fwk.QueueingHint, error) {
	oldNode, node, err := util.As[*v1.Node](oldObj, newObj)
	if err != nil || ticketsOf(node) > 0 && (oldNode == nil || ticketsOf(oldNode) == 0) {
		return fwk.Queue, err
	}
	return fwk.QueueSkip, nil
}

func afterWithdrawal(_ klog.Logger, _ *v1.Pod, oldObj, newObj any) (fwk.QueueingHint, error) {
	_, pod, err := util.As[*v1.Pod](oldObj, newObj)
	if err != nil || !isEntrant(pod) {
		return fwk.Queue, err
	}
	return fwk.QueueSkip, nil
}
