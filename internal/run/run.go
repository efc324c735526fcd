// Package run takes one scenario from its start to its findings.
package run

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/coverage"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/locks"
)

// Runner runs scenarios against one target.
type Runner struct {
	Target      target.Target
	Rules       []judge.Rule
	Custom      map[string]CustomStep
	Controllers []Controller
	// SettleTime is the least that each settle lasts.
	SettleTime time.Duration
	Variant    Variant
	// Sampling gives each scenario only some of the oracles that need a second scheduler.
	Sampling bool
	// Log goes to the target. The zero value discards.
	Log logr.Logger
	// Output, if set, hears each line that a Player prints, on a goroutine of its own.
	Output func(at time.Duration, line string)

	// Scrub, if set, takes the user's private words out of what the scheduler has printed.
	Scrub func(string) string
	// CRDs adds to the target's own.
	CRDs []scenario.Manifest

	api  apiCache
	hits []Hit
	// confirmations counts, by signature, the findings that outlasted a patient run.
	confirmations map[string]int
	// lasting holds, by the number of founders, how many lifelong goroutines a scenario has left.
	lasting map[int]int
	// unfit says why the target cannot run in a bubble, once that has shown.
	unfit error
}

// Variant says what becomes of the user's additions to a target.
type Variant int

// The variants. StandIn plays back the last run that was Watched in the same process.
const (
	AsGiven Variant = iota
	WithoutPlugins
	Stock
	Watched
	StandIn
)

// Player is a Target that runs scenarios in a way of its own, as a scheduler that is a process of its
// own does in real time.
type Player interface {
	target.Target
	Play(r *Runner, s scenario.Scenario, patient bool, hits []Hit) (Result, error)
	// Try fails unless the scheduler starts on an empty cluster. It drops the runner's rules that cannot
	// be checked on it, and reports whether it has the race detector.
	Try(*Runner) (race bool, err error)
	// Adapt fits a generated scenario to it, and keeps the number of steps.
	Adapt(scenario.Scenario) scenario.Scenario
	// Private returns the values among its arguments that may be secrets.
	Private() []string
	// Close ends every process, and allows no more. Any goroutine may call it.
	Close()
}

// Adapt fits a generated scenario to the target.
func (r *Runner) Adapt(s scenario.Scenario) scenario.Scenario {
	if player, ok := r.Target.(Player); ok {
		return player.Adapt(s)
	}
	return s
}

// Result is the outcome of a scenario.
type Result struct {
	Findings []judge.Finding `json:"findings,omitempty"`
	Stats    Stats           `json:"stats"`
	// Hash is equal for two runs in which the same happened at the same times.
	Hash uint64 `json:"hash"`
	// Idle says, by step, why a step did nothing or that a pause never fired.
	Idle map[int]string `json:"idle,omitempty"`
	// Outcomes says where each pod ended up and why, except in a search. It names the user's pods, so it stays out of files.
	Outcomes []string `json:"outcomes,omitempty"`
	// Inconclusive says why the run could not be judged, if so.
	Inconclusive string `json:"inconclusive,omitempty"`
	// CutShort says that the scheduler crashed or got stuck, so that the rest went untested.
	CutShort bool `json:"cut_short,omitempty"`
	// Tainted says that the run left goroutines stuck or spinning, so that the process
	// should not be trusted with more.
	Tainted bool `json:"tainted,omitempty"`

	History *history.History `json:"-"`
	// Hits is set by RunWithHits, and valid until the next.
	Hits []Hit `json:"-"`
	// Reached holds the numbers of the blocks of code that ran.
	Reached []uint32 `json:"-"`
}

// Has reports whether the result holds a finding with the symptom of a signature.
func (r Result) Has(text string) bool {
	wanted := signature.Parse(text)
	return slices.ContainsFunc(r.Findings, func(f judge.Finding) bool { return f.Signature == text || wanted.Covers(f.Signature) })
}

// CountInconclusive adds the run to its own statistics, with the reason, if it was inconclusive.
func (r *Result) CountInconclusive() {
	if r.Inconclusive != "" {
		r.Stats.Count(inconclusive, 1)
		r.Stats.Count("inconclusive since "+r.Inconclusive, 1)
	}
}

// InputError is a fault of the scenario or the settings, not of the target.
type InputError struct{ Cause error }

func (e InputError) Error() string { return e.Cause.Error() }
func (e InputError) Unwrap() error { return e.Cause }

// oneAtATime keeps runs apart, since targets, lock control and the race detector
// all have process-wide state.
var oneAtATime sync.Mutex

// Run runs the scenario and judges it.
func (r *Runner) Run(s scenario.Scenario) (Result, error) { return r.confirmed(s, nil) }

// RunWithHits is Run, and also lists the points that were hit.
func (r *Runner) RunWithHits(s scenario.Scenario) (Result, error) {
	if r.hits == nil {
		r.hits = make([]Hit, maxHits)
	}
	return r.confirmed(s, r.hits)
}

// Info prepares the target for the settings and describes it.
func (r *Runner) Info(settings target.Settings) (target.Info, error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	return r.prepare(settings)
}

func (r *Runner) settings(s scenario.Scenario) target.Settings {
	return target.Settings{
		Defects: s.Defects, FeatureGates: s.FeatureGates, WithoutPlugins: r.Variant != AsGiven && r.Variant != Watched,
		Stock: r.Variant == Stock, Watch: r.Variant == Watched, StandIn: r.Variant == StandIn,
	}
}

func (r *Runner) prepare(settings target.Settings) (target.Info, error) {
	if preparer, ok := r.Target.(target.Preparer); ok {
		if err := preparer.Prepare(settings); err != nil {
			return target.Info{}, InputError{err}
		}
	} else if len(settings.FeatureGates) > 0 {
		return target.Info{}, InputError{errors.New("this target has no feature gates")}
	}
	info := r.Target.Info()
	for _, defect := range settings.Defects {
		if len(info.Defects) == 0 {
			return info, InputError{fmt.Errorf("unknown defect %q: %s has none", defect, info.Name)}
		}
		if !slices.Contains(info.Defects, defect) {
			return info, InputError{fmt.Errorf("unknown defect %q: the defects are %s", defect, strings.Join(info.Defects, ", "))}
		}
	}
	return info, nil
}

// confirmed runs the scenario briskly. If a rule about the state at rest fires, it
// runs it again patiently, and believes only what outlasts that.
func (r *Runner) confirmed(s scenario.Scenario, hits []Hit) (Result, error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	atRest := func(symptom string) bool {
		return slices.ContainsFunc(r.Rules, func(rule judge.Rule) bool { return rule.AtRest && strings.HasPrefix(symptom, rule.Name+": ") })
	}
	if !locks.Enabled && atRest(s.Finding) {
		// Two runs that may differ would each have to hit the window.
		return r.once(s, true, hits)
	}
	// A bug that most scenarios meet would otherwise make each run twice. In real time, any hit may be mere slowness.
	const trustedAfter = 3
	_, realTime := r.Target.(Player)
	own := signature.Parse(s.Finding)
	suspect := func(f judge.Finding) bool {
		return atRest(f.Signature) && (realTime || own.Covers(f.Signature) || r.confirmations[f.Signature] < trustedAfter)
	}
	result, err := r.once(s, false, hits)
	for i, f := range result.Findings {
		result.Findings[i].Brisk = atRest(f.Signature)
	}
	if err != nil || !slices.ContainsFunc(result.Findings, suspect) {
		return result, err
	}
	result.Findings = slices.DeleteFunc(result.Findings, suspect)
	patient, err := r.once(s, true, nil)
	if slices.ContainsFunc(patient.Findings, suspect) {
		result.History = patient.History
	}
	if r.confirmations == nil {
		r.confirmations = map[string]int{}
	}
	for _, finding := range patient.Findings {
		r.confirmations[finding.Signature]++
		if !result.Has(finding.Signature) {
			result.Findings = append(result.Findings, finding)
		}
	}
	for _, rule := range r.Rules {
		if rule.AtRest {
			result.Stats.Verdicts[rule.Name] = patient.Stats.Verdicts[rule.Name]
		}
	}
	result.Tainted = result.Tainted || patient.Tainted
	return result, err
}

func (r *Runner) once(s scenario.Scenario, patient bool, hits []Hit) (Result, error) {
	for _, step := range s.Steps {
		if step.Custom != nil && r.Custom[step.Custom.Name] == nil {
			return Result{}, InputError{fmt.Errorf("the fuzz test defines no step %q", step.Custom.Name)}
		}
	}
	info, err := r.prepare(r.settings(s))
	if err = cmp.Or(err, r.unfit); err != nil {
		return Result{}, err
	}
	if len(info.Plugins)+len(r.Controllers) > 0 {
		holdFinalizers()
	}
	if player, ok := r.Target.(Player); ok {
		return player.Play(r, s, patient, hits)
	}
	p := r.NewSession(info, s, hits)
	p.patient = patient
	_, _ = races.take(), coverage.Take() // Those are not this run's.
	outcome := p.inBubble()
	if r.unfit = cmp.Or(outcome.unfit, Unfit(p.journal.crashed())); r.unfit != nil {
		return Result{}, r.unfit
	}
	// A target may learn its promises only from starting.
	h := &history.History{Promises: r.Target.Info().Promises, RaceDetector: RaceDetector, Races: races.take(), Crash: p.journal.crashed()}
	result := Result{History: h, Inconclusive: outcome.inconclusive, Tainted: outcome.abandoned, Reached: coverage.Take()}
	if outcome.abandoned {
		// Its goroutines may still be running, so its record cannot be read.
		if h.Stall = outcome.stall; h.Crash != "" {
			// The API has a lock of its own.
			h.Stall, result.Inconclusive = nil, ""
			p.liveCluster().RecordWrites(h)
		}
	} else if p.Err != nil && h.Crash == "" {
		return Result{}, p.Err
	} else {
		p.Record(h, &result)
	}
	if !outcome.abandoned {
		result.Inconclusive = p.unjudged()
	}
	result.CountInconclusive()
	r.Judge(h, &result)
	return result, nil
}

// JudgeDeath applies the rules to what is known of a run whose process died.
func JudgeDeath(h *history.History, rules []judge.Rule) Result {
	result := Result{History: h, Tainted: true}
	(&Runner{Rules: rules}).Judge(h, &result)
	return result
}

// Judge applies the runner's rules to a history, and adds what they say to the result.
func (r *Runner) Judge(h *history.History, result *Result) {
	if r.Scrub != nil {
		h.Crash = r.Scrub(h.Crash)
	}
	if (h.Crash != "" || h.Stall != nil || len(h.Altered) > 0) && result.Inconclusive == "" {
		result.CutShort = true
		result.Stats.Count(cutShort, 1)
	}
	var tallies []judge.Tally
	result.Findings, tallies = judge.Judge(h, r.Rules)
	for i, f := range result.Findings {
		if r.Scrub != nil {
			result.Findings[i].Message, result.Findings[i].Detail = r.Scrub(f.Message), r.Scrub(f.Detail)
		}
	}
	for i, rule := range r.Rules {
		result.Stats.countVerdicts(rule.Name, tallies[i])
	}
}
