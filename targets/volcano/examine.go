package volcano

import (
	"context"
	"maps"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"
	"volcano.sh/volcano/pkg/scheduler/actions/preempt"
	"volcano.sh/volcano/pkg/scheduler/api"
	"volcano.sh/volcano/pkg/scheduler/cache"
	"volcano.sh/volcano/pkg/scheduler/framework"
	"volcano.sh/volcano/pkg/scheduler/util"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
)

// Volcano does not say which plugin refuses a pod, so verdicts name the kind of check.
const (
	byQueue      = "queue check"
	byRoom       = "resource check"
	byPredicates = "predicate check"
)

// Examine opens a session of its own, and never closes it, since that is when a session writes. From the
// first question on, Volcano schedules no more.
func (in *instance) Examine(ctx context.Context, q target.Question) []history.Verdict {
	if !in.examined {
		in.turn <- struct{}{}
		in.examined = true
	}
	task, err := in.cache.NewTaskInfo(q.Pod.DeepCopy())
	if err != nil || q.Unabridged {
		return nil
	}
	e := examination{framework.OpenSession(openQueuesOnly{in.cache}, in.config.tiers, in.config.arguments), task}
	switch {
	case e.Jobs[task.Job] == nil:
		return nil
	case q.Without != nil:
		return e.whatIf(ctx, q.Without, false)
	case q.With != nil:
		return e.whatIf(ctx, q.With, true)
	}
	return e.everyNode()
}

// openQueuesOnly hides the queues that no controller has seen yet. At rest, those are only the ones that
// a scheduler has created as it started.
type openQueuesOnly struct{ cache.Cache }

func (c openQueuesOnly) Snapshot() *api.ClusterInfo {
	snapshot := c.Cache.Snapshot()
	maps.DeleteFunc(snapshot.Queues, func(_ api.QueueID, queue *api.QueueInfo) bool { return queue.Queue.Status.State == "" })
	maps.DeleteFunc(snapshot.Jobs, func(_ api.JobID, job *api.JobInfo) bool { return snapshot.Queues[job.Queue] == nil })
	return snapshot
}

type examination struct {
	*framework.Session
	task *api.TaskInfo
}

func (e examination) queue() *api.QueueInfo { return e.Queues[e.Jobs[e.task.Job].Queue] }

// verdict asks in the order of the allocate action. Backfill, which takes the pods with no requests, asks no queue.
func (e examination) verdict(node *api.NodeInfo, room *api.Resource, admitted bool, predicates func() error) history.Verdict {
	verdict := history.Verdict{Node: node.Name}
	if fits, lacking := e.task.InitResreq.LessEqualWithResourcesName(room, api.Zero); !e.task.BestEffort && !admitted {
		verdict.Plugin = byQueue
	} else if !fits {
		verdict.Plugin, verdict.Reason = byRoom, api.WrapInsufficientResourceReason(slices.Sorted(slices.Values(lacking)))
	} else if err := predicates(); err != nil {
		verdict.Plugin, verdict.Reason = byPredicates, err.Error()
	}
	return verdict
}

func (e examination) asAllocate(node *api.NodeInfo, room *api.Resource, prepared error) history.Verdict {
	return e.verdict(node, room, e.Allocatable(e.queue(), e.task), func() error {
		if prepared != nil {
			return prepared
		}
		return e.PredicateForAllocateAction(e.task, node)
	})
}

func (e examination) everyNode() (verdicts []history.Verdict) {
	var fitting []*api.NodeInfo
	prepared := e.PrePredicateFn(e.task)
	for _, node := range inOrder(e.Nodes) {
		verdict := e.asAllocate(node, node.Idle, prepared)
		if verdicts = append(verdicts, verdict); verdict.Plugin == "" {
			fitting = append(fitting, node)
		}
	}
	if len(fitting) < 2 {
		return verdicts
	}
	for score, nodes := range util.PrioritizeNodes(e.task, fitting, e.BatchNodeOrderFn, e.NodeOrderMapFn, e.NodeOrderReduceFn) {
		for _, node := range nodes {
			v := &verdicts[slices.IndexFunc(verdicts, func(v history.Verdict) bool { return v.Node == node.Name })]
			v.Total = int64(math.Round(score * 100))
			v.Scores = []history.Score{{Plugin: "node order", Points: v.Total}}
		}
	}
	return verdicts
}

// whatIf counts a pod out of its node, or into it, in the way that the configuration's preempt action does.
func (e examination) whatIf(ctx context.Context, pod *v1.Pod, in bool) []history.Verdict {
	// A plugin that has given up counting panics at this. No action has asked it, so that is no finding.
	defer func() { _ = recover() }()
	described, node := api.NewTaskInfo(pod), e.Nodes[pod.Spec.NodeName]
	job := e.Jobs[described.Job]
	if node == nil || job == nil || job.Tasks[described.UID] == nil || !api.PreemptableStatus(described.Status) || e.PrePredicateFn(e.task) != nil ||
		e.PredicateForPreemptAction(e.task, node) != nil {
		return nil
	}
	other := job.Tasks[described.UID].Clone()
	// A resize that has not taken effect counts only on a node.
	if !other.Resreq.Equal(described.Resreq, api.Zero) {
		return nil
	}
	other.Pod = pod.DeepCopy()
	// The plain answer does not count on the pods that are leaving anyway.
	leaving := node.Releasing.Clone()
	room := func() *api.Resource { return node.FutureIdle().SubWithoutAssert(leaving) }

	var simulates bool
	framework.GetArgOfActionFromConf(e.Configurations, "preempt").GetBool(&simulates, preempt.EnableTopologyAwarePreemptionKey)
	// The dry run adds only pods that it has removed.
	if simulates && !in {
		state := e.GetCycleState(e.task.UID).Clone()
		if e.SimulateRemoveTaskFn(ctx, state, e.task, other, node) != nil {
			return nil
		}
		node.RemoveTask(other)
		return []history.Verdict{e.verdict(node, room(), e.SimulateAllocatableFn(ctx, state, e.queue(), e.task), func() error {
			return e.SimulatePredicateFn(ctx, state, e.task, node)
		})}
	}
	if statement := framework.NewStatement(e.Session); !in {
		statement.Evict(other, "")
	} else if e.PrePredicateFn(other) != nil || statement.Pipeline(other, node.Name, false) != nil { // Reserve reads what the first has written.
		return nil
	}
	return []history.Verdict{e.asAllocate(node, room(), e.PrePredicateFn(e.task))}
}
