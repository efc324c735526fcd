package kube

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/backend/queue"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/target"
)

// countCalls makes the user's plugins count their calls and verdicts. It wraps them in
// the framework's list for each extension point, which is made by now, so that no
// optional interface is hidden.
func countCalls(f framework.Framework, q queue.SchedulingQueue, recorder target.Recorder, plugins []string, script *script) error {
	if len(plugins) == 0 {
		return nil
	}
	c := counting{f, recorder, plugins, script}
	if gates := private[map[string]map[string]fwk.PreEnqueuePlugin](q, "preEnqueuePluginMap"); gates != nil {
		for name, plugin := range (*gates)[f.ProfileName()] {
			if slices.Contains(plugins, name) {
				(*gates)[f.ProfileName()][name] = preEnqueue{plugin, counter{recorder, name, script}}
			}
		}
	}
	return errors.Join(
		wrap(c, "queueSortPlugins", func(p fwk.QueueSortPlugin, n counter) fwk.QueueSortPlugin {
			// The queue has its comparison already, so this counts once for each scheduler.
			n.count("QueueSort", nil)
			return p
		}),
		wrap(c, "preFilterPlugins", func(p fwk.PreFilterPlugin, n counter) fwk.PreFilterPlugin { return preFilter{p, n} }),
		wrap(c, "filterPlugins", func(p fwk.FilterPlugin, n counter) fwk.FilterPlugin { return filter{p, n} }),
		wrap(c, "postFilterPlugins", func(p fwk.PostFilterPlugin, n counter) fwk.PostFilterPlugin { return postFilter{p, n} }),
		wrap(c, "preScorePlugins", func(p fwk.PreScorePlugin, n counter) fwk.PreScorePlugin { return preScore{p, n} }),
		wrap(c, "scorePlugins", func(p fwk.ScorePlugin, n counter) fwk.ScorePlugin { return score{p, n} }),
		wrap(c, "reservePlugins", func(p fwk.ReservePlugin, n counter) fwk.ReservePlugin { return reserve{p, n} }),
		wrap(c, "permitPlugins", func(p fwk.PermitPlugin, n counter) fwk.PermitPlugin { return permit{p, n} }),
		wrap(c, "preBindPlugins", func(p fwk.PreBindPlugin, n counter) fwk.PreBindPlugin { return preBind{p, n} }),
		wrap(c, "bindPlugins", func(p fwk.BindPlugin, n counter) fwk.BindPlugin { return bind{p, n} }),
		wrap(c, "postBindPlugins", func(p fwk.PostBindPlugin, n counter) fwk.PostBindPlugin { return postBind{p, n} }),
	)
}

type counting struct {
	framework framework.Framework
	recorder  target.Recorder
	plugins   []string
	script    *script
}

func wrap[P fwk.Plugin](c counting, field string, wrapper func(P, counter) P) error {
	list := private[[]P](c.framework, field)
	if list == nil {
		return fmt.Errorf("cannot count the calls of plugins: this release's framework has no list %s", field)
	}
	for i, plugin := range *list {
		if slices.Contains(c.plugins, plugin.Name()) {
			(*list)[i] = wrapper(plugin, counter{c.recorder, plugin.Name(), c.script})
		}
	}
	return nil
}

type counter struct {
	recorder target.Recorder
	plugin   string
	// script, unless it is nil, notes the verdicts.
	script *script
}

func (c counter) count(point string, status *fwk.Status) *fwk.Status {
	c.recorder.PluginCall(c.plugin, point, status.Code().String())
	return status
}

type (
	preEnqueue struct {
		fwk.PreEnqueuePlugin
		counter
	}
	preFilter struct {
		fwk.PreFilterPlugin
		counter
	}
	filter struct {
		fwk.FilterPlugin
		counter
	}
	postFilter struct {
		fwk.PostFilterPlugin
		counter
	}
	preScore struct {
		fwk.PreScorePlugin
		counter
	}
	score struct {
		fwk.ScorePlugin
		counter
	}
	reserve struct {
		fwk.ReservePlugin
		counter
	}
	permit struct {
		fwk.PermitPlugin
		counter
	}
	preBind struct {
		fwk.PreBindPlugin
		counter
	}
	bind struct {
		fwk.BindPlugin
		counter
	}
	postBind struct {
		fwk.PostBindPlugin
		counter
	}
)

// shareWork lets the scheduler's other workers take a node each. On one thread the first
// would take them all, and a plugin's races between nodes would never show.
func shareWork() { runtime.Gosched() }

func (p preEnqueue) PreEnqueue(ctx context.Context, pod *v1.Pod) *fwk.Status {
	start, status := time.Now(), p.PreEnqueuePlugin.PreEnqueue(ctx, pod)
	if p.script != nil {
		p.script.note(ask(p.plugin, "PreEnqueue", nil, pod, ""), verdictOf(status, start))
	}
	return p.count("PreEnqueue", status)
}

func (p preFilter) PreFilter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	start := time.Now()
	result, status := p.PreFilterPlugin.PreFilter(ctx, state, pod, nodes)
	if p.script != nil {
		given := verdictOf(status, start)
		if !result.AllNodes() {
			given.nodes = result.NodeNames.Clone()
		}
		p.script.note(ask(p.plugin, "PreFilter", state, pod, ""), given)
	}
	return result, p.count("PreFilter", status)
}

func (p filter) Filter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	shareWork()
	start, status := time.Now(), p.FilterPlugin.Filter(ctx, state, pod, node)
	if p.script != nil {
		p.script.note(ask(p.plugin, "Filter", state, pod, describeNode(node)), verdictOf(status, start))
	}
	return p.count("Filter", status)
}

func (p postFilter) PostFilter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	result, status := p.PostFilterPlugin.PostFilter(ctx, state, pod, nodes)
	return result, p.count("PostFilter", status)
}

func (p preScore) PreScore(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes []fwk.NodeInfo) *fwk.Status {
	return p.count("PreScore", p.PreScorePlugin.PreScore(ctx, state, pod, nodes))
}

func (p score) Score(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) (int64, *fwk.Status) {
	shareWork()
	result, status := p.ScorePlugin.Score(ctx, state, pod, node)
	return result, p.count("Score", status)
}

func (p reserve) Reserve(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	start, status := time.Now(), p.ReservePlugin.Reserve(ctx, state, pod, node)
	if p.script != nil {
		p.script.note(ask(p.plugin, "Reserve", state, pod, node), verdictOf(status, start))
	}
	return p.count("Reserve", status)
}

func (p reserve) Unreserve(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) {
	p.ReservePlugin.Unreserve(ctx, state, pod, node)
	p.count("Unreserve", nil)
}

func (p permit) Permit(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) (*fwk.Status, time.Duration) {
	start := time.Now()
	status, timeout := p.PermitPlugin.Permit(ctx, state, pod, node)
	if p.script != nil {
		p.script.note(ask(p.plugin, "Permit", state, pod, node), verdictOf(status, start))
	}
	return p.count("Permit", status), timeout
}

func (p preBind) PreBind(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	start, status := time.Now(), p.PreBindPlugin.PreBind(ctx, state, pod, node)
	if p.script != nil {
		p.script.note(ask(p.plugin, "PreBind", state, pod, node), verdictOf(status, start))
	}
	return p.count("PreBind", status)
}

func (p bind) Bind(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	return p.count("Bind", p.BindPlugin.Bind(ctx, state, pod, node))
}

func (p postBind) PostBind(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) {
	p.PostBindPlugin.PostBind(ctx, state, pod, node)
	p.count("PostBind", nil)
}
