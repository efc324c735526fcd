package binary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// outsideRules need nothing but the API's record and what a process prints.
var outsideRules = []string{mutationRule, "no-data-race", "no-crash", "legal-placement", "truthful-status", "queue-quota", "gang-atomicity", judge.FreshRule}

const mutationRule = "no-informer-mutation"

// play is one run of a scenario against a binary. No settle of it is drained, since
// nothing proves that a process has seen a write, so only its trials depend on a clock.
type play struct {
	*run.Session
	binary *binary
	timing Timing
	// gap is the time between steps.
	gap      time.Duration
	detector bool
	patient  bool

	process *process
	client  *cluster.Client
	history history.History
	// detected says that every process ran the mutation detector.
	detected bool
	excuse   string
}

func (b *binary) newPlay(r *run.Runner, s scenario.Scenario, hits []run.Hit) *play {
	l := &play{binary: b, timing: b.Timing}
	l.gap = gapOf(s, l.timing)
	l.detector = b.wantsDetector(r, s)
	l.detected = l.detector

	s.Steps, s.Start = mapDurations(s.Steps, l.inRealTime), slices.Clone(s.Start)
	for _, installed := range b.Installed {
		if !slices.ContainsFunc(s.Start, func(m scenario.Manifest) bool { return sameObject(m.Ref(), installed.Ref()) }) {
			s.Start = append(s.Start, installed)
		}
	}
	l.Session = r.NewSession(b.Info(), s, hits)
	// Nothing waits for an event to be written, and a lease that is held up is lost by right.
	l.Pauses.Ignored = func(point string) bool {
		return strings.HasSuffix(point, " events") || strings.HasSuffix(point, " leases")
	}
	return l
}

// wantsDetector reports whether a scenario runs with client-go's mutation detector. That
// costs a second and ends the process, so a common mutation would hide every other bug.
func (b *binary) wantsDetector(r *run.Runner, s scenario.Scenario) bool {
	switch {
	case !slices.ContainsFunc(r.Rules, func(rule judge.Rule) bool { return rule.Name == mutationRule }):
		return false
	case s.Finding != "":
		// A race may be with the detector's own reads.
		return strings.HasPrefix(s.Finding, mutationRule+": ") || strings.Contains(s.Finding, "MutationDetector")
	case len(r.Rules) == 1:
		return true
	case b.mutates:
		return s.Seed%8 == 0
	}
	return s.Seed%2 == 0 || len(s.Steps) == 0
}

func sameObject(a, b scenario.Ref) bool {
	return a.Kind == b.Kind && a.Name == b.Name && cmp.Or(a.Namespace, "default") == cmp.Or(b.Namespace, "default")
}

func (b *binary) Try(r *run.Runner) (race bool, err error) {
	l := b.newPlay(r, scenario.Scenario{}, nil)
	if !l.SetUp() {
		return false, l.Err
	}
	defer l.Cluster.Close()
	if l.launch(); l.process != nil {
		l.kill()
	}
	b.tried = l.Err == nil
	r.Rules = slices.DeleteFunc(r.Rules, func(rule judge.Rule) bool {
		return !slices.Contains(outsideRules, rule.Name) || rule.Name == mutationRule && !l.detected
	})
	return l.history.RaceDetector, l.Err
}

func (b *binary) Play(r *run.Runner, s scenario.Scenario, patient bool, hits []run.Hit) (run.Result, error) {
	l := b.newPlay(r, s, hits)
	l.patient = patient
	if !l.SetUp() {
		return run.Result{}, l.Err
	}
	l.startProgram()
	if l.PlaySteps(l.step, l.over); !l.over() {
		l.settle(len(l.Scenario.Steps), true)
	}
	l.Pauses.Mute(true)
	h := &l.history
	h.Promises = l.Info.Promises
	result := run.Result{History: h}
	l.Record(h, &result)
	var tried *trials
	if !l.over() && l.wantsTrials() {
		tried = l.tryRunning(h)
	}
	answers := l.over() || tried.anyBound() || l.answers()
	if l.over() || !answers && l.timing.AnswersAlways {
		tried = nil
	}
	if l.process != nil {
		l.kill()
	}
	if tried != nil {
		h.Trials = tried.tryFresh()
	}
	if l.Cluster.Close(); l.Err != nil {
		return run.Result{}, l.Err
	}
	if result.Inconclusive = l.excuse; !answers && l.excuse == "" && h.Crash == "" && len(h.Altered) == 0 {
		if result.Inconclusive = "the scheduler stopped answering"; l.timing.AnswersAlways {
			result.Stats.Count(run.Hangs, 1)
		}
	}
	// What the API handed out was encoded, so only the detector can tell what became of it.
	if h.Promises, h.Delivered, h.Mutations = b.promises(h), 0, nil; l.detected && h.Crash == "" && l.excuse == "" && len(h.Altered) == 0 {
		h.Delivered = 1
	}
	result.CountInconclusive()
	l.binary.mutates = l.binary.mutates || len(h.Altered) > 0
	l.Judge(h, &result)
	return result, nil
}

func (l *play) over() bool {
	if l.Err != nil || l.process == nil {
		return true
	}
	select {
	case <-l.process.Ended():
		return true
	default:
		return false
	}
}

func (l *play) step(i int, step scenario.Step) (err error) {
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
		err = l.Cluster.Apply(step)
		l.Err = l.process.Refresh()
		l.sleep(l.gap)
	}
	return err
}

func (l *play) writes() []history.Write {
	var h history.History
	l.Cluster.RecordWrites(&h)
	return h.Writes
}

// endLeases spares a restarted scheduler the wait for its predecessor's lease to run out.
func (l *play) endLeases() {
	for _, write := range l.writes() {
		if write.Resource == "leases" && write.Old == nil && write.By == history.ByScheduler {
			// It may be gone already.
			_ = l.Cluster.Apply(scenario.Step{Delete: &scenario.Delete{Ref: scenario.Manifest{Object: write.New}.Ref()}})
		}
	}
}

func (l *play) startProgram() {
	if l.launch(); !l.over() {
		l.sleep(l.timing.Start)
	}
}

// A process may sit idle for connectTime without asking for the pods, and be busy for longer.
const connectTime, busyConnectTime = 10 * time.Second, 90 * time.Second

func (l *play) launch() {
	l.client, l.Starts = l.Cluster.Connect(), append(l.Starts, l.Cluster.Now())
	launch := Launch{API: l.client.Handler(), Writes: l.writes, Detector: l.detector}
	if l.Output != nil {
		launch.Output = func(line string) { l.Output(time.Since(l.Start), line) }
	}
	if l.process, l.Err = l.binary.Launch(launch); l.Err != nil {
		return
	}
	l.await(connectTime, busyConnectTime, l.process.Connected)
	if l.process.Connected() {
		return
	}
	ended := l.over()
	remains := l.kill()
	if l.binary.tried {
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
	var result run.Result
	l.RecordAPI(&result)
	l.Err = fmt.Errorf("the binary %s%s. Its last output:\n%s", fate, result.Stats.UnservedClause(), cmp.Or(remains.Output, "(none)"))
}

func (l *play) kill() Remains {
	remains, h := l.process.Kill(), &l.history
	l.client.Revoke()
	h.Crash, h.Races, h.RaceDetector, h.Altered = remains.Crash, append(h.Races, remains.Races...), remains.RaceDetector, remains.Altered
	l.process, l.excuse, l.detected = nil, remains.Excuse, l.detected && remains.MutationDetector
	return remains
}
