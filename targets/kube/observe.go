package kube

import (
	"context"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/pause"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run/crashes"
)

const (
	atPreFilter     = "before PreFilter"
	atPostFilter    = "before PostFilter"
	afterPostFilter = "after PostFilter"
	atReserve       = "before Reserve"
	atUnreserve     = "before Unreserve"
	atPermit        = "before the wait on Permit"
	atPreBind       = "before PreBind"
	atFailure       = "before failure handling"
)

var points = []string{atPreFilter, atPostFilter, afterPostFilter, atReserve, atUnreserve, atPermit, atPreBind, atFailure}

func at(ctx context.Context, point string, pod *v1.Pod) {
	pause.At(ctx, point, pod.Namespace+"/"+pod.Name)
}

// observe makes the scheduler record its attempts and stop at our points.
func observe(sched *scheduler.Scheduler, env target.Env, plugins []string, preempts bool, script *script) error {
	recorder, own := env.Recorder, plugins
	if env.StandIn {
		plugins = nil
	}
	for name, inner := range sched.Profiles {
		quietMetrics(inner)
		if err := countCalls(inner, sched.SchedulingQueue, recorder, plugins, script); err != nil {
			return err
		}
		sched.Profiles[name] = &observed{Framework: inner, recorder: recorder, script: script, standsIn: env.StandIn, own: own, preempts: preempts}
	}
	observeFailures(sched, recorder)
	return nil
}

// observed wraps a profile's framework. Wrapping the plugins themselves would hide
// their optional interfaces.
type observed struct {
	framework.Framework
	recorder target.Recorder
	binds    bindProbe
	// script is nil unless the run notes it, or stands in.
	script   *script
	standsIn bool
	// own lists the user's plugins.
	own []string
	// preempts says that one of them may.
	preempts bool
	// reused belongs to the scheduling cycle, and says that its node came from the batch before.
	reused bool
}

const preFilterKey fwk.StateKey = "schedshake.io/prefilter"

// preFiltered is PreFilter's own verdict. The scheduler's copy of it, in the status of
// each node, is what classic bugs get wrong.
type preFiltered struct {
	start   time.Duration
	result  *fwk.PreFilterResult
	status  *fwk.Status
	plugins sets.Set[string]
	choice  *choice
}

func (p *preFiltered) Clone() fwk.StateData { return p }

func (o *observed) preFiltered(state fwk.CycleState) *preFiltered {
	if data, err := state.Read(preFilterKey); err == nil {
		return data.(*preFiltered)
	}
	return &preFiltered{start: o.recorder.Now()}
}

func (o *observed) RunPreFilterPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod) (*fwk.PreFilterResult, *fwk.Status, sets.Set[string]) {
	verdict := &preFiltered{start: o.recorder.Now(), choice: o.newChoice(pod)}
	o.reused = false
	at(ctx, atPreFilter, pod)
	o.script.survey(state, o.SnapshotSharedLister())
	result, status, plugins := o.Framework.RunPreFilterPlugins(ctx, state, pod)
	verdict.result, verdict.status, verdict.plugins = result, status, plugins.Clone()
	state.Write(preFilterKey, verdict)
	return result, status, plugins
}

func (o *observed) RunPostFilterPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	if resizing(pod) {
		return o.clearForResize(ctx, state, pod, nodes)
	}
	verdict := o.preFiltered(state)
	attempt := history.Attempt{Start: verdict.start, Pod: pod}
	if verdict.status.IsRejected() {
		plugins := []string{verdict.status.Plugin()}
		if plugins[0] == "" && len(verdict.plugins) > 0 {
			// Plugins whose sets of nodes do not overlap refuse together, under no name.
			plugins = sets.List(verdict.plugins)
		}
		for _, plugin := range plugins {
			attempt.Rejections = append(attempt.Rejections, history.Rejection{Plugin: plugin, Unresolvable: unresolvable(verdict.status)})
		}
	} else {
		attempt.Rejections = filterVerdicts(nodes)
	}
	at(ctx, atPostFilter, pod)
	nominees := o.nominees(pod)
	result, status := o.Framework.RunPostFilterPlugins(ctx, state, pod, nodes)
	if status.IsSuccess() && result != nil && result.NominatingInfo != nil && result.NominatedNodeName != "" {
		attempt.Nominated = result.NominatedNodeName
		if o.describeSight(&attempt, nominees); o.preempts {
			o.describeRoom(ctx, &attempt, state)
		}
	}
	attempt.Error, attempt.Plugin = errorOf(status)
	if attempt.Nominated != "" && !verdict.result.AllNodes() && !verdict.result.NodeNames.Has(attempt.Nominated) {
		attempt.Rejections = append(attempt.Rejections, history.Rejection{Plugin: strings.Join(sets.List(verdict.plugins), " and "), Unresolvable: true})
	}
	attempt.End = o.recorder.Now()
	o.recorder.Attempt(attempt)
	at(ctx, afterPostFilter, pod)
	return result, status
}

func unresolvable(status *fwk.Status) bool { return status.Code() == fwk.UnschedulableAndUnresolvable }

func filterVerdicts(nodes fwk.NodeToStatusReader) []history.Rejection {
	var verdicts []history.Rejection
	if statuses, ok := nodes.(*framework.NodeToStatus); ok && statuses != nil {
		statuses.ForEachExplicitNode(func(node string, status *fwk.Status) {
			verdicts = append(verdicts, history.Rejection{Node: node, Plugin: status.Plugin(), Unresolvable: unresolvable(status)})
		})
	}
	slices.SortFunc(verdicts, func(a, b history.Rejection) int { return strings.Compare(a.Node, b.Node) })
	return verdicts
}

func (o *observed) RunReservePluginsReserve(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	if cycle := o.preFiltered(state); !resizing(pod) {
		attempt := history.Attempt{Start: cycle.start, End: o.recorder.Now(), Pod: pod, Node: node}
		o.describeChoice(ctx, &attempt, cycle)
		o.recorder.Attempt(attempt)
	}
	at(ctx, atReserve, pod)
	return o.Framework.RunReservePluginsReserve(ctx, state, pod, node)
}

func (o *observed) RunReservePluginsUnreserve(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) {
	defer crashes.Guard()
	at(ctx, atUnreserve, pod)
	o.Framework.RunReservePluginsUnreserve(ctx, state, pod, node)
}

func (o *observed) RunPreBindPreFlights(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	defer crashes.Guard()
	status := o.binds.preFlight(pod, o.Framework.RunPreBindPreFlights(ctx, state, pod, node))
	if o.standsIn && status.IsSkip() && len(o.script.at("PreBind")) > 0 {
		return nil
	}
	return status
}

func (o *observed) WaitOnPermit(ctx context.Context, pod *v1.Pod) *fwk.Status {
	at(ctx, atPermit, pod)
	status := o.Framework.WaitOnPermit(ctx, pod)
	if !o.standsIn {
		o.script.endWait(pod, status)
	}
	return status
}

func (o *observed) RunPreBindPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	defer crashes.Guard()
	at(ctx, atPreBind, pod)
	if status := o.binds.preBind(ctx, pod); !status.IsSuccess() {
		return status
	}
	status := o.Framework.RunPreBindPlugins(ctx, state, pod, node)
	if o.standsIn {
		// The interface of a PreBind plugin differs between releases.
		for _, plugin := range o.script.at("PreBind") {
			if status.IsSuccess() {
				status = o.script.answer(ask(plugin, "PreBind", state, pod, node)).status().WithPlugin(plugin)
			}
		}
	}
	return status
}

func (o *observed) RunBindPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	defer crashes.Guard()
	return o.Framework.RunBindPlugins(ctx, state, pod, node)
}

func (o *observed) RunPostBindPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) {
	defer crashes.Guard()
	o.Framework.RunPostBindPlugins(ctx, state, pod, node)
}
