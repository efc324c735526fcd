package run

import (
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/judge"
)

// examination asks the scheduler, once it is at rest for good, what it would do with some pods, and
// asks the same in other ways.
type examination struct {
	*Session
	history.Examination
	objects []scenario.Object
	// unsteady lists the plugins that have been seen to disagree with themselves.
	unsteady []string
	// met lists the kinds of disagreement so far.
	met []string
}

func (p *Session) examine() {
	rest := p.retry
	if _, retries := p.scheduler.Instance.(target.Retrier); !retries {
		rest = &p.Settles[len(p.Settles)-1]
	}
	if _, ok := p.scheduler.Instance.(target.Examiner); !ok || rest == nil || rest.State == nil || !judge.AtRest(rest) {
		return
	}
	if p.patient {
		// The retry may have set a plugin's timers going again.
		if p.sleep(longWait); p.over() || p.changedSince(rest) {
			return
		}
	}
	var h history.History
	p.Cluster.RecordWrites(&h)
	e := &examination{Session: p, Examination: history.Examination{Rest: rest}}
	for _, witness := range witnessesOf(&h, p.Info.Promises.SchedulerNames) {
		verdicts := e.answer(witness)
		if light := weightless(witness); light != nil && slices.ContainsFunc(verdicts, func(v history.Verdict) bool { return v.Plugin != "" }) {
			e.answer(light)
		}
	}
	// A stand-in gives whatever answers the user's plugins gave, right or not.
	if len(e.Answers) > 0 && p.Variant != StandIn {
		e.consult()
	}
	// Whatever has been written since may have changed the answers.
	if !p.over() && !p.changedSince(rest) {
		p.examination = &e.Examination
	}
}

// changedSince leaves out the conditions of custom resources, which a scheduler may renew as time passes.
func (p *Session) changedSince(rest *history.Settle) bool {
	var h history.History
	p.Cluster.RecordWrites(&h)
	return slices.ContainsFunc(h.Writes[rest.Revision:], func(w history.Write) bool { return !onlyConditions(w) })
}

func onlyConditions(w history.Write) bool {
	old, _ := w.Old.(*unstructured.Unstructured)
	next, _ := w.New.(*unstructured.Unstructured)
	if old == nil || next == nil || w.By != history.ByScheduler {
		return false
	}
	plain := func(object *unstructured.Unstructured) map[string]any {
		fields := object.DeepCopy().Object
		unstructured.RemoveNestedField(fields, "status", "conditions")
		delete(fields, "metadata")
		return fields
	}
	return reflect.DeepEqual(plain(old), plain(next))
}

func (e *examination) answer(pod *v1.Pod) []history.Verdict {
	verdicts := e.ask(e.scheduler, target.Question{Pod: pod})
	if len(verdicts) > 0 {
		e.Answers = append(e.Answers, history.Answer{Pod: pod, Verdicts: verdicts})
	}
	return verdicts
}

func (e *examination) ask(of *process, q target.Question) (verdicts []history.Verdict) {
	if examiner, ok := of.Instance.(target.Examiner); ok && !e.over() {
		var answer []history.Verdict
		if e.call(longWait, func() { answer = examiner.Examine(of.ctx, q) }) {
			return answer
		}
	}
	return nil
}
