package podlimit_test

import (
	"cmp"
	"context"
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedshake/schedshake/corpus"
	"github.com/schedshake/schedshake/examples/podlimit"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/targets/kube"
)

// deaf does not ask to hear that a pod has left.
type deaf struct{ podlimit.Plugin }

func (deaf) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.All}}}, nil
}

// stale hears every event, but answers with what it saw the time before.
type stale struct {
	podlimit.Plugin
	last **fwk.Status
}

func (p stale) Filter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	before, now := *p.last, p.Plugin.Filter(ctx, state, pod, node)
	*p.last = now
	return cmp.Or(now, before)
}

func TestWhoseLostWakeup(t *testing.T) {
	for name, c := range map[string]struct {
		plugin   func() fwk.Plugin
		file     string
		upstream bool
	}{
		"a correct plugin": {func() fwk.Plugin { return podlimit.Plugin{} }, "unwritten-nomination", true},
		"a missing event":  {func() fwk.Plugin { return deaf{} }, "pod-leaves", false},
		"stale state":      {func() fwk.Plugin { return stale{last: new(*fwk.Status)} }, "pod-leaves", false},
	} {
		factory := func(context.Context, runtime.Object, fwk.Handle) (fwk.Plugin, error) { return c.plugin(), nil }
		suite := search.NewSuite(kube.Scheduler(kube.Plugin(podlimit.Name, factory)))
		hello, errSuite := suite.Configure(search.Setup{})
		s, errFile := corpus.Load("testdata/" + c.file + ".yaml")
		if errSuite != nil || errFile != nil {
			t.Fatal(errSuite, errFile)
		}
		replay, err := finding.Investigator{Runner: search.InProcess{Suite: suite}, Info: hello.Info}.Replay(t.Context(), s, 1)
		if err != nil || len(replay.Repros) != 1 || replay.Repros[0].Signature != "no-lost-wakeup: rejected by PodLimit" {
			t.Fatalf("%s: got %+v, %v", name, replay.Repros, err)
		}
		if excuse := replay.Repros[0].Excuse; (excuse != nil) != c.upstream {
			t.Errorf("%s: the excuse is %+v", name, excuse)
		}
	}
}
