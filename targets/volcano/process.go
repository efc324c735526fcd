package volcano

import (
	"runtime/debug"
	"sync"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	v1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	"volcano.sh/volcano/cmd/scheduler/app/options"
	_ "volcano.sh/volcano/pkg/scheduler/actions" // It registers them.
	"volcano.sh/volcano/pkg/scheduler/actions/allocate"
	"volcano.sh/volcano/pkg/scheduler/actions/backfill"
	"volcano.sh/volcano/pkg/scheduler/actions/gangpreempt"
	"volcano.sh/volcano/pkg/scheduler/actions/gangreclaim"
	"volcano.sh/volcano/pkg/scheduler/actions/preempt"
	"volcano.sh/volcano/pkg/scheduler/actions/reclaim"
	"volcano.sh/volcano/pkg/scheduler/api"
	"volcano.sh/volcano/pkg/scheduler/cache"
	"volcano.sh/volcano/pkg/scheduler/framework"
	"volcano.sh/volcano/pkg/scheduler/metrics"
	"volcano.sh/volcano/pkg/scheduler/plugins/predicates"
	"volcano.sh/volcano/pkg/scheduler/util"

	"github.com/schedshake/schedshake/internal/run/crashes"
)

// This file holds what Volcano keeps for the whole process.

var setUpProcess = sync.OnceFunc(func() {
	// An endless copy of the queue tree takes several times its stack from the heap.
	debug.SetMaxStack(8 << 20)
	defaults := options.NewServerOption()
	defaults.AddFlags(pflag.NewFlagSet("volcano", pflag.ContinueOnError))
	defaults.RegisterOptions()
	metrics.InitKubeSchedulerRelatedMetrics()
})

func prepareProcess() {
	setUpProcess()
	crashes.Prepare()
	logTo(logr.Discard())
}

// logTo must not be called while a scheduler runs.
func logTo(log logr.Logger) { klog.SetLoggerWithOptions(log, klog.ContextualLogger(true)) }

// forgetLastScheduler clears the globals that a new process would not inherit.
func forgetLastScheduler() {
	// Both hold clients of the first scheduler that used them.
	cache.RegisterBindMethod(nil)
	predicates.ResetVolumeBindingPluginForTest()
	// These keep the last arguments that any configuration gave them.
	for _, action := range []framework.Action{allocate.New(), backfill.New(), preempt.New(), reclaim.New(), gangpreempt.New(), gangreclaim.New()} {
		framework.RegisterAction(action)
	}
	// A search for nodes starts where the last one ended. Among one node, that is at 0.
	fits := func(*api.TaskInfo, *api.NodeInfo) error { return nil }
	_, _ = util.NewPredicateHelper().PredicateNodes(api.NewTaskInfo(&v1.Pod{}), []*api.NodeInfo{api.NewNodeInfo(nil)}, fits, false, nil)
}
