// Package evidence records one run of a repro in enough detail for a stranger to follow
// it. A Trace is plain data, so it can leave the worker and be exported without a build.
package evidence

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding/signature"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/run"
)

// Trace is one run of a scenario.
type Trace struct {
	// Scenario is the Digest of what was run, in a trace that has been saved.
	Scenario      string `json:"scenario"`
	Target        string `json:"target"`
	TargetVersion string `json:"target_version,omitempty"`
	// Config is empty if the scheduler's configuration is the default. Nothing else of it is read:
	// in a trace of format 1 it may be the whole text, keys included.
	Config  string   `json:"config,omitempty"`
	Plugins []string `json:"plugins,omitempty"`
	// SchedulerName is the one that pods got if they named none. It is empty for Kubernetes' default.
	SchedulerName string `json:"scheduler_name,omitempty"`
	// Binary says that the scheduler was a process of its own, so that times are real.
	Binary bool `json:"binary,omitempty"`
	// Finding is nil if the run did not show it.
	Finding *judge.Finding `json:"finding,omitempty"`
	Symptom Symptom        `json:"symptom"`
	// Events is in the order of time.
	Events []Event `json:"events"`
	// State describes the queue and the cache.
	State string `json:"state"`
	// Changes holds the writes that lead up to the Symptom.
	Changes []Change `json:"changes,omitempty"`
	// RecordLost says that the process died or got stuck, so that any Changes are those of a rehearsal.
	RecordLost bool `json:"record_lost,omitempty"`
	// Gaps says what the trace lacks, and why.
	Gaps []string `json:"gaps,omitempty"`
}

// Kind sorts events.
type Kind string

// The kinds. Log and Point events have a Goroutine.
const (
	Step      Kind = "step"
	Fault     Kind = "fault"
	Pause     Kind = "pause"
	Cluster   Kind = "cluster"
	Call      Kind = "call"
	Attempt   Kind = "attempt"
	Log       Kind = "log"
	Point     Kind = "point"
	Violation Kind = "violation"
)

// Event is one thing that happened.
type Event struct {
	Kind Kind `json:"kind"`
	// At and For are virtual, unless the trace is of a binary.
	At        time.Duration `json:"at"`
	For       time.Duration `json:"for,omitempty"`
	Goroutine string        `json:"goroutine,omitempty"`
	Title     string        `json:"title"`
	Detail    string        `json:"detail,omitempty"`
}

// Digest identifies a scenario by its file, so that a trace of an edited repro is not
// taken for a trace of this one.
func Digest(s scenario.Scenario) string {
	// Reading a file sorts the keys of its patches. A failure gives a digest of nothing.
	data, _ := scenariofile.Marshal(s)
	s, _ = scenariofile.Parse("", data)
	data, _ = json.Marshal(s)
	return fmt.Sprintf("%.12x", sha256.Sum256(data))
}

// Record runs a scenario and traces it. A quiet run leaves out the log and the points:
// taking those down orders goroutines, which can hide a race.
func Record(runner run.Runner, s scenario.Scenario, quiet bool) (Trace, run.Result, error) {
	if _, ok := runner.Target.(run.Player); ok {
		return recordProgram(runner, s)
	}
	tap := &tap{Target: runner.Target}
	if !quiet {
		runner.Target = tap
	}
	result, err := runner.Run(s)
	if err != nil {
		return Trace{}, result, err
	}
	atRest := func(f judge.Finding) bool {
		return slices.ContainsFunc(runner.Rules, func(rule judge.Rule) bool { return rule.AtRest && rule.Name == f.Rule })
	}
	// The runner repeats a run to confirm a finding at rest, and keeps that history.
	trace := build(s, result, tap.take(slices.ContainsFunc(result.Findings, atRest)))
	if quiet {
		trace.Gaps = append(trace.Gaps, "The scheduler's log is left out, since the finding did not show while it was being taken.")
	}
	return trace, result, nil
}

// Scrub takes private words out of all that the scheduler may have printed or written.
func (t *Trace) Scrub(scrub func(string) string) {
	t.State = scrub(t.State)
	if scrub(t.SchedulerName) != t.SchedulerName {
		t.SchedulerName = ""
	}
	for i, e := range t.Events {
		t.Events[i].Title, t.Events[i].Detail = scrub(e.Title), scrub(e.Detail)
	}
	for i, c := range t.Changes {
		if c.By == history.ByScheduler {
			// A script only waits for such a change.
			t.Changes[i].Created, t.Changes[i].Patch = nil, nil
		} else if c.Created != nil {
			if pod, ok := c.Created.Object.(*v1.Pod); ok && scrub(pod.Spec.SchedulerName) != pod.Spec.SchedulerName {
				pod = pod.DeepCopy()
				pod.Spec.SchedulerName = ""
				t.Changes[i].Created = &scenario.Manifest{Object: pod}
			}
		}
	}
}

// OfDeath is the trace of a run whose process died: the steps and the last words.
func OfDeath(s scenario.Scenario, result run.Result) Trace { return build(s, result, nil) }

func build(s scenario.Scenario, result run.Result, heard []Event) Trace {
	h := result.History
	t := Trace{State: describeState(h)}
	if names := h.Promises.SchedulerNames; len(names) > 0 && !slices.Contains(names, v1.DefaultSchedulerName) {
		t.SchedulerName = names[0]
	}
	for _, finding := range result.Findings {
		if t.Finding == nil && (s.Finding == "" || signature.Parse(s.Finding).Covers(finding.Signature)) {
			t.Finding = &finding
		}
	}
	if t.RecordLost = len(h.Starts) == 0; t.RecordLost {
		t.Gaps = append(t.Gaps, "The process died or got stuck and took its record along, so the steps are shown without their times.")
	}
	t.Events = slices.Concat(stepEvents(s, result), apiEvents(h), schedulerEvents(h), heard)
	slices.SortStableFunc(t.Events, func(a, b Event) int { return int(a.At - b.At) })
	if extra := len(t.Events) - maxEvents; extra > 0 {
		t.Events = slices.Delete(t.Events, maxEvents/2, maxEvents/2+extra)
		t.Gaps = append(t.Gaps, fmt.Sprintf("%d events in the middle are left out.", extra))
	}
	if t.Finding == nil {
		return t
	}
	t.Symptom = locate(h, *t.Finding)
	if t.Symptom.At == 0 && len(t.Events) > 0 {
		t.Symptom.At = t.Events[len(t.Events)-1].At
	}
	after := slices.IndexFunc(t.Events, func(e Event) bool { return e.At > t.Symptom.At })
	if after < 0 {
		after = len(t.Events)
	}
	t.Events = slices.Insert(t.Events, after, Event{
		Kind: Violation, At: t.Symptom.At, Title: t.Finding.Rule + ": " + t.Finding.Message,
		Detail: strings.TrimSpace(t.Finding.Signature + "\n\n" + t.Finding.Detail),
	})
	t.Changes, t.Symptom.Step = changes(h, t.Symptom.Revision), stepAt(h, t.Symptom.Revision)
	return t
}

// maxEvents is some hundred times what a shrunk repro has.
const maxEvents = 20_000
