package run

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/judge"
)

// turns gives the oracles of a search their shares. One that starts a scheduler costs half as much as the
// scenario, and together these cost a fifth.
var turns = [...]string{
	judge.FreshRule, judge.WhatIfRule, judge.FreshRule, judge.ShortcutRule, "", "", judge.FreshRule, judge.WhatIfRule,
	"", judge.IrrelevanceRule, judge.FreshRule, judge.ShortcutRule, "", "", "", "",
}

// wants reports whether a rule's comparisons are made. A repro is run for its own finding.
func (e *examination) wants(rule string) bool {
	checked := func(name string) bool {
		return slices.ContainsFunc(e.Rules, func(r judge.Rule) bool { return r.Name == name })
	}
	own, _, _ := strings.Cut(e.Scenario.Finding, ": ")
	switch {
	case !checked(rule):
		return false
	case checked(own):
		return own == rule
	}
	return !e.Sampling || turns[int(e.Scenario.Seed)%len(turns)] == rule
}

// asker puts one question to a scheduler.
type asker func(*process) []history.Verdict

func (e *examination) asking(q target.Question) asker {
	return func(of *process) []history.Verdict { return e.ask(of, q) }
}

func (e *examination) consult() {
	if e.wants(judge.ShortcutRule) {
		for _, a := range e.Answers {
			if unabridged := e.asking(target.Question{Pod: a.Pod, Unabridged: true}); unabridged(e.scheduler) != nil {
				e.compare(history.Comparison{Oracle: history.Unabridged, Pod: a.Pod, First: a.Verdicts}, others{first: e.scheduler},
					e.asking(target.Question{Pod: a.Pod}), unabridged)
			}
		}
	}
	if victims := victimsAmong(e.Rest.State); len(victims) > 0 && e.wants(judge.WhatIfRule) {
		if e.Sampling {
			victims = victims[int(e.Scenario.Seed)/len(turns)%len(victims):][:1]
		}
		for _, victim := range victims {
			e.compareWhatIfs(victim)
		}
	}
	if e.wants(judge.IrrelevanceRule) {
		e.compareDisguised()
	}
	// A stale state would make those two disagree as well.
	if e.wants(judge.FreshRule) || e.disagreed(history.CountedOut, history.CountedIn, history.Disguised) {
		e.withFresh(e.everyObject(), false, func(fresh others) {
			for _, a := range e.Answers {
				plain := e.asking(target.Question{Pod: a.Pod})
				e.compare(history.Comparison{Oracle: history.Fresh, Pod: a.Pod, First: a.Verdicts}, fresh, plain, plain)
			}
		})
	}
}

func (e *examination) disagreed(oracles ...history.Oracle) bool {
	return slices.ContainsFunc(e.Comparisons, func(c history.Comparison) bool {
		return slices.Contains(oracles, c.Oracle) && judge.Disagreement(c.First, c.Second, c.Unsteady) != nil
	})
}

func (e *examination) everyObject() []scenario.Object {
	if e.objects == nil {
		e.objects = e.Cluster.Objects()
	}
	return e.objects
}

func (e *examination) compareWhatIfs(victim *v1.Pod) {
	onItsNode := func(verdicts []history.Verdict) []history.Verdict {
		return slices.DeleteFunc(slices.Clone(verdicts), func(v history.Verdict) bool { return v.Node != victim.Spec.NodeName })
	}
	// The pod leaves its node and not the API, where a plugin may look a victim or a nominee up.
	unbound := victim.DeepCopy()
	unbound.Spec.NodeName, unbound.Status = "", v1.PodStatus{Phase: v1.PodPending, QOSClass: victim.Status.QOSClass}
	rest := slices.DeleteFunc(slices.Clone(e.everyObject()), func(o scenario.Object) bool { return o.GetUID() == victim.UID })
	e.withFresh(append(rest, unbound), false, func(fresh others) {
		for _, a := range e.Answers {
			plain := func(of *process) []history.Verdict { return onItsNode(e.ask(of, target.Question{Pod: a.Pod})) }
			without := e.asking(target.Question{Pod: a.Pod, Without: victim})
			with := e.asking(target.Question{Pod: a.Pod, With: victim})
			out := without(e.scheduler)
			// PreFilter never hears of a what-if, so it must pass either way.
			if out == nil || with(fresh.first) == nil {
				continue
			}
			e.compare(history.Comparison{Oracle: history.CountedOut, Pod: a.Pod, Other: victim, First: out}, fresh, without, plain)
			// No nominee is being deleted.
			if victim.DeletionTimestamp == nil {
				e.compare(history.Comparison{Oracle: history.CountedIn, Pod: a.Pod, Other: victim, First: onItsNode(a.Verdicts)}, fresh, plain, with)
			}
		}
	})
}

func (e *examination) compareDisguised() {
	var witnesses []*v1.Pod
	for _, a := range e.Answers {
		witnesses = append(witnesses, a.Pod)
	}
	objects, names := disguised(e.everyObject(), witnesses, e.Info.Config)
	e.withFresh(objects, true, func(fresh others) {
		for _, a := range e.Answers {
			renamed := target.Question{Pod: rename(names, a.Pod)}
			e.compare(history.Comparison{Oracle: history.Disguised, Pod: a.Pod, First: a.Verdicts}, fresh, e.asking(target.Question{Pod: a.Pod}),
				func(of *process) []history.Verdict { return names.undo(e.ask(of, renamed), a.Verdicts) })
		}
	})
}

// others are the schedulers that give the second answers. another starts one more like the first, and may be nil.
type others struct {
	first   *process
	another func() *process
}

// withFresh starts a scheduler on the objects, and stops it afterwards. So it does with any other that use asks for.
func (e *examination) withFresh(objects []scenario.Object, backwards bool, use func(others)) {
	var started []*process
	another := func() *process {
		fresh := e.newProcess(e.Cluster.Still(objects, backwards), passive)
		if started = append(started, fresh); !e.over() {
			e.start(fresh)
		}
		if e.patient {
			e.sleep(longWait)
		}
		return fresh
	}
	use(others{another(), another})
	for _, fresh := range started {
		e.stop(fresh)
	}
}

// A disagreement counts only if each side repeats itself this often, which a plugin that tosses a coin
// does once in 2^24 times, and if this many more fresh schedulers answer as the first did.
const repeats, moreSchedulers = 12, 3

// compare records the running scheduler's answer to first, which the comparison has, beside the others' to second.
func (e *examination) compare(c history.Comparison, of others, first, second asker) {
	c.Second = second(of.first)
	differ := func() bool { return judge.Disagreement(c.First, c.Second, e.unsteady) != nil }
	notice := func(was, is []history.Verdict) {
		for found := judge.Disagreement(was, is, e.unsteady); found != nil; found = judge.Disagreement(was, is, e.unsteady) {
			e.unsteady = append(e.unsteady, found.Plugins...)
		}
	}
	// Each takes long to confirm, so one of a kind is enough.
	if found := judge.Disagreement(c.First, c.Second, e.unsteady); found != nil {
		kind := fmt.Sprint(c.Oracle, found.Plugins, found.Scores, found.SecondFits)
		if slices.Contains(e.met, kind) {
			return
		}
		e.met = append(e.met, kind)
	}
	for i := 0; i < repeats && differ(); i++ {
		notice(c.First, first(e.scheduler))
		notice(c.Second, second(of.first))
	}
	for i := 0; i < moreSchedulers && of.another != nil && differ(); i++ {
		notice(c.Second, second(of.another()))
	}
	c.Unsteady = slices.Clip(e.unsteady)
	e.Comparisons = append(e.Comparisons, c)
}
