package run_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/pause"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// toy is a scheduler that hands each new pod to a function, on a goroutine of its own.
type toy func(*toyProcess, *v1.Pod)

func (toy) Info() target.Info {
	return target.Info{Name: "toy", Promises: history.Promises{SchedulerNames: []string{v1.DefaultSchedulerName}}}
}

type toyProcess struct {
	target.Env
	ctx     context.Context
	stopped chan struct{}

	mu   sync.Mutex
	held []*v1.Pod
}

func (t toy) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	p := &toyProcess{Env: env, ctx: ctx, stopped: make(chan struct{})}
	pods, err := env.Client.CoreV1().Pods("").Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, pods.Stop)
	go func() {
		defer close(p.stopped)
		for event := range pods.ResultChan() {
			if pod, ok := event.Object.(*v1.Pod); ok && event.Type == watch.Added && pod.Spec.NodeName == "" {
				go t(p, pod)
			}
		}
	}()
	return p, nil
}

func (p *toyProcess) Wait() error {
	<-p.stopped
	return nil
}

func (p *toyProcess) bind(pod *v1.Pod) {
	pause.At(p.ctx, "toy binds", pod.Name)
	_ = p.Client.CoreV1().Pods(pod.Namespace).Bind(p.ctx, &v1.Binding{ObjectMeta: pod.ObjectMeta, Target: v1.ObjectReference{Name: "n0"}}, metav1.CreateOptions{})
}

// holder is a toy that keeps each pod as unschedulable, and binds it on a retry or after
// a delay of its own.
type holder struct {
	toy
	delay time.Duration
}

type holderProcess struct{ *toyProcess }

func (h holder) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	p, err := toy(func(p *toyProcess, pod *v1.Pod) {
		p.mu.Lock()
		p.held = append(p.held, pod)
		p.mu.Unlock()
		select {
		case <-time.After(h.delay):
			holderProcess{p}.RetryUnschedulable(ctx)
		case <-ctx.Done():
		}
	}).Start(ctx, env)
	return holderProcess{p.(*toyProcess)}, err
}

func (p holderProcess) Inspect() (state history.State) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, pod := range p.held {
		state.Queued = append(state.Queued, history.QueuedPod{Pod: pod, Place: history.Unschedulable, Plugins: []string{"Hold"}})
	}
	return state
}

func (p holderProcess) RetryUnschedulable(context.Context) {
	p.mu.Lock()
	held := p.held
	p.held = nil
	p.mu.Unlock()
	for _, pod := range held {
		p.bind(pod)
	}
}

func parse(t *testing.T, steps ...string) scenario.Scenario {
	t.Helper()
	text := "version: 1\nstart: [{apiVersion: v1, kind: Node, metadata: {name: n0}}]\nsteps:\n"
	for _, step := range steps {
		if name, ok := strings.CutPrefix(step, "pod "); ok {
			step = "create: {apiVersion: v1, kind: Pod, metadata: {name: " + name + "}, spec: {containers: [{name: c, image: app}]}}"
		}
		text += "- " + step + "\n"
	}
	s, err := scenariofile.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func play(t *testing.T, scheduler target.Target, steps ...string) run.Result {
	t.Helper()
	rules := slices.DeleteFunc(judge.All(), func(rule judge.Rule) bool { return rule.Name == "cache-matches-api" })
	result, err := (&run.Runner{Target: scheduler, Rules: rules}).Run(parse(t, steps...))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantFindings(t *testing.T, result run.Result, want ...string) {
	t.Helper()
	var got []string
	for _, finding := range result.Findings {
		got = append(got, finding.Signature)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got findings %q, want %q", got, want)
	}
}
