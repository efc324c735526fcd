package kube

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run/crashes"
)

// observeFailures records each failed attempt that has not been, and the end of its handling.
func observeFailures(sched *scheduler.Scheduler, recorder target.Recorder) {
	handle := sched.FailureHandler
	sched.FailureHandler = func(ctx context.Context, f framework.Framework, info *framework.QueuedPodInfo, status *fwk.Status, nominating *fwk.NominatingInfo, start time.Time) {
		defer crashes.Guard()
		if resizing(info.Pod) {
			recorder.Clearing(history.Clearing{At: recorder.Now(), Pod: info.Pod})
			at(ctx, atFailure, info.Pod)
			handle(ctx, f, info, status, nominating, start)
			return
		}
		recordGroupClearing(recorder, info.Pod, status, nominating)
		pod, requeue := info.Pod, history.Requeue{Pod: info.Pod.UID, Start: recorder.Now() - time.Since(start), Failed: recorder.Now()}
		var unfit *framework.FitError
		// An attempt that found no node has been recorded, if it got as far as PostFilter.
		if !errors.As(status.AsError(), &unfit) || !f.HasPostFilterPlugins() {
			attempt := history.Attempt{Start: requeue.Start, End: requeue.Failed, Pod: pod}
			if unfit != nil {
				attempt.Rejections = filterVerdicts(unfit.Diagnosis.NodeToStatus)
			}
			recorder.Attempt(attempt)
		}
		requeue.Timed = unfit == nil || len(unfit.Diagnosis.UnschedulablePlugins)+len(unfit.Diagnosis.PendingPlugins) == 0
		requeue.Error, requeue.Plugin = errorOf(status)
		at(ctx, atFailure, pod)
		handle(ctx, f, info, status, nominating, start)
		requeue.At = recorder.Now()
		recorder.Requeue(requeue)
	}
}

// The framework names a plugin only in the text of the errors that it passes on.
var pluginInError = regexp.MustCompile(`plugin "([^"]+)"|"([^"]+)" filter plugin`)

// errorOf returns the text of an error and whose it is. Those that a scenario asks for are none, and neither is
// the end of a binding cycle whose pod is preempted.
func errorOf(status *fwk.Status) (text, plugin string) {
	text = status.Message()
	if status.Code() != fwk.Error || strings.Contains(text, askedToFail) || strings.Contains(text, standInReason) || strings.Contains(text, "preempted") {
		return "", ""
	}
	if match := pluginInError.FindStringSubmatch(text); match != nil {
		return text, match[1] + match[2]
	}
	return cmp.Or(text, "an error with no text"), status.Plugin()
}
