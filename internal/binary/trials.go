package binary

import (
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/judge"
)

// Memory says how a scheduler may rightly differ from one that has just started. Any field may be unset.
type Memory struct {
	// Parks says that it tries a refused pod again only when an event suggests so.
	Parks bool
	// Lingers returns how long its own timers may keep a pod waiting, or keep room for it, after the last step.
	Lingers func(*history.History) time.Duration
	// Remembers reports whether the past may decide about a waiting pod, as through a queue that has been removed.
	Remembers func(*history.History) bool
	// After, if set, gives history.Trial.After.
	After func(*history.History) string
	// Neutral holds steps after which the past decides about no new pod that has been through Disown.
	Neutral []scenario.Step
	Disown  func(*v1.Pod)
}

// trials puts pods before the running scheduler, one at a time, and later the same before a fresh one.
type trials struct {
	*play
	witnesses []witness
	record    []history.Trial
	// since is the revision from which the cluster must stay as it is.
	since int
	// expiry is when the running scheduler's timers have run out.
	expiry time.Time
}

// wantsTrials gives them to half of a search's scenarios, since they take as long as the rest.
func (l *play) wantsTrials() bool {
	own, _, _ := strings.Cut(l.Scenario.Finding, ": ")
	return slices.ContainsFunc(l.Rules, func(rule judge.Rule) bool { return rule.Name == judge.FreshRule }) &&
		(own == judge.FreshRule || own == "" && !l.Sampling || l.Scenario.Seed/8%2 == 0)
}

// tryRunning asks the running scheduler about a pod that it has left waiting, or else about witnesses. All other
// waiting pods go first, since room may be kept for them.
func (l *play) tryRunning(h *history.History) *trials {
	t, memory := &trials{play: l}, l.binary.Memory
	waiting := waitingPods(h)
	own := slices.DeleteFunc(slices.Clone(waiting), func(pod *judge.PodLife) bool { return !standsAlone(pod.First) })
	asksOwn := l.Scenario.Seed/16%3 > 0
	if strings.HasPrefix(l.Scenario.Finding, judge.FreshRule) {
		asksOwn = strings.Contains(l.Scenario.Finding, judge.WaitingRole)
	}
	var kept *judge.PodLife
	if len(own) > 0 && asksOwn && (memory.Remembers == nil || !memory.Remembers(h)) {
		kept = own[int(l.Scenario.Seed/48)%len(own)]
	}
	var setup []scenario.Step
	for _, pod := range waiting {
		if pod != kept || memory.Parks {
			setup = append(setup, removal(pod.First))
		}
	}
	if l.patient && memory.Lingers != nil && len(waiting) > 0 {
		t.expiry = time.Now().Add(memory.Lingers(h))
	}
	if kept != nil {
		t.witnesses = []witness{{again(kept, h), judge.WaitingRole, true}}
	} else {
		t.witnesses = witnessesOf(h, memory.Disown)
		setup = append(setup, memory.Neutral...)
	}
	setup = append(setup, creation(witnessClass()))
	t.apply(setup...)
	l.sleep(l.timing.Settle)
	t.since = l.Cluster.Now().Revision
	for _, w := range t.witnesses {
		trial := history.Trial{Pod: w.pod, Role: w.role, Setup: slices.Clip(setup)}
		if memory.After != nil {
			trial.After = memory.After(h)
		}
		if kept != nil && !memory.Parks {
			trial.Running = t.watch(kept.First, true)
		} else {
			trial.Setup = append(trial.Setup, creation(w.pod))
			trial.Running = t.ask(w.pod, w.mayFit && l.patient)
		}
		t.record = append(t.record, trial)
	}
	return t
}

func (t *trials) anyBound() bool {
	return t != nil && slices.ContainsFunc(t.record, func(trial history.Trial) bool { return trial.Running != "" })
}

// tryFresh starts another process, of which only the answers count. The running one must have ended.
func (t *trials) tryFresh() []history.Trial {
	own := t.history
	defer func(excuse string, detected bool) { t.history, t.excuse, t.detected = own, excuse, detected }(t.excuse, t.detected)
	t.detector, t.expiry = false, time.Time{}
	t.endLeases()
	t.startProgram()
	for i, w := range t.witnesses {
		trial := &t.record[i]
		// The first question may find it still starting.
		trial.Fresh = t.ask(w.pod, trial.Running != "" || i == 0 && w.mayFit)
		// The running one had little time for a pod that should not fit.
		trial.Spoiled = !w.mayFit && trial.Fresh != "" && trial.Running == ""
	}
	spoiled := t.over() || slices.ContainsFunc(t.writes()[t.since:], t.disturbs)
	if t.process != nil {
		t.kill()
	}
	for i := range t.record {
		t.record[i].Spoiled = t.record[i].Spoiled || spoiled
	}
	return t.record
}

func (l *play) apply(steps ...scenario.Step) {
	for _, step := range steps {
		_ = l.Cluster.Apply(step) // One that is refused does nothing, for either scheduler.
	}
}

func (l *play) remove(object scenario.Object) { l.apply(removal(object)) }

func removal(object scenario.Object) scenario.Step {
	return scenario.Step{Delete: &scenario.Delete{Ref: scenario.Manifest{Object: object}.Ref(), Force: true}}
}

func creation(object scenario.Object) scenario.Step {
	return scenario.Step{Create: &scenario.Manifest{Object: object}}
}

func (t *trials) ask(pod *v1.Pod, long bool) (node string) {
	t.apply(creation(pod.DeepCopy()))
	return t.watch(pod, long)
}

// watch waits for the pod's bind, and then deletes the pod.
func (t *trials) watch(pod *v1.Pod, long bool) (node string) {
	patience := t.timing.Settle
	if long {
		patience = t.timing.Final
	}
	if long && t.patient {
		patience += max(patientTrial, time.Until(t.expiry))
	}
	bound := func() bool {
		for _, write := range slices.Backward(t.writes()) {
			if now, ok := write.New.(*v1.Pod); ok && now.Namespace == pod.Namespace && now.Name == pod.Name {
				node = now.Spec.NodeName
				break
			}
		}
		return node != ""
	}
	t.await(patience, patience*mostStretch, bound)
	bound()
	t.remove(pod)
	// The next pod must not meet this one.
	t.sleep(2 * t.timing.Step)
	return node
}

// patientTrial outlasts a first backoff, which a pod gets if it does meet the one before it.
const patientTrial = 2 * time.Second

// disturbs reports whether a write may have changed an answer.
func (t *trials) disturbs(write history.Write) bool {
	object := write.New
	if object == nil {
		object = write.Old
	}
	switch old, _ := write.Old.(*v1.Pod); {
	case write.Resource == "events" || write.Resource == "leases" || strings.HasPrefix(object.GetName(), ownPrefix):
		return false
	case write.Resource != "pods":
		return write.Resource == "nodes" || write.By == history.ByScheduler && write.Old == nil
	case slices.ContainsFunc(t.witnesses, func(w witness) bool {
		return w.pod.Name == object.GetName()
	}):
		return false
	case old != nil && write.New != nil:
		next := write.New.(*v1.Pod)
		return old.Spec.NodeName != next.Spec.NodeName || holdsRoom(old) != holdsRoom(next) || old.DeletionTimestamp == nil && next.DeletionTimestamp != nil ||
			!equality.Semantic.DeepEqual(old.Status.ContainerStatuses, next.Status.ContainerStatuses) && old.Status.Phase == next.Status.Phase
	}
	return true
}

func holdsRoom(pod *v1.Pod) bool {
	return pod.Status.Phase != v1.PodSucceeded && pod.Status.Phase != v1.PodFailed
}
