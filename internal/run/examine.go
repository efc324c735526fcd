package run

import (
	"slices"

	v1 "k8s.io/api/core/v1"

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
	if _, ok := p.scheduler.Instance.(target.Examiner); !ok || p.retry == nil || !judge.AtRest(p.retry) {
		return
	}
	if p.patient {
		// The retry may have set a plugin's timers going again.
		rest := p.retry.Revision
		if p.sleep(longWait); p.over() || p.Cluster.Now().Revision != rest {
			return
		}
	}
	var h history.History
	p.Cluster.RecordWrites(&h)
	e := &examination{Session: p, Examination: history.Examination{Rest: p.retry}}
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
	if !p.over() && p.Cluster.Now().Revision == p.retry.Revision {
		p.examination = &e.Examination
	}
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
