package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/invariants"
)

// outsideRules need nothing but the API's record and what a process prints.
var outsideRules = []string{mutationRule, "no-data-race", "no-crash", "legal-placement", "truthful-status", "queue-quota", "gang-atomicity"}

const mutationRule = "no-informer-mutation"

// livePlay is one run of a scenario against a Program. No settle of it is drained, since
// nothing proves that a process has seen a write, so no verdict depends on a clock.
type livePlay struct {
	*play
	program Program
	timing  Timing
	// gap is the time between steps.
	gap      time.Duration
	detector bool

	process Process
	history history.History
	// detected says that every process ran the mutation detector.
	detected bool
	excuse   string
}

func (r *Runner) newLivePlay(program Program, s scenario.Scenario, hits []Hit) *livePlay {
	l := &livePlay{program: program, timing: program.Timing()}
	l.gap = gapOf(s, l.timing)
	l.detector = r.wantsDetector(s)
	l.detected = l.detector

	s.Steps, s.Start = mapDurations(s.Steps, l.inRealTime), slices.Clone(s.Start)
	for _, installed := range program.Installed() {
		if !slices.ContainsFunc(s.Start, func(m scenario.Manifest) bool { return sameObject(m.Ref(), installed.Ref()) }) {
			s.Start = append(s.Start, installed)
		}
	}
	l.play = &play{Runner: r, info: program.Info(), scenario: s, pauses: newPauses(s.Steps, hits), idle: map[int]string{}}
	// Nothing waits for an event to be written, and a lease that is held up is lost by right.
	l.pauses.ignored = func(point string) bool {
		return strings.HasSuffix(point, " events") || strings.HasSuffix(point, " leases")
	}
	return l
}

// wantsDetector reports whether a scenario runs with client-go's mutation detector. That
// costs a second and ends the process, so a common mutation would hide every other bug.
func (r *Runner) wantsDetector(s scenario.Scenario) bool {
	switch {
	case !slices.ContainsFunc(r.Rules, func(rule invariants.Rule) bool { return rule.Name == mutationRule }):
		return false
	case s.Finding != "":
		// A race may be with the detector's own reads.
		return strings.HasPrefix(s.Finding, mutationRule+": ") || strings.Contains(s.Finding, "MutationDetector")
	case len(r.Rules) == 1:
		return true
	case r.mutates:
		return s.Seed%8 == 0
	}
	return s.Seed%2 == 0 || len(s.Steps) == 0
}

func sameObject(a, b scenario.Ref) bool {
	return a.Kind == b.Kind && a.Name == b.Name && cmp.Or(a.Namespace, "default") == cmp.Or(b.Namespace, "default")
}

// Try launches a Program on an empty cluster, and fails unless it connects. It drops the
// rules that cannot be checked on it, and reports whether it has the race detector.
func (r *Runner) Try(program Program) (race bool, err error) {
	l := r.newLivePlay(program, scenario.Scenario{}, nil)
	if !l.setUp() {
		return false, l.err
	}
	defer l.cluster.Close()
	if l.launch(); l.process != nil {
		l.kill()
	}
	r.tried = l.err == nil
	r.Rules = slices.DeleteFunc(r.Rules, func(rule invariants.Rule) bool {
		return !slices.Contains(outsideRules, rule.Name) || rule.Name == mutationRule && !l.detected
	})
	return l.history.RaceDetector, l.err
}

func (l *livePlay) run() (Result, error) {
	if !l.setUp() {
		return Result{}, l.err
	}
	l.startProgram()
	if l.playSteps(l.step, l.over); !l.over() {
		l.settle(len(l.scenario.Steps), true)
	}
	l.pauses.mute(true)
	h := &l.history
	h.Promises = l.info.Promises
	result := Result{History: h}
	l.record(h, &result)
	answers := l.over() || l.answers()
	if l.process != nil {
		l.kill()
	}
	if l.cluster.Close(); l.err != nil {
		return Result{}, l.err
	}
	if result.Inconclusive = l.excuse; !answers && l.excuse == "" && h.Crash == "" && len(h.Altered) == 0 {
		if result.Inconclusive = "the scheduler stopped answering"; l.timing.AnswersAlways {
			result.Stats.Count(Hangs, 1)
		}
	}
	// What the API handed out was encoded, so only the detector can tell what became of it.
	if h.Promises, h.Delivered, h.Mutations = l.program.Promises(h), 0, nil; l.detected && h.Crash == "" && l.excuse == "" && len(h.Altered) == 0 {
		h.Delivered = 1
	}
	result.CountInconclusive()
	l.mutates = l.mutates || len(h.Altered) > 0
	l.judge(h, &result)
	return result, nil
}

func (l *livePlay) over() bool {
	if l.err != nil || l.process == nil {
		return true
	}
	select {
	case <-l.process.Ended():
		return true
	default:
		return false
	}
}

func (l *livePlay) step(i int, step scenario.Step) (err error) {
	switch {
	case step.Pause != nil:
	case step.Wait != nil:
		l.sleep(step.Wait.Duration)
	case step.Settle != nil:
		l.settle(i, false)
	case step.Restart != nil:
		if remains := l.kill(); remains.Status == "" {
			l.endLeases()
			l.startProgram()
		}
	default:
		err = l.cluster.Apply(step)
		l.err = l.process.Refresh()
		l.sleep(l.gap)
	}
	return err
}

func (l *livePlay) writes() []history.Write {
	var h history.History
	l.cluster.RecordWrites(&h)
	return h.Writes
}

// endLeases spares a restarted scheduler the wait for its predecessor's lease to run out.
func (l *livePlay) endLeases() {
	for _, write := range l.writes() {
		if write.Resource == "leases" && write.Old == nil && write.By == history.ByScheduler {
			// It may be gone already.
			_ = l.cluster.Apply(scenario.Step{Delete: &scenario.Delete{Ref: scenario.Manifest{Object: write.New}.Ref()}})
		}
	}
}

func (l *livePlay) startProgram() {
	if l.launch(); !l.over() {
		l.sleep(l.timing.Start)
	}
}

// A process may sit idle for connectTime without asking for the pods, and be busy for longer.
const connectTime, busyConnectTime = 10 * time.Second, 90 * time.Second

func (l *livePlay) launch() {
	l.scheduler, l.starts = &process{client: l.cluster.Connect()}, append(l.starts, l.cluster.Now())
	launch := Launch{API: l.scheduler.client.Handler(), Writes: l.writes, Detector: l.detector}
	if l.Output != nil {
		launch.Output = func(line string) { l.Output(time.Since(l.start), line) }
	}
	if l.process, l.err = l.program.Launch(launch); l.err != nil {
		return
	}
	l.await(connectTime, busyConnectTime, l.process.Connected)
	if l.process.Connected() {
		return
	}
	ended := l.over()
	remains := l.kill()
	if l.tried {
		// It has run before, so this is the scenario's doing or the machine's.
		if !ended {
			l.excuse = "the scheduler did not connect"
		}
		return
	}
	fate := fmt.Sprintf("did not ask the API for the pods within %v", connectTime)
	if ended {
		fate = fmt.Sprintf("ended (%s) before it asked the API for the pods", remains.Status)
	}
	var result Result
	l.recordAPI(&result)
	l.err = fmt.Errorf("the binary %s%s. Its last output:\n%s", fate, result.Stats.unservedClause(), cmp.Or(remains.Output, "(none)"))
}

func (l *livePlay) kill() Remains {
	remains, h := l.process.Kill(), &l.history
	l.scheduler.client.Revoke()
	h.Crash, h.Races, h.RaceDetector, h.Altered = remains.Crash, append(h.Races, remains.Races...), remains.RaceDetector, remains.Altered
	l.process, l.excuse, l.detected = nil, remains.Excuse, l.detected && remains.MutationDetector
	return remains
}
