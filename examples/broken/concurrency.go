package broken

import (
	"context"
	"strconv"
	"sync"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
)

// RacyCounter counts its calls without a lock, though nodes are filtered in parallel.
type RacyCounter struct {
	named
	calls int
}

// Filter implements fwk.FilterPlugin.
func (p *RacyCounter) Filter(context.Context, fwk.CycleState, *v1.Pod, fwk.NodeInfo) *fwk.Status {
	p.calls++
	return nil
}

// LockInverter takes its two locks in one order at Reserve, and in the other at PostBind.
type LockInverter struct {
	named
	reservedLock, boundLock sync.Mutex
	reserved, bound         int
}

// Reserve implements fwk.ReservePlugin.
func (p *LockInverter) Reserve(context.Context, fwk.CycleState, *v1.Pod, string) *fwk.Status {
	p.reservedLock.Lock()
	defer p.reservedLock.Unlock()
	p.boundLock.Lock()
	defer p.boundLock.Unlock()
	p.reserved = max(p.reserved, p.bound) + 1
	return nil
}

// Unreserve implements fwk.ReservePlugin.
func (*LockInverter) Unreserve(context.Context, fwk.CycleState, *v1.Pod, string) {}

// PostBind implements fwk.PostBindPlugin.
func (p *LockInverter) PostBind(context.Context, fwk.CycleState, *v1.Pod, string) {
	p.boundLock.Lock()
	defer p.boundLock.Unlock()
	p.reservedLock.Lock()
	defer p.reservedLock.Unlock()
	p.bound = min(p.bound+1, p.reserved)
}

// TicketAnnotation holds the number that TicketBinder gave a pod.
const TicketAnnotation = "example.com/ticket"

// TicketBinder numbers the pods that it binds. It reads and advances its counter under
// a lock, but not under the same hold of it, so the race detector has nothing to say.
type TicketBinder struct {
	named
	Handle fwk.Handle

	mu   sync.Mutex
	next int
}

func (p *TicketBinder) peek() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.next
}

func (p *TicketBinder) advance() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next++
}

// Bind implements fwk.BindPlugin.
func (p *TicketBinder) Bind(ctx context.Context, _ fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	ticket := p.peek()
	p.advance()
	return bind(ctx, p.Handle, pod, node, map[string]string{TicketAnnotation: strconv.Itoa(ticket)})
}
