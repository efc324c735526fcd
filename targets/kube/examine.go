package kube

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/backend/cache"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
)

// Examine runs the first half of a scheduling cycle, between two of the scheduler's own.
func (in *instance) Examine(ctx context.Context, q target.Question) []history.Verdict {
	profile, ok := in.Profiles[q.Pod.Spec.SchedulerName].(*observed)
	snapshot := private[*cache.Snapshot](in.Scheduler, snapshotField)
	if !ok {
		return nil
	}
	in.turn <- struct{}{}
	defer func() { <-in.turn }()
	ctx = logr.NewContext(ctx, logr.Discard())
	if in.Cache.UpdateSnapshot(logr.Discard(), *snapshot) != nil {
		return nil
	}
	t := profile.newTrial(ctx, q.Pod)
	switch {
	case q.Without != nil:
		return t.whatIf(ctx, q.Without, false)
	case q.With != nil:
		return t.whatIf(ctx, q.With, true)
	case q.Unabridged:
		return t.verdicts(func(node fwk.NodeInfo) *fwk.Status { return t.filterUnabridged(ctx, node) })
	}
	return t.scored(ctx, func(node fwk.NodeInfo) *fwk.Status { return t.filter(ctx, node) })
}

// trial is a scheduling cycle that has got as far as the filters, and will reserve nothing.
type trial struct {
	framework.Framework
	pod   *v1.Pod
	state fwk.CycleState
	nodes []fwk.NodeInfo
	// own lists the user's plugins.
	own []string
	preFiltered
}

func (o *observed) newTrial(ctx context.Context, pod *v1.Pod) *trial {
	t := &trial{Framework: o.Framework, pod: pod, state: framework.NewCycleState(), own: o.own}
	nodes, _ := o.SnapshotSharedLister().NodeInfos().List() // A snapshot cannot fail.
	t.nodes = slices.SortedFunc(slices.Values(nodes), func(a, b fwk.NodeInfo) int { return strings.Compare(a.Node().Name, b.Node().Name) })
	t.state.Write(framework.PodsToActivateKey, framework.NewPodsToActivate())
	for _, gate := range o.PreEnqueuePlugins() {
		if status := gate.PreEnqueue(ctx, pod); !status.IsSuccess() {
			t.status = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, status.Message()).WithPlugin(gate.Name())
			return t
		}
	}
	// With no node, the scheduler asks no plugin.
	if len(nodes) > 0 {
		t.result, t.status, t.plugins = o.Framework.RunPreFilterPlugins(ctx, t.state, pod)
	}
	return t
}

// refusal returns what PreFilter has against a node.
func (t *trial) refusal(node string) *fwk.Status {
	narrowing := strings.Join(sets.List(t.plugins), " and ")
	switch {
	case !t.status.IsSuccess():
		return fwk.NewStatus(t.status.Code(), t.status.Message()).WithPlugin(cmp.Or(t.status.Plugin(), narrowing))
	case !t.result.AllNodes() && !t.result.NodeNames.Has(node):
		return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "PreFilter leaves the node out").WithPlugin(narrowing)
	}
	return nil
}

func (t *trial) filter(ctx context.Context, node fwk.NodeInfo) *fwk.Status {
	return t.RunFilterPlugins(ctx, t.state, t.pod, node)
}

func verdictOn(node string, status *fwk.Status) history.Verdict {
	if status.IsSuccess() {
		return history.Verdict{Node: node}
	}
	return history.Verdict{Node: node, Plugin: cmp.Or(status.Plugin(), "the framework"), Reason: status.Message()}
}

func (t *trial) verdicts(filter func(fwk.NodeInfo) *fwk.Status) (verdicts []history.Verdict) {
	for _, node := range t.nodes {
		status := t.refusal(node.Node().Name)
		if status.IsSuccess() {
			status = filter(node)
		}
		verdicts = append(verdicts, verdictOn(node.Node().Name, status))
	}
	return verdicts
}

func (t *trial) scored(ctx context.Context, filter func(fwk.NodeInfo) *fwk.Status) []history.Verdict {
	verdicts := t.verdicts(filter)
	var fitting []fwk.NodeInfo
	for i, node := range t.nodes {
		if verdicts[i].Plugin == "" {
			fitting = append(fitting, node)
		}
	}
	if len(fitting) > 1 && t.RunPreScorePlugins(ctx, t.state, t.pod, fitting).IsSuccess() {
		scores, _ := t.RunScorePlugins(ctx, t.state, t.pod, fitting) // After an error there are none.
		addScores(verdicts, scores)
	}
	return verdicts
}

// addScores takes verdicts in the order of their nodes' names.
func addScores(verdicts []history.Verdict, scores []fwk.NodePluginScores) {
	for _, node := range scores {
		if i, found := slices.BinarySearchFunc(verdicts, node.Name, func(v history.Verdict, name string) int { return strings.Compare(v.Node, name) }); found {
			verdicts[i].Total, verdicts[i].Scores = node.TotalScore, make([]history.Score, len(node.Scores))
			for j, score := range node.Scores {
				verdicts[i].Scores[j] = history.Score{Plugin: score.Name, Points: score.Score}
			}
		}
	}
}

// whatIf counts a pod in or out on its node. It has no answer where the scheduler would never ask.
func (t *trial) whatIf(ctx context.Context, other *v1.Pod, in bool) []history.Verdict {
	name := other.Spec.NodeName
	i := slices.IndexFunc(t.nodes, func(node fwk.NodeInfo) bool { return node.Node().Name == name })
	info, err := framework.NewPodInfo(other)
	if i < 0 || err != nil || !t.refusal(name).IsSuccess() || !in && unresolvable(t.filter(ctx, t.nodes[i])) {
		return nil
	}
	node, state := t.nodes[i].Snapshot(), t.state.Clone()
	var status *fwk.Status
	if in {
		node.AddPodInfo(info)
		status = t.RunPreFilterExtensionAddPod(ctx, state, t.pod, info, node)
	} else if status = fwk.AsStatus(node.RemovePod(logr.Discard(), other)); status.IsSuccess() {
		status = t.RunPreFilterExtensionRemovePod(ctx, state, t.pod, info, node)
	}
	if status.IsSuccess() {
		status = t.RunFilterPlugins(ctx, state, t.pod, node)
	}
	verdict := verdictOn(name, status)
	verdict.Skipped = sets.List(state.GetSkipFilterPlugins())
	return []history.Verdict{verdict}
}

// filterUnabridged also runs the in-tree filters that PreFilter has skipped. The user's may rely on the
// skip, and so does an in-tree one that then fails or panics for want of its state.
func (t *trial) filterUnabridged(ctx context.Context, node fwk.NodeInfo) *fwk.Status {
	status, skipped := t.filter(ctx, node), t.state.GetSkipFilterPlugins()
	filters := private[[]fwk.FilterPlugin](t.Framework, "filterPlugins")
	for i := 0; filters != nil && i < len(*filters) && status.IsSuccess(); i++ {
		if plugin := (*filters)[i]; skipped.Has(plugin.Name()) && !slices.Contains(t.own, plugin.Name()) {
			func() {
				defer func() { _ = recover() }()
				if verdict := plugin.Filter(ctx, t.state, t.pod, node); verdict.IsRejected() {
					status = verdict.WithPlugin(plugin.Name())
				}
			}()
		}
	}
	return status
}
