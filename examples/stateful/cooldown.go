package stateful

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
)

const (
	// CooldownName is the name of the Cooldown plugin.
	CooldownName = "Cooldown"
	// KindLabel names a pod's kind. A pod without it is never held back.
	KindLabel = "example.com/kind"
	// WarmLabel names the kind of pod that starts fastest on a node.
	WarmLabel = "example.com/warm-for"
	// Period is how long a node takes no further pod of a kind. A restart can shorten it by up
	// to a second, since the API keeps times in whole seconds.
	Period = 3 * time.Second
)

// Cooldown spaces out the pods of one kind that start on one node, and prefers nodes that are warm for them.
type Cooldown struct {
	handle fwk.Handle
	logger klog.Logger
	done   <-chan struct{}
	synced []cache.InformerSynced

	mu      sync.Mutex
	binding map[lane]types.UID
	cooling map[lane]time.Time
	held    map[lane]map[string]*v1.Pod
	warmFor map[string]string
}

// lane is one kind of pod on one node. It is closed while it is in binding or in cooling.
type lane struct{ kind, node string }

// NewCooldown is the plugin's factory.
func NewCooldown(ctx context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
	c := &Cooldown{
		handle: handle, logger: klog.FromContext(ctx), done: ctx.Done(),
		binding: map[lane]types.UID{}, cooling: map[lane]time.Time{},
		held: map[lane]map[string]*v1.Pod{}, warmFor: map[string]string{},
	}
	core := handle.SharedInformerFactory().Core().V1()
	pods, podsErr := core.Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { c.podSeen(nil, obj.(*v1.Pod)) },
		UpdateFunc: func(oldObj, newObj any) { c.podSeen(oldObj.(*v1.Pod), newObj.(*v1.Pod)) },
	})
	nodes, nodesErr := core.Nodes().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    c.nodeSeen,
		UpdateFunc: func(_, newObj any) { c.nodeSeen(newObj) },
		DeleteFunc: c.nodeDeleted,
	})
	if err := errors.Join(podsErr, nodesErr); err != nil {
		return nil, fmt.Errorf("watching pods and nodes: %w", err)
	}
	c.synced = []cache.InformerSynced{pods.HasSynced, nodes.HasSynced}
	return c, nil
}

// Name implements fwk.Plugin.
func (*Cooldown) Name() string { return CooldownName }

// podSeen covers the binds that PostBind misses: those from before a restart, by others, or whose reply was lost.
func (c *Cooldown) podSeen(oldPod, pod *v1.Pod) {
	if pod.Spec.NodeName == "" || (oldPod != nil && oldPod.UID == pod.UID && oldPod.Spec.NodeName != "") {
		return
	}
	placed := pod.CreationTimestamp.Time
	for _, condition := range pod.Status.Conditions {
		if condition.Type == v1.PodScheduled && condition.Status == v1.ConditionTrue {
			placed = condition.LastTransitionTime.Time
		}
	}
	// The API server's clock may be ahead of ours.
	c.cool(lane{pod.Labels[KindLabel], pod.Spec.NodeName}, min(Period, time.Until(placed.Add(Period))))
}

func (c *Cooldown) nodeSeen(obj any) {
	node := obj.(*v1.Node)
	c.mu.Lock()
	defer c.mu.Unlock()
	if kind, ok := node.Labels[WarmLabel]; ok {
		c.warmFor[node.Name] = kind
	} else {
		delete(c.warmFor, node.Name)
	}
}

func (c *Cooldown) nodeDeleted(obj any) {
	if name, err := cache.DeletionHandlingMetaNamespaceKeyFunc(obj); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.warmFor, name)
	}
}

// cool keeps a lane closed for at least this long.
func (c *Cooldown) cool(l lane, d time.Duration) {
	until := time.Now().Add(d)
	c.mu.Lock()
	defer c.mu.Unlock()
	if l.kind == "" || d <= 0 || !until.After(c.cooling[l]) {
		return
	}
	c.cooling[l] = until
	go func() {
		select {
		case <-c.done:
		case <-time.After(d):
			c.expire(l, until)
		}
	}()
}

func (c *Cooldown) expire(l lane, until time.Time) {
	c.mu.Lock()
	if c.cooling[l].Equal(until) {
		delete(c.cooling, l)
	}
	c.mu.Unlock()
	c.release(l)
}

// closed needs the lock.
func (c *Cooldown) closed(l lane) bool { return c.binding[l] != "" || !c.cooling[l].IsZero() }

// release retries the pods that a lane has held back, if it is open.
func (c *Cooldown) release(l lane) {
	var pods map[string]*v1.Pod
	c.mu.Lock()
	if !c.closed(l) {
		pods = c.held[l]
		delete(c.held, l)
	}
	c.mu.Unlock()
	if len(pods) > 0 {
		c.handle.Activate(c.logger, pods)
	}
}

// PreFilter waits until the plugin has seen the pods and nodes that were there at the start.
func (c *Cooldown) PreFilter(ctx context.Context, _ fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	if pod.Labels[KindLabel] == "" {
		return nil, fwk.NewStatus(fwk.Skip)
	}
	if !cache.WaitForCacheSync(ctx.Done(), c.synced...) {
		return nil, fwk.AsStatus(ctx.Err())
	}
	return nil, nil
}

// PreFilterExtensions is nil, since no eviction opens a lane.
func (*Cooldown) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

// Filter holds the pod back from a closed lane.
func (c *Cooldown) Filter(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	l := lane{pod.Labels[KindLabel], node.Node().Name}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed(l) {
		return nil
	}
	if c.held[l] == nil {
		c.held[l] = map[string]*v1.Pod{}
	}
	c.held[l][string(pod.UID)] = pod
	return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "the node has just taken a pod of this kind")
}

// Score prefers a node that is warm for the pod's kind.
func (c *Cooldown) Score(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) (int64, *fwk.Status) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if kind := pod.Labels[KindLabel]; kind != "" && c.warmFor[node.Node().Name] == kind {
		return fwk.MaxScore, nil
	}
	return 0, nil
}

// ScoreExtensions implements fwk.ScorePlugin.
func (*Cooldown) ScoreExtensions() fwk.ScoreExtensions { return nil }

// Reserve closes the lane for as long as the bind takes.
func (c *Cooldown) Reserve(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	if kind := pod.Labels[KindLabel]; kind != "" {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.binding[lane{kind, node}] = pod.UID
	}
	return nil
}

// Unreserve implements fwk.ReservePlugin.
func (c *Cooldown) Unreserve(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node string) {
	c.endBind(lane{pod.Labels[KindLabel], node}, pod.UID)
}

// PostBind starts the period.
func (c *Cooldown) PostBind(_ context.Context, _ fwk.CycleState, pod *v1.Pod, node string) {
	l := lane{pod.Labels[KindLabel], node}
	c.cool(l, Period)
	c.endBind(l, pod.UID)
}

func (c *Cooldown) endBind(l lane, uid types.UID) {
	c.mu.Lock()
	if c.binding[l] == uid {
		delete(c.binding, l)
	}
	c.mu.Unlock()
	c.release(l)
}

// EventsToRegister names what can help a pod before its lane opens.
func (*Cooldown) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add}},
		{Event: fwk.ClusterEvent{Resource: fwk.TargetPod, ActionType: fwk.UpdatePodLabel}},
	}, nil
}
