package kube_test

import (
	"context"
	"fmt"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	configv1 "k8s.io/kube-scheduler/config/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/locks"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/kube"
)

func nodeText(cpu int) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {pods: 30, cpu: %d}}}\n", cpu)
}

func podText(name, node string, priority int) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {nodeName: %q, priority: %d, containers: [{name: c, image: app, resources: {requests: {cpu: 1}}}]}}\n",
		name, node, priority)
}

// reserver calls a function at Reserve.
type reserver func()

func (reserver) Name() string { return "Mine" }
func (r reserver) Reserve(context.Context, fwk.CycleState, *v1.Pod, string) *fwk.Status {
	r()
	return nil
}
func (reserver) Unreserve(context.Context, fwk.CycleState, *v1.Pod, string) {}

func reserving(start func() reserver) target.Target {
	return kube.Scheduler(kube.Plugin("Mine", func(context.Context, runtime.Object, fwk.Handle) (fwk.Plugin, error) { return start(), nil }))
}

func tick(stop <-chan bool) {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ticks:
		case <-stop:
			return
		}
	}
}

func TestOrdinaryGoIsNoFinding(t *testing.T) {
	manyPods := nodeText(20)
	for i := range 20 {
		manyPods += podText(fmt.Sprint("p", i), "", 0)
	}
	type cache struct{ stop chan bool }
	for name, test := range map[string]struct {
		start func() reserver
		want  []string
	}{
		"janitors that a finalizer and a cleanup stop": {start: func() reserver {
			first, second := &cache{make(chan bool)}, &cache{make(chan bool)}
			go tick(first.stop)
			go tick(second.stop)
			goruntime.SetFinalizer(first, func(c *cache) { c.stop <- true })
			goruntime.AddCleanup(second, func(stop chan bool) { close(stop) }, second.stop)
			return func() {}
		}},
		"a loop for ever": {start: func() reserver {
			go wait.Forever(func() {}, time.Second)
			return func() {}
		}},
		"a goroutine for each pod": {func() reserver { return func() { go tick(nil) } }, []string{"no-goroutine-leak: kube_test.tick"}},
	} {
		scheduler := reserving(test.start)
		for range 2 {
			if got := signatures(startFrom(t, scheduler, manyPods)); !slices.Equal(got, test.want) {
				t.Errorf("%s: got %q", name, got)
			}
			goruntime.GC()
		}
	}
}

func TestAWaitOutsideTheBubbleIsAnErrorWithItsLine(t *testing.T) {
	if locks.Enabled {
		t.Skip("lock control lets time pass")
	}
	outside := make(chan bool)
	start, err := scenariofile.ParseManifests("start", []byte(nodeText(1)))
	if err != nil {
		t.Fatal(err)
	}
	_, err = (&run.Runner{Rules: judge.All(), Target: reserving(func() reserver {
		go tick(outside)
		return func() {}
	})}).Run(scenario.Scenario{Start: start})
	if err == nil || !strings.Contains(err.Error(), "plugins_test.go:") || !strings.Contains(err.Error(), "kube_test.tick waits for something outside") {
		t.Errorf("got %v", err)
	}
}

type PatientArgs struct {
	Patience int
	metav1.TypeMeta
}

func (a *PatientArgs) DeepCopyObject() runtime.Object { return ptr.To(*a) }

func init() {
	add := func(s *runtime.Scheme) error {
		s.AddKnownTypes(config.SchemeGroupVersion, &PatientArgs{})
		s.AddKnownTypes(configv1.SchemeGroupVersion, &PatientArgs{})
		s.AddTypeDefaultingFunc(&PatientArgs{}, func(args any) { args.(*PatientArgs).Patience = 7 })
		return nil
	}
	_ = add(scheme.Scheme)
	configv1.SchemeBuilder.Register(add)
}

func TestArgumentsGetTheSchemesDefaults(t *testing.T) {
	for name, want := range map[string]string{"Patient": "Patience:7", "Unlisted": "import the package that adds UnlistedArgs"} {
		runner := run.Runner{Target: kube.Scheduler(kube.Plugin(name, func(_ context.Context, args runtime.Object, _ fwk.Handle) (fwk.Plugin, error) {
			return nil, fmt.Errorf("got %#v", args)
		}))}
		if _, err := runner.Run(scenario.Scenario{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// evicter deletes some pods for any that finds no node, once.
type evicter struct {
	fwk.Handle
	victims []string
}

func (*evicter) Name() string { return "Mine" }
func (e *evicter) PostFilter(ctx context.Context, _ fwk.CycleState, _ *v1.Pod, _ fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	for _, name := range e.victims {
		_ = e.ClientSet().CoreV1().Pods("default").Delete(ctx, name, metav1.DeleteOptions{}) // It may be gone.
	}
	e.victims = nil
	return framework.NewPostFilterResultWithNominatedNode("n0"), nil
}

func TestAPluginsEvictionsAreJudged(t *testing.T) {
	cluster := nodeText(3) + podText("low", "n0", 1) + podText("lower", "n0", 0) + podText("high", "n0", 9) + podText("new", "", 5)
	anyone := kube.EvictionPolicy(func(_, _ *v1.Pod) bool { return true })
	for _, test := range []struct {
		victims []string
		policy  kube.Option
		want    string
	}{
		{victims: []string{"low"}},
		{victims: []string{"high"}, want: "justified-eviction: priority"},
		{victims: []string{"high"}, policy: anyone},
		{[]string{"low"}, kube.EvictionPolicy(func(_, victim *v1.Pod) bool { return victim.Name != "low" }), "justified-eviction: the test's policy"},
		{[]string{"low", "lower"}, anyone, "justified-eviction: not needed"},
	} {
		result := startFrom(t, kube.Scheduler(test.policy, configFile(t, "profiles: [{plugins: {postFilter: {enabled: [{name: Mine}], disabled: [{name: '*'}]}}}]"),
			kube.Plugin("Mine", func(_ context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
				return &evicter{handle, test.victims}, nil
			})), cluster)
		if got := strings.Join(signatures(result), ", "); got != test.want || !result.Stats.Checked("justified-eviction") {
			t.Errorf("evicting %v: got %q with %+v, want %q", test.victims, got, result.Stats.Verdicts["justified-eviction"], test.want)
		}
	}
}
