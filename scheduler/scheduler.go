// Package scheduler is a Kubernetes scheduler with priority preemption, a tree of tenant queues and gangs.
//
// It is an ordinary client-go program, built to be tested: [hooks.Hooks] let a test watch it and order
// its goroutines, [Scheduler.Snapshot] shows its state, and [defect.Set] plants known bugs in it.
//
//	s := scheduler.New(client, scheduler.Options{})
//	if err := s.Start(ctx); err != nil {
//		return err
//	}
//	return s.Wait()
//
// docs/reference-scheduler.md defines what it does, and maps its packages.
package scheduler

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/backend/cache"
	"github.com/schedshake/schedshake/scheduler/internal/backend/queue"
	"github.com/schedshake/schedshake/scheduler/internal/backend/quota"
	"github.com/schedshake/schedshake/scheduler/internal/backend/status"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/binder"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/capacity"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/gang"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/interpodaffinity"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/nodeaffinity"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/nodeports"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/noderesources"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/nodeunschedulable"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/podtopologyspread"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/preemption"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/schedulinggates"
	"github.com/schedshake/schedshake/scheduler/internal/framework/plugins/tainttoleration"
	"github.com/schedshake/schedshake/scheduler/internal/informer"
)

// Where the queue tree is configured.
const (
	configNamespace = "kube-system"
	configName      = "scheduler-queues"
	configKey       = "queues.yaml"
)

// The defaults of Options.
const (
	DefaultInitialBackoff = 100 * time.Millisecond
	DefaultMaxBackoff     = time.Second
	DefaultGangTimeout    = time.Second
	DefaultFlushAfter     = 5 * time.Minute
)

// Options configures a Scheduler. The zero Options is a production scheduler.
type Options struct {
	// Name is the spec.schedulerName that it serves; by default, default-scheduler.
	Name string
	// A pod's backoff starts at InitialBackoff and doubles with each error in a row, or else with each refusal,
	// up to MaxBackoff.
	InitialBackoff, MaxBackoff time.Duration
	// GangTimeout is how long an incomplete gang may hold room.
	GangTimeout time.Duration
	// FlushAfter is how long an unschedulable pod waits before it is retried with no event. A negative
	// value turns the flush off.
	FlushAfter time.Duration
	// Passive makes it follow the cluster and schedule nothing, so that it can only explain.
	Passive bool

	Hooks   hooks.Hooks
	Defects defect.Set
}

// Scheduler schedules the pods of one cluster. It can be started once.
type Scheduler struct {
	options Options
	client  kubernetes.Interface

	pods       *informer.Informer[*v1.Pod]
	nodes      *informer.Informer[*v1.Node]
	namespaces *informer.Informer[*v1.Namespace]
	budgets    *informer.Informer[*policyv1.PodDisruptionBudget]
	configs    *informer.Informer[*v1.ConfigMap]

	cache     *cache.Cache
	queue     *queue.Queue
	quota     *quota.Manager
	status    *status.Writer
	framework *framework.Framework
	waiting   *framework.WaitingRoom
	gangs     *gang.Plugin

	// nominating makes one step of changing a nomination and of telling or asking the status writer.
	nominating sync.Mutex

	actors  *actor.Group
	running []<-chan struct{}
	cause   func() error
}

// New returns a Scheduler that does nothing until Start.
func New(client kubernetes.Interface, options Options) *Scheduler {
	options.Name = cmp.Or(options.Name, v1.DefaultSchedulerName)
	options.InitialBackoff = cmp.Or(options.InitialBackoff, DefaultInitialBackoff)
	options.MaxBackoff = cmp.Or(options.MaxBackoff, DefaultMaxBackoff)
	options.GangTimeout = cmp.Or(options.GangTimeout, DefaultGangTimeout)
	options.FlushAfter = cmp.Or(options.FlushAfter, DefaultFlushAfter)

	core, defects := client.CoreV1(), options.Defects
	s := &Scheduler{
		options: options,
		client:  client,

		pods:       informer.New[*v1.Pod]("pods", client, core.Pods(""), "status.phase!=Succeeded,status.phase!=Failed"),
		nodes:      informer.New[*v1.Node]("nodes", client, core.Nodes(), ""),
		namespaces: informer.New[*v1.Namespace]("namespaces", client, core.Namespaces(), ""),
		budgets:    informer.New[*policyv1.PodDisruptionBudget]("poddisruptionbudgets", client, client.PolicyV1().PodDisruptionBudgets(""), ""),
		configs:    informer.New[*v1.ConfigMap]("configmaps", client, core.ConfigMaps(configNamespace), "metadata.name="+configName),

		cache:     cache.New(defects),
		quota:     quota.NewManager(defects),
		framework: &framework.Framework{},
		waiting:   framework.NewWaitingRoom(defects),
	}
	s.queue = queue.New(queue.Config{
		Plugins:        s.framework,
		InitialBackoff: options.InitialBackoff,
		MaxBackoff:     options.MaxBackoff,
		FlushAfter:     max(options.FlushAfter, 0),
		Access:         options.Hooks.Access,
		Popped:         options.Hooks.Popped,
		Defects:        defects,
	})
	s.status = status.NewWriter(status.Config{
		Client:     core,
		Lookup:     s.pods.Get,
		Written:    s.adoptNomination,
		RetryAfter: options.InitialBackoff,
		Defects:    defects,
	})
	s.gangs = &gang.Plugin{Room: s.waiting, Pods: s.pods.List, Activate: s.queue.Activate, Timeout: options.GangTimeout, Defects: defects}
	// Filters that no eviction can satisfy come first, so that preemption skips their nodes.
	s.framework.Register(
		schedulinggates.Plugin{},
		capacity.Plugin{Quota: s.quota, Defects: defects},
		s.gangs,
		nodeunschedulable.Plugin{},
		&tainttoleration.Plugin{Defects: defects},
		nodeaffinity.Plugin{},
		nodeports.Plugin{},
		noderesources.Plugin{Defects: defects},
		podtopologyspread.Plugin{Defects: defects},
		interpodaffinity.Plugin{NamespaceLabels: s.namespaceLabels, Defects: defects},
		preemption.Plugin{Filter: s.framework.Filter, Budgets: s.budgets.List, Quota: s.quota, Defects: defects},
		binder.Plugin{Client: core},
	)
	return s
}

// Start starts the scheduler, which runs until ctx ends. It returns once the scheduler has seen the
// whole cluster, or with an error if it stopped before that.
func (s *Scheduler) Start(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	s.cause = func() error { return context.Cause(ctx) }
	s.actors = actor.NewGroup(&s.options.Hooks, func(err error) { stop(crash{err}) })
	s.running = slices.Concat(
		s.configs.Start(ctx, s.actors, s.configHandler()),
		s.namespaces.Start(ctx, s.actors, s.namespaceHandler()),
		s.budgets.Start(ctx, s.actors, informer.Handler[*policyv1.PodDisruptionBudget]{}),
		s.nodes.Start(ctx, s.actors, s.nodeHandler()),
		s.pods.Start(ctx, s.actors, s.podHandler()),
	)
	s.running = append(s.running,
		s.actors.Go(ctx, s.status.Run),
		s.actors.Go(ctx, s.waiting.Run),
		s.actors.Go(ctx, s.schedulePods),
	)
	if !s.awaitSync(ctx) {
		return s.cause()
	}
	return nil
}

// crash tells a panic apart from the reasons for which the caller's context can end.
type crash struct{ error }

// Wait returns once a started scheduler has stopped: nil after its context ended, and an error after a
// panic that the Panic hook took. Binds in progress are cancelled, and not waited for.
func (s *Scheduler) Wait() error {
	for _, done := range s.running {
		<-done
	}
	if crashed := (crash{}); errors.As(s.cause(), &crashed) {
		return crashed.error
	}
	return nil
}

// RetryUnschedulable gives every unschedulable pod another attempt now.
func (s *Scheduler) RetryUnschedulable() { s.queue.RetryUnschedulable() }

func (s *Scheduler) awaitSync(ctx context.Context) bool {
	for _, synced := range [...]<-chan struct{}{s.configs.Synced(), s.namespaces.Synced(), s.budgets.Synced(), s.nodes.Synced(), s.pods.Synced()} {
		select {
		case <-synced:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

func (s *Scheduler) namespaceLabels(name string) labels.Set {
	if namespace, ok := s.namespaces.Get("", name); ok {
		return namespace.Labels
	}
	return nil
}
