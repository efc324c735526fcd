package scheduler

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// schedulePods is the scheduling goroutine. It decides for one pod at a time.
func (s *Scheduler) schedulePods(ctx context.Context) {
	if s.options.Passive || !s.awaitSync(ctx) {
		return
	}
	actor.Yield(ctx)
	for ctx.Err() == nil {
		if pod := s.queue.Pop(s.quota.Shares(ctx)); pod != nil {
			s.scheduleOne(ctx, pod)
		} else {
			s.queue.Wait(ctx)
		}
	}
}

// decision is how a scheduling cycle came out.
type decision struct {
	preFilter framework.Status
	verdicts  map[string]framework.Status
	passed    []hooks.NodeVerdict
	chosen    string
	plan      framework.Nomination
}

func (s *Scheduler) scheduleOne(ctx context.Context, pod *framework.PodInfo) {
	cycle := &framework.Cycle{Pod: pod, Start: time.Now()}
	actor.At(ctx, hooks.Pop, pod.Key)
	cycle.Nominated, cycle.Nominees = s.queue.Nominees(pod)
	cycle.Snapshot = s.cache.Snapshot()
	d := s.decide(ctx, cycle)
	if report := s.options.Hooks.Attempt; report != nil {
		report(d.record(cycle))
	}
	if log := klog.FromContext(ctx).V(3); log.Enabled() {
		log.Info("Decided", "pod", pod.Key, "node", d.chosen, "nominated", d.plan.Node, "victims", len(d.plan.Victims))
	}
	if d.chosen != "" {
		s.startBinding(ctx, cycle, d.chosen)
	} else if err := s.evict(ctx, pod, d.plan.Victims); err != nil {
		s.handleFailure(ctx, cycle, failure{status: framework.AsStatus(err), nominated: d.plan.Node})
	} else {
		s.handleFailure(ctx, cycle, d.failure())
	}
}

func (s *Scheduler) decide(ctx context.Context, cycle *framework.Cycle) decision {
	nodes := cycle.Snapshot.Nodes
	d := decision{preFilter: s.framework.PreFilter(ctx, cycle), verdicts: make(map[string]framework.Status, len(nodes))}
	var feasible []*framework.NodeInfo
	for _, node := range nodes {
		verdict := d.preFilter
		if verdict.OK() {
			verdict = s.framework.Filter(cycle, node)
		}
		if !verdict.OK() {
			d.verdicts[node.Name] = verdict
		} else if feasible = append(feasible, node); node.Name == cycle.Nominated {
			// Pods may have died to make this room, so no score should send the pod elsewhere.
			d.chosen, d.passed = node.Name, []hooks.NodeVerdict{{Node: node.Name}}
			return d
		}
	}
	if len(feasible) > 0 {
		if d.passed = s.framework.Score(cycle, feasible); s.options.Defects.Has(defect.LastScoreWins) {
			keepLastScore(d.passed)
		}
		d.chosen = slices.MaxFunc(d.passed, func(a, b hooks.NodeVerdict) int { return cmp.Compare(a.Total, b.Total) }).Node
		return d
	}
	verdicts := d.verdicts
	if s.options.Defects.Has(defect.PreemptAfterPreFilter) {
		verdicts = d.filterVerdictsOnly()
	}
	d.plan = s.framework.PostFilter(ctx, cycle, verdicts)
	return d
}

// evict deletes victims, and stops at the first that fails. Even "not found" means that the plan was made
// on old data. The UID keeps it from deleting a pod that was recreated.
func (s *Scheduler) evict(ctx context.Context, pod *framework.PodInfo, victims []*framework.PodInfo) error {
	if len(victims) > 0 {
		actor.At(ctx, hooks.Evict, pod.Key)
	}
	for _, victim := range victims {
		options := metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(string(victim.Pod.UID))}
		if err := s.client.CoreV1().Pods(victim.Pod.Namespace).Delete(ctx, victim.Pod.Name, options); err != nil {
			return fmt.Errorf("evicting %s: %w", victim.Key, err)
		}
	}
	return nil
}

// failure sums up a cycle that found no node.
func (d decision) failure() failure {
	f := failure{status: d.preFilter, rejectors: d.plan.Rejectors, nominated: d.plan.Node}
	if !d.preFilter.OK() {
		return f
	}
	reasons := map[string]int{}
	for _, verdict := range d.verdicts {
		reasons[verdict.Reason]++
		f.rejectors = append(f.rejectors, verdict.Plugin)
	}
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		parts = append(parts, fmt.Sprintf("%s (%d)", reason, reasons[reason]))
	}
	if f.status = framework.Refuse("no node fits: " + strings.Join(parts, ", ")); len(parts) == 0 {
		f.status = framework.Refuse("there are no nodes")
	}
	return f
}
