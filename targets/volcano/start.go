package volcano

import (
	"context"
	"errors"
	"time"

	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/record"
	volcanoinformers "volcano.sh/apis/pkg/client/informers/externalversions"
	"volcano.sh/volcano/cmd/scheduler/app/options"
	"volcano.sh/volcano/pkg/scheduler/cache"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	dialect "github.com/schedshake/schedshake/internal/dialect/volcano"
	"github.com/schedshake/schedshake/internal/run/crashes"
)

// instance is one running Volcano. It does without Scheduler.Run, which opens a socket,
// watches files and catches signals.
type instance struct {
	target     *volcano
	cache      *cache.SchedulerCache
	configMaps toolscache.Store
	config     *config
	traffic    *traffic
	stopped    chan struct{}
	// turn holds a token during each session, and for good once Volcano is examined.
	turn     chan struct{}
	examined bool
}

func (v *volcano) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	first := v.isFirstStart()
	if first {
		logTo(env.Log)
	}
	crashes.Blame(env.Recorder)
	forgetLastScheduler()
	in := &instance{target: v, traffic: newTraffic(ctx, env.Config.Transport), stopped: make(chan struct{}), turn: make(chan struct{}, 1)}
	if env.Passive {
		return in, in.startPassive(ctx, env)
	}
	if err := in.watchConfig(ctx, env); err != nil {
		return nil, err
	}
	if err := in.reload(); err != nil && first {
		return nil, target.InputError{Cause: err}
	} else if err != nil {
		// Volcano starts with its default if a step has spoiled its configuration.
		if err := in.use(dialect.DefaultConfig); err != nil {
			return nil, err
		}
	}
	if err := in.startCache(ctx, env); err != nil {
		return nil, err
	}
	go func() {
		defer crashes.Guard()
		in.schedule(ctx)
		close(in.stopped)
	}()
	return in, nil
}

// startPassive takes the configuration that is in force, which a spoiled ConfigMap no longer holds.
func (in *instance) startPassive(ctx context.Context, env target.Env) (err error) {
	close(in.stopped)
	if in.config, err = parseConfig(in.target.inForce()); err != nil {
		return err
	}
	return in.startCache(ctx, env)
}

func (in *instance) Wait() error {
	<-in.stopped
	return nil
}

func (in *instance) watchConfig(ctx context.Context, env target.Env) error {
	informer := coreinformers.NewConfigMapInformer(env.Client, "", 0, nil)
	changed := func(any) { in.traffic.note() }
	if _, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: changed, DeleteFunc: changed, UpdateFunc: func(_, object any) { changed(object) },
	}); err != nil {
		return err
	}
	in.configMaps = informer.GetStore()
	go informer.RunWithContext(ctx)
	// A list takes no virtual time, so this spares the wait below its polling.
	time.Sleep(time.Millisecond)
	toolscache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
	return ctx.Err()
}

var errOtherRelease = errors.New("this release of Volcano has a cache unlike that of v1.15")

func (in *instance) startCache(ctx context.Context, env target.Env) error {
	client, o := rest.CopyConfig(env.Config), options.ServerOpts
	client.Transport = in.traffic
	var ok bool
	in.cache, ok = cache.New(client, o.SchedulerNames, o.DefaultQueue, o.NodeSelector, o.NodeWorkerThreads,
		o.IgnoredCSIProvisioners, o.ResyncPeriod, o.ResourceSyncTimeout).(*cache.SchedulerCache)
	if !ok {
		return errOtherRelease
	}
	if err := errors.Join(stopLeftovers(ctx, in.cache), in.reportCached(env.Recorder)); err != nil {
		return err
	}
	// No rule reads events, and each session would send one for each waiting group.
	in.cache.Recorder = &record.FakeRecorder{}
	in.cache.Run(ctx.Done())
	return nil
}

// reportCached shows the harness the objects that the informers decode and keep.
func (in *instance) reportCached(recorder target.Recorder) error {
	own, ok := private[volcanoinformers.SharedInformerFactory](in.cache, "vcInformerFactory")
	if !ok {
		return errOtherRelease
	}
	report := func(item any) (any, error) {
		if object, ok := item.(scenario.Object); ok {
			recorder.Cached(object)
		}
		return item, nil
	}
	builtIn := in.cache.SharedInformerFactory()
	return errors.Join(
		builtIn.Core().V1().Pods().Informer().SetTransform(report),
		builtIn.Core().V1().Nodes().Informer().SetTransform(report),
		builtIn.Policy().V1().PodDisruptionBudgets().Informer().SetTransform(report),
		own.Scheduling().V1beta1().Queues().Informer().SetTransform(report),
		own.Scheduling().V1beta1().PodGroups().Informer().SetTransform(report),
	)
}
