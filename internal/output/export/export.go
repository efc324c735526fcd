// Package export turns a repro and its trace into what a maintainer can use without
// knowing schedshake: a Go test, a kubectl script, a page, an issue, and plain files.
package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/output/report"
)

// TraceFile holds the trace beside a repro.
const TraceFile = "trace.json"

// ownConfig stands in for a configuration, which may hold keys.
const ownConfig = "The scheduler ran with a configuration file, which is left out here. The bug may need its profiles."

// Files returns the evidence that goes beside a repro, by file name.
func Files(s scenario.Scenario, trace evidence.Trace) (map[string][]byte, error) {
	data, err := json.Marshal(trace)
	if err != nil {
		return nil, err
	}
	page, err := HTML(s, trace)
	files := map[string][]byte{
		TraceFile:       data,
		"timeline.html": page,
		"timeline.txt":  listing(trace, evidence.Step, evidence.Fault, evidence.Pause, evidence.Cluster, evidence.Call, evidence.Violation),
		"scheduler.log": listing(trace, evidence.Log, evidence.Point),
		"verdicts.txt":  listing(trace, evidence.Attempt),
		"state.txt":     []byte(report.PrintableLines(trace.State)),
	}
	return files, err
}

func listing(trace evidence.Trace, kinds ...evidence.Kind) []byte {
	var out strings.Builder
	for _, gap := range trace.Gaps {
		fmt.Fprintln(&out, "#", gap)
	}
	for _, event := range trace.Events {
		if !slices.Contains(kinds, event.Kind) {
			continue
		}
		if event.Goroutine != "" {
			event.Title = "[" + event.Goroutine + "] " + event.Title
		}
		fmt.Fprintf(&out, "%12s  %-9s %s\n", evidence.Clock(event.At), event.Kind, report.Printable(event.Title))
		if event.Kind != evidence.Step && event.Kind != evidence.Violation {
			for line := range strings.Lines(event.Detail) {
				fmt.Fprintf(&out, "%26s%s\n", "", report.Printable(strings.TrimSuffix(line, "\n")))
			}
		}
	}
	return []byte(out.String())
}

// comment makes a line of users' text a comment, which no line break in it can leave.
func comment(mark, format string, args ...any) string {
	return strings.TrimSpace(mark+" "+report.Printable(fmt.Sprintf(format, args...))) + "\n"
}

func scheduler(trace evidence.Trace) string {
	return strings.TrimSpace(trace.Target + " " + trace.TargetVersion)
}

func clock(trace evidence.Trace) string {
	if trace.Binary {
		return "real"
	}
	return "virtual"
}

func gates(s scenario.Scenario) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(s.FeatureGates)) {
		parts = append(parts, fmt.Sprint(name, "=", s.FeatureGates[name]))
	}
	return strings.Join(parts, ",")
}

// unplayable describes each step that takes more than kubectl.
func unplayable(s scenario.Scenario) (steps []string) {
	for i, step := range s.Steps {
		if isUnplayable(step) {
			steps = append(steps, fmt.Sprintf("step %d: %s", len(s.Start)+i+1, step))
		}
	}
	return steps
}

// probeAnnotation is read by a plugin that only targets/kube has.
const probeAnnotation = "schedshake.io/probe"

func isUnplayable(step scenario.Step) bool {
	if m := cmp.Or(step.Create, step.Recreate); m != nil && m.GetAnnotations()[probeAnnotation] != "" {
		return true
	}
	return step.Pause != nil || step.Fail != nil || step.Lag != nil || step.Break != nil || step.Restart != nil
}
