// Package status tells the API why pods are not scheduled, and which node each has been promised.
//
// One goroutine does the writing, so a slow API does not hold up scheduling and an old outcome cannot
// overwrite a newer one. Every write names the version that it was made from, so none lands on a pod
// that has since been bound or replaced.
package status

import (
	"context"
	"slices"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
	"github.com/schedshake/schedshake/scheduler/internal/actor"
	"github.com/schedshake/schedshake/scheduler/internal/framework"
)

// Outcome is what a failed attempt has to say.
type Outcome struct {
	Reason, Message string
	Nominated       string
}

// Config configures a Writer.
type Config struct {
	Client corev1client.PodsGetter
	// Lookup reads the pod informer.
	Lookup func(namespace, name string) (*v1.Pod, bool)
	// Written is called when the API has caught up with a pod's last outcome.
	Written func(*v1.Pod)
	// RetryAfter is the wait after a failed write. Retries end when the informer shows the pod gone.
	RetryAfter time.Duration
	Defects    defect.Set
}

// Writer is safe for concurrent use.
type Writer struct {
	config  Config
	changed actor.Signal

	mu      sync.Mutex
	pending []*job // at most one for each pod, including the one being written
	// fetched holds the API's own answers, which can be ahead of the informer.
	fetched map[types.UID]*v1.Pod
}

type job struct {
	pod       *v1.Pod
	outcome   Outcome
	notBefore time.Time
}

// NewWriter returns a Writer that writes nothing until Run.
func NewWriter(config Config) *Writer {
	return &Writer{config: config, changed: actor.NewSignal(), fetched: map[types.UID]*v1.Pod{}}
}

// Set asks for an outcome to be written, in place of any earlier one that is still waiting.
func (w *Writer) Set(pod *v1.Pod, outcome Outcome) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending = append(slices.DeleteFunc(w.pending, isFor(pod.UID)), &job{pod: pod, outcome: outcome})
	w.changed.Notify()
}

// Forget drops what is held for a pod that is bound or gone.
func (w *Writer) Forget(uid types.UID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending = slices.DeleteFunc(w.pending, isFor(uid))
	delete(w.fetched, uid)
}

// Nomination returns the node that the API has a pod nominated to. While a write is waiting the
// scheduler knows better than the API, and settled is false.
func (w *Writer) Nomination(pod *v1.Pod) (node string, settled bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if slices.ContainsFunc(w.pending, isFor(pod.UID)) {
		return "", false
	}
	return newer(pod, w.fetched[pod.UID]).Status.NominatedNodeName, true
}

// Run writes until ctx ends.
func (w *Writer) Run(ctx context.Context) {
	for ctx.Err() == nil {
		j, next := w.due(time.Now())
		if j == nil {
			w.changed.Wait(ctx, next)
			continue
		}
		actor.At(ctx, hooks.StatusWrite, framework.Key(j.pod))
		answer, err := w.write(ctx, j)
		if err != nil {
			klog.FromContext(ctx).Error(err, "Could not write a pod's status", "pod", klog.KObj(j.pod))
		}
		w.finish(j, answer, err)
		if err == nil {
			w.config.Written(j.pod)
		}
	}
}

func (w *Writer) due(now time.Time) (j *job, next time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, j := range w.pending {
		if !j.notBefore.After(now) {
			return j, time.Time{}
		}
		next = actor.Earlier(next, j.notBefore)
	}
	return nil, next
}

func (w *Writer) finish(j *job, answer *v1.Pod, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if answer != nil && answer.UID == j.pod.UID && slices.ContainsFunc(w.pending, isFor(answer.UID)) {
		w.fetched[answer.UID] = answer
	}
	if err != nil {
		j.notBefore = time.Now().Add(w.config.RetryAfter)
		return
	}
	w.pending = slices.DeleteFunc(w.pending, func(other *job) bool { return other == j })
}

// write returns the newest pod that the API answered with, if it was asked.
func (w *Writer) write(ctx context.Context, j *job) (*v1.Pod, error) {
	pod, ok := w.config.Lookup(j.pod.Namespace, j.pod.Name)
	if !ok || pod.UID != j.pod.UID {
		return nil, nil
	}
	w.mu.Lock()
	pod = newer(pod, w.fetched[pod.UID])
	// After a failed write nobody knows what the API holds, so an outcome that looks written may not be.
	unsure := !j.notBefore.IsZero()
	w.mu.Unlock()

	answer, err := w.update(ctx, j, pod, unsure)
	if apierrors.IsConflict(err) {
		if pod, err = w.config.Client.Pods(pod.Namespace).Get(ctx, pod.Name, metav1.GetOptions{}); err == nil {
			if answer, err = w.update(ctx, j, pod, false); answer == nil {
				answer = pod
			}
		}
	}
	return answer, err
}

func (w *Writer) update(ctx context.Context, j *job, pod *v1.Pod, force bool) (*v1.Pod, error) {
	applies := j.appliesTo
	if w.config.Defects.Has(defect.LateUnschedulablePatch) {
		applies = j.appliesEvenIfBound
	}
	if !applies(pod) || !force && shows(pod, j.outcome) {
		return nil, nil
	}
	next := *pod
	if w.config.Defects.Has(defect.ConditionInPlace) {
		next.Status.Conditions = setConditionInPlace(pod, j.outcome)
	} else {
		next.Status.Conditions = setCondition(slices.Clone(pod.Status.Conditions), j.outcome)
	}
	next.Status.NominatedNodeName = j.outcome.Nominated
	answer, err := w.config.Client.Pods(pod.Namespace).UpdateStatus(ctx, &next, metav1.UpdateOptions{})
	if err != nil {
		return nil, err
	}
	return answer, nil
}

// appliesTo is the precondition of a write: the failure is still the latest news of this pod.
func (j *job) appliesTo(pod *v1.Pod) bool {
	return pod.UID == j.pod.UID && pod.DeletionTimestamp == nil && pod.Spec.NodeName == ""
}

func isFor(uid types.UID) func(*job) bool {
	return func(j *job) bool { return j.pod.UID == uid }
}

// newer returns the later of two versions of a pod. other may be nil.
func newer(pod, other *v1.Pod) *v1.Pod {
	if other != nil {
		if order, err := resourceversion.CompareResourceVersion(other.ResourceVersion, pod.ResourceVersion); err == nil && order > 0 {
			return other
		}
	}
	return pod
}
