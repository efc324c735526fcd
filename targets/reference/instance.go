package reference

import (
	"context"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/scheduler"
)

// instance is a target.Instance, Inspector, Retrier and Examiner.
type instance struct{ scheduler *scheduler.Scheduler }

func (i instance) Wait() error { return i.scheduler.Wait() }

func (i instance) RetryUnschedulable(context.Context) { i.scheduler.RetryUnschedulable() }

func (i instance) Examine(ctx context.Context, q target.Question) []history.Verdict {
	return translateVerdicts(i.scheduler.Explain(ctx, scheduler.Question(q)))
}

func (i instance) Inspect() history.State {
	snapshot := i.scheduler.Snapshot()
	state := history.State{Queues: translateQueues(snapshot.Queues)}
	for _, p := range snapshot.Pending {
		state.Queued = append(state.Queued, history.QueuedPod{Pod: p.Pod, Place: history.Place(p.Place), Plugins: p.Rejectors})
	}
	for _, pod := range snapshot.InFlight {
		state.Queued = append(state.Queued, history.QueuedPod{Pod: pod, Place: history.InFlight})
	}
	for _, n := range snapshot.Nodes {
		node := history.CachedNode{Name: n.Name, Node: n.Node, Requested: n.Requested}
		delete(node.Requested, v1.ResourcePods)
		for _, p := range n.Pods {
			node.Pods = append(node.Pods, history.CachedPod(p))
		}
		state.Nodes = append(state.Nodes, node)
	}
	for _, n := range snapshot.Nominations {
		state.Nominations = append(state.Nominations, history.Nomination{Pod: n.Pod.UID, Node: n.Node})
	}
	for _, place := range [...]scheduler.Place{scheduler.Active, scheduler.Backoff, scheduler.Unschedulable, scheduler.Gated} {
		state.Gauges = append(state.Gauges, history.Gauge{
			Name: "pending_pods{queue=" + string(place) + "}", Counts: []history.Place{history.Place(place)}, Value: snapshot.Gauges[place],
		})
	}
	return state
}
