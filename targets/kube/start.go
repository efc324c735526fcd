package kube

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/events"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
	"k8s.io/kubernetes/pkg/scheduler/profile"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run/crashes"
)

// instance is one running kube-scheduler.
type instance struct {
	*scheduler.Scheduler
	informers informers.SharedInformerFactory
	dynamic   dynamicinformer.DynamicSharedInformerFactory
	stopped   chan struct{}
	// turn is full while a scheduling cycle or an examination has the snapshot.
	turn chan struct{}
	// ownsGauges is false after a restart, when a dying scheduler may still move them.
	ownsGauges bool
}

func (k *kubeScheduler) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	crashes.Blame(env.Recorder)
	ctx = logr.NewContext(ctx, env.Log)
	in, err := k.build(ctx, env)
	if err != nil {
		return nil, err
	}
	if err := in.recordPodGroups(env.Recorder); err != nil {
		return nil, err
	}
	in.informers.Start(ctx.Done())
	in.dynamic.Start(ctx.Done())
	// Lists take no virtual time, so this spares the waits below their polling.
	time.Sleep(time.Millisecond)
	in.informers.WaitForCacheSync(ctx.Done())
	in.dynamic.WaitForCacheSync(ctx.Done())
	if err := in.WaitForHandlersSync(ctx); err != nil {
		return nil, err
	}
	go func() {
		defer crashes.Guard()
		if env.Passive {
			<-ctx.Done()
			in.SchedulingQueue.Close()
			_ = in.Profiles.Close() // Run only logs this too.
		} else {
			in.observePops(env.Recorder)
			in.Run(ctx)
		}
		close(in.stopped)
	}()
	return thisRelease.limit(in), nil
}

// recordPodGroups lets no-informer-mutation see them. Their types differ in each release, so they
// come over HTTP, and the informer decodes copies of its own.
func (in *instance) recordPodGroups(recorder target.Recorder) error {
	kind, ok := podGroupKind()
	if !ok {
		return nil
	}
	resource, _ := meta.UnsafeGuessKindToResource(kind)
	groups, err := in.informers.ForResource(resource)
	if err != nil {
		return err
	}
	return groups.Informer().SetTransform(func(object any) (any, error) {
		if group, ok := object.(scenario.Object); ok {
			recorder.Cached(group)
		}
		return object, nil
	})
}

func (in *instance) Wait() error {
	<-in.stopped
	in.informers.Shutdown()
	in.dynamic.Shutdown()
	return nil
}

func (k *kubeScheduler) build(ctx context.Context, env target.Env) (*instance, error) {
	k.mu.Lock()
	loaded, sorter, restarted, script := k.config, k.sorter, k.started, k.script
	k.started = true
	k.mu.Unlock()
	if loaded == nil {
		return nil, errors.New("kube.Scheduler was not prepared")
	}

	profiles, found := loaded.DeepCopy().Profiles, ""
	if sorter != "" && !env.WithoutPlugins {
		for _, profile := range profiles {
			profile.Plugins.QueueSort.Disabled = append(profile.Plugins.QueueSort.Disabled, config.Plugin{Name: names.PrioritySort})
		}
	}
	var packages []string
	registry := frameworkruntime.Registry{probeName: newProbe}
	for name, factory := range k.registry {
		registry[name] = func(ctx context.Context, args runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
			var plugin fwk.Plugin
			var err error
			if env.Lifelong(func() { plugin, err = factory(ctx, args, handle) }); err != nil && args == nil {
				err = fmt.Errorf("%w (it got no arguments: to give it the defaults, import the package that adds %sArgs to kube-scheduler's scheme)", err, name)
			}
			if kind := reflect.TypeOf(plugin); kind != nil {
				pkg, _, _ := strings.Cut(strings.TrimLeft(kind.String(), "*"), ".")
				packages = append(packages, pkg)
			}
			if _, sorts := plugin.(fwk.QueueSortPlugin); sorts {
				found = name
			}
			return plugin, err
		}
	}
	if env.StandIn {
		script.cast(registry, profiles)
	} else if !env.Watch || env.Passive {
		script = nil
	}
	flush := flushInterval
	if env.NoFlush {
		flush = 1_000_000 * time.Hour
	}
	in := &instance{
		informers: newInformerFactory(env.Client), dynamic: dynamicinformer.NewDynamicSharedInformerFactory(env.Dynamic, 0),
		stopped: make(chan struct{}), turn: make(chan struct{}, 1), ownsGauges: !restarted,
	}
	if in.ownsGauges {
		resetGauges()
	}
	var err error
	in.Scheduler, err = scheduler.New(withIdleRecorder(ctx), env.Client, in.informers, in.dynamic, discardEvents(profile.RecorderFactory(nil)),
		scheduler.WithComponentConfigVersion(loaded.APIVersion),
		scheduler.WithKubeConfig(env.Config),
		scheduler.WithProfiles(profiles...),
		scheduler.WithExtenders(loaded.Extenders...),
		scheduler.WithFrameworkOutOfTreeRegistry(registry),
		scheduler.WithParallelism(loaded.Parallelism),
		scheduler.WithPercentageOfNodesToScore(loaded.PercentageOfNodesToScore),
		scheduler.WithPodInitialBackoffSeconds(loaded.PodInitialBackoffSeconds),
		scheduler.WithPodMaxBackoffSeconds(loaded.PodMaxBackoffSeconds),
		scheduler.WithPodMaxInUnschedulablePodsDuration(flush),
	)
	k.mu.Lock()
	if err != nil && sorter == "" && found != "" {
		// Only an instance shows that a plugin sorts, and there may be only one that does.
		k.sorter, k.started = found, restarted
		k.mu.Unlock()
		return k.build(ctx, env)
	}
	defer k.mu.Unlock()
	if err != nil {
		return nil, err
	}
	if !env.WithoutPlugins {
		k.info.PluginPackages = packages
	}
	k.info.Promises = promisesOf(profiles, in.Profiles, k.info.Promises.Gates)
	k.promiseChoices(&k.info.Promises, profiles, in.Profiles, env.Settings)
	if err := k.connectExtenders(ctx, in.Scheduler, env); err != nil {
		return nil, err
	}
	return in, observe(in.Scheduler, env, k.plugins, k.info.Promises.OwnPreemptor, script)
}

// newInformerFactory calls scheduler.NewInformerFactory, which takes a further,
// optional argument from 1.37 on.
func newInformerFactory(client kubernetes.Interface) informers.SharedInformerFactory {
	create := reflect.ValueOf(scheduler.NewInformerFactory)
	arguments, _ := argumentsFor(create.Type(), reflect.ValueOf(client)) // The others are optional.
	return create.Call(arguments)[0].Interface().(informers.SharedInformerFactory)
}

// discardEvents returns a recorder factory of the type of its argument. The recorder's
// interface differs between releases.
func discardEvents[F ~func(string) R, R any](F) F {
	return func(string) R { return any(&events.FakeRecorder{}).(R) }
}
