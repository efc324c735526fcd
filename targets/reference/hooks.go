package reference

import (
	"context"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/pause"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run/lane"
	"github.com/schedshake/schedshake/scheduler/hooks"
)

func newHooks(recorder target.Recorder) hooks.Hooks {
	// Each process counts its PodInfos from 1, so the time of its start keeps restarts apart.
	firstID := uint64(recorder.Now()/lane.Period) << 24
	return hooks.Hooks{
		Point: func(ctx context.Context, point hooks.Point, key string) { pause.At(ctx, string(point), key) },
		Turn:  func(actor int) { lane.Wait(lane.Target + actor%(int(lane.Period)-lane.Target)) },
		Panic: func(message string) { recorder.Crash("panic: " + message) },

		Attempt: func(attempt hooks.Attempt) {
			recorder.Attempt(translateAttempt(attempt, recorder.Now()))
			for range attempt.Reclaimed {
				recorder.Count("reclaims")
			}
		},
		Permitted: func(_ types.UID, allowed bool) {
			if allowed {
				recorder.Count("gang members released")
			} else {
				recorder.Count("gang members turned back")
			}
		},
		Popped: func(pod *v1.Pod, passed []*v1.Pod) {
			recorder.Pop(history.Pop{At: recorder.Now(), Pod: pod, Passed: passed})
		},
		Requeued: func(r hooks.FailedAttempt) {
			now := recorder.Now()
			recorder.Requeue(history.Requeue{
				At: now, Pod: r.Pod, Start: now - time.Since(r.Start), Failed: now - time.Since(r.Failed), Timed: r.Error != "", Error: r.Error, Plugin: r.Plugin,
			})
		},
		Access: func(access hooks.Access) {
			recorder.PodInfoOp(history.PodInfoOp{
				At: recorder.Now(), ID: firstID + uint64(access.ID), Pod: access.Pod,
				Kind: string(access.Operation), Owner: access.Owner, To: access.To,
			})
		},
		Reload: func(reload hooks.Reload) {
			recorder.QueueConfig(history.QueueConfig{
				At: recorder.Now(), Text: reload.Text, Accepted: reload.Err == nil, Queues: translateQueues(reload.Queues),
			})
			if reload.Err != nil {
				recorder.Count("refused queue edits")
			} else {
				recorder.Count("accepted queue edits")
			}
		},
	}
}

func translateAttempt(attempt hooks.Attempt, now time.Duration) history.Attempt {
	record := history.Attempt{
		Start: now - time.Since(attempt.Start), End: now,
		Pod: attempt.Pod, Node: attempt.Chosen, Nominated: attempt.Nominated, Passed: translateVerdicts(attempt.Passed), Preferred: attempt.Claimed,
	}
	if verdict := attempt.PreFilter; verdict.Plugin != "" {
		record.Rejections = append(record.Rejections, history.Rejection{Plugin: verdict.Plugin, Unresolvable: verdict.Unresolvable})
	}
	for _, verdict := range attempt.Nodes {
		record.Rejections = append(record.Rejections, history.Rejection{Node: verdict.Node, Plugin: verdict.Plugin, Unresolvable: verdict.Unresolvable})
	}
	for _, victim := range attempt.Victims {
		record.Victims = append(record.Victims, victim.UID)
	}
	for _, node := range attempt.Saw {
		seen := history.CachedNode{Name: node.Node.Name, Node: node.Node}
		for i, pod := range slices.Concat(node.Bound, node.Assumed) {
			seen.Pods = append(seen.Pods, history.CachedPod{Pod: pod, Assumed: i >= len(node.Bound)})
		}
		if record.Saw = append(record.Saw, seen); record.Nominees == nil {
			record.Nominees = map[string][]*v1.Pod{}
		}
		record.Nominees[seen.Name] = node.Nominees
	}
	return record
}

func translateVerdicts(verdicts []hooks.NodeVerdict) (translated []history.Verdict) {
	for _, v := range verdicts {
		verdict := history.Verdict{Node: v.Node, Plugin: v.Plugin, Reason: v.Reason, Total: v.Total}
		for _, score := range v.Scores {
			verdict.Scores = append(verdict.Scores, history.Score(score))
		}
		translated = append(translated, verdict)
	}
	return translated
}

func translateQueues(queues []hooks.Queue) []history.Queue {
	if queues == nil {
		return nil
	}
	translated := make([]history.Queue, len(queues))
	for i, q := range queues {
		translated[i] = history.Queue{Name: q.Name, Parent: q.Parent, Capability: q.Effective, Used: q.Used}
	}
	return translated
}
