package evidence

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/run"
)

// maxListed bounds the lists in one event: a starting state can be a whole cluster.
const maxListed = 100

func list(lines []string) string {
	if len(lines) > maxListed {
		lines = append(lines[:maxListed:maxListed], fmt.Sprintf("and %d more", len(lines)-maxListed))
	}
	return strings.Join(lines, "\n")
}

func stepEvents(s scenario.Scenario, result run.Result) (events []Event) {
	h := result.History
	if len(s.Start) > 0 {
		var objects []string
		for _, m := range s.Start {
			objects = append(objects, m.String())
		}
		events = append(events, Event{Kind: Step, Title: fmt.Sprintf("start with %d objects", len(s.Start)), Detail: list(objects)})
	}
	for i, step := range s.Steps {
		event := Event{Kind: Step, Title: fmt.Sprintf("%d. %s", len(s.Start)+i+1, step)}
		if i < len(h.Steps) {
			event.At = h.Steps[i].At
		} else if len(h.Starts) > 0 {
			break
		}
		if m := cmp.Or(step.Create, step.Recreate); m != nil {
			text, _ := scenariofile.MarshalManifest(*m) // It came as JSON.
			event.Detail = string(text)
		}
		switch outage := cmp.Or(step.Lag, step.Break); {
		case outage != nil:
			event.Kind, event.For = Fault, outage.For.Duration
		case step.Fail != nil || step.Restart != nil:
			event.Kind = Fault
		}
		if reason := result.Idle[i]; reason != "" {
			event.Title += " (did nothing: " + reason + ")"
		}
		events = append(events, event)
	}
	for _, p := range h.Pauses {
		events = append(events, Event{Kind: Pause, At: p.At, For: p.For, Title: strings.TrimSpace(fmt.Sprintf("sleep %v at %s %s", p.For, p.Point, p.Key))})
	}
	for _, relist := range h.Relists {
		events = append(events, Event{Kind: Fault, At: relist.At, Title: "the scheduler lists " + relist.Resource + " anew"})
	}
	if final := lastSettle(h); final != nil && final.Final {
		title := "the last settle ends"
		if h.Retry != nil {
			title = "at rest; now every waiting pod is retried"
		}
		events = append(events, Event{Kind: Step, At: final.At, Title: title, Detail: describeState(h)})
		for _, trial := range h.Trials {
			events = append(events, Event{Kind: Step, At: final.At, Title: fmt.Sprintf("try %s (%s): the running scheduler binds it to %s, and a fresh one to %s",
				trial.Role, trial.Pod.Name, cmp.Or(trial.Running, "no node"), cmp.Or(trial.Fresh, "no node"))})
		}
	}
	return events
}

func lastSettle(h *history.History) *history.Settle {
	if len(h.Settles) == 0 {
		return nil
	}
	return &h.Settles[len(h.Settles)-1]
}

func apiEvents(h *history.History) (events []Event) {
	for _, call := range h.Calls {
		event := Event{Kind: Call, At: call.At, Title: strings.TrimSpace(call.Verb + " " + call.Resource + " " + strings.TrimPrefix(call.Namespace+"/"+call.Name, "/"))}
		for _, write := range h.Writes[call.Revision : call.Revision+call.Writes] {
			event.Detail += describeWrite(write)
			if node := boundTo(write); node != "" {
				event.Title += " to " + node
			}
		}
		if call.Failed {
			event.Title += " (failed)"
		}
		events = append(events, event)
	}
	for _, write := range h.Writes {
		if write.By == history.ByController {
			events = append(events, Event{Kind: Cluster, At: write.At, Title: controllerWork(write), Detail: describeWrite(write)})
		}
	}
	return events
}

// controllerWork says what the simulated kubelet or a controller did.
func controllerWork(write history.Write) string {
	switch next := write.New.(type) {
	case *v1.Node:
		return "node " + next.Name + " is ready"
	case *v1.Pod:
		if old, ok := write.Old.(*v1.Pod); ok && old.Status.Phase != next.Status.Phase {
			return fmt.Sprintf("%s is %s", scenario.Manifest{Object: next}.Ref(), next.Status.Phase)
		}
	}
	return headline(write)
}

func headline(write history.Write) string {
	ref := scenario.Manifest{Object: cmp.Or(write.New, write.Old)}.Ref().String()
	switch {
	case write.Old == nil:
		return ref + " is created"
	case write.New == nil:
		return ref + " is gone"
	case startsDeletion(write):
		return ref + " is terminating"
	}
	return ref + " changes"
}

func describeWrite(write history.Write) string {
	if write.Old == nil || write.New == nil || startsDeletion(write) {
		return headline(write) + "\n"
	}
	return fmt.Sprintf("%s: %s\n", headline(write), difference(write))
}

func schedulerEvents(h *history.History) (events []Event) {
	for _, attempt := range h.Attempts {
		var verdicts []string
		for _, rejection := range attempt.Rejections {
			verdict := "unschedulable"
			if rejection.Unresolvable {
				verdict = "unresolvable"
			}
			verdicts = append(verdicts, fmt.Sprintf("%s: %s says %s", cmp.Or(rejection.Node, "all nodes"), cmp.Or(rejection.Plugin, "a plugin"), verdict))
		}
		outcome := "no node"
		if attempt.Node != "" {
			outcome, verdicts = "chose "+attempt.Node, append([]string{attempt.Node + ": every filter passes"}, verdicts...)
		} else if attempt.Nominated != "" {
			outcome = "nominated " + attempt.Nominated
		}
		events = append(events, Event{
			Kind: Attempt, At: attempt.Start, For: attempt.End - attempt.Start,
			Title: fmt.Sprintf("try pod %s/%s: %s", attempt.Pod.Namespace, attempt.Pod.Name, outcome), Detail: list(verdicts),
		})
	}
	for _, clearing := range h.Clearings {
		subject := "the group"
		if clearing.Pod.Spec.NodeName != "" {
			subject = "the resize"
		}
		if clearing.Node != "" {
			title := fmt.Sprintf("make room on %s for %s of pod %s/%s", clearing.Node, subject, clearing.Pod.Namespace, clearing.Pod.Name)
			events = append(events, Event{Kind: Attempt, At: clearing.At, Title: title})
		}
	}
	return events
}

// Clock prints a virtual time, to the microsecond.
func Clock(at time.Duration) string { return fmt.Sprintf("%.6fs", at.Seconds()) }
