package kube

import (
	"context"
	"errors"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedshake/schedshake/internal/dialect/kube/probe"
)

// The probe takes kube-scheduler down paths that only out-of-tree plugins reach. It
// acts only on pods that ask for it by annotation.

const probeName = "SchedshakeProbe"

// probeDelay spans several steps.
const probeDelay = 5 * time.Millisecond

// maxTimeouts is how often a pod times out before it is rejected outright. Each timeout
// wakes the other pods, so two such pods would keep the scheduler busy for ever.
const maxTimeouts = 2

type probePlugin struct {
	handle fwk.Handle
	// timeouts belongs to the scheduling cycle.
	timeouts map[types.UID]int
}

func newProbe(_ context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
	return probePlugin{handle, map[types.UID]int{}}, nil
}

func (probePlugin) Name() string { return probeName }

// SignPod keeps batching on, which a PreFilter plugin without it would turn off.
func (probePlugin) SignPod(_ context.Context, pod *v1.Pod) ([]fwk.SignFragment, *fwk.Status) {
	return []fwk.SignFragment{{Key: probe.Annotation, Value: pod.Annotations[probe.Annotation]}}, nil
}

func (probePlugin) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

func (probePlugin) PreFilter(_ context.Context, _ fwk.CycleState, pod *v1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	if pod.Annotations[probe.Annotation] == probe.RejectAtPreFilter {
		return nil, fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "the pod asks to be rejected")
	}
	return nil, fwk.NewStatus(fwk.Skip)
}

func (p probePlugin) Permit(_ context.Context, _ fwk.CycleState, pod *v1.Pod, _ string) (*fwk.Status, time.Duration) {
	switch pod.Annotations[probe.Annotation] {
	case probe.TimeOutAtPermit:
		if p.timeouts[pod.UID]++; p.timeouts[pod.UID] <= maxTimeouts {
			return fwk.NewStatus(fwk.Wait), probeDelay
		}
		fallthrough
	case probe.RejectAtPermit:
		return fwk.NewStatus(fwk.Unschedulable, "the pod asks to be rejected"), 0
	case probe.WaitAtPermit:
		go allowAfter(probeDelay, p.handle, pod, probeName)
		return fwk.NewStatus(fwk.Wait), longestPermit
	}
	return nil, 0
}

// allowAfter keeps looking for a while, since a pause may hold up the start of the wait.
func allowAfter(delay time.Duration, handle fwk.Handle, pod *v1.Pod, plugin string) {
	for delay = max(delay, time.Microsecond); delay < 2*time.Minute; delay *= 2 {
		time.Sleep(delay)
		if waiting := handle.GetWaitingPod(pod.UID); waiting != nil {
			waiting.Allow(plugin)
			return
		}
	}
}

const askedToFail = "the pod asks to fail once"

// bindProbe is the probe's PreBind. It hangs on the framework, since the interface of
// a PreBind plugin differs between releases.
type bindProbe struct{ failed sync.Map }

func (*bindProbe) preFlight(pod *v1.Pod, status *fwk.Status) *fwk.Status {
	if ask := pod.Annotations[probe.Annotation]; status.IsSkip() && (ask == probe.WaitAtPreBind || ask == probe.FailAtPreBind) {
		return nil
	}
	return status
}

func (b *bindProbe) preBind(ctx context.Context, pod *v1.Pod) *fwk.Status {
	switch pod.Annotations[probe.Annotation] {
	case probe.WaitAtPreBind:
		time.Sleep(probeDelay)
		if ctx.Err() != nil {
			return fwk.AsStatus(context.Cause(ctx))
		}
	case probe.FailAtPreBind:
		if _, again := b.failed.LoadOrStore(pod.UID, true); !again {
			return fwk.AsStatus(errors.New(askedToFail))
		}
	}
	return nil
}
