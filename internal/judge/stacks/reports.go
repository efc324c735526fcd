package stacks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Crash is the gist of what a dying process printed.
type Crash struct {
	// Cause is the runtime's own line, such as "panic: no room".
	Cause string
	// Kind is the cause without anything that varies, such as "panic".
	Kind string
	// Function is where it happened, if a stack says so.
	Function string
	// Ours names the function of the harness that panicked by a mistake of its own, if one did.
	Ours string
}

var causeLine = regexp.MustCompile(`(?m)^(panic: |fatal error: |exit ).*$`)

// ParseCrash reads the output of a crash. Other output may come before it.
func ParseCrash(text string) Crash {
	place := causeLine.FindStringIndex(text)
	if place == nil {
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		return Crash{Cause: first, Kind: "exit"}
	}
	crash := Crash{Cause: strings.TrimSuffix(text[place[0]:place[1]], " [recovered, repanicked]")}
	switch {
	case strings.HasPrefix(crash.Cause, "panic: "):
		crash.Kind = "panic"
	case strings.HasPrefix(crash.Cause, "exit "):
		crash.Kind = "exit"
	case strings.Contains(crash.Cause, "concurrent map"):
		crash.Kind = "concurrent map access"
	default:
		crash.Kind = cmp.Or(strings.TrimPrefix(crash.Cause, "fatal error: "), "fatal error")
	}
	goroutines := Parse(text[place[1]:])
	if len(goroutines) == 0 {
		if crash.Kind == "exit" {
			crash.explainExit(text[place[1]:])
		}
		return crash
	}
	functions := goroutines[0].Functions
	// Frames above the first panic belong to those who handled it.
	for i, name := range slices.Backward(functions) {
		if name == "panic" || name == "runtime.gopanic" {
			functions = functions[i+1:]
			break
		}
	}
	crash.Function = culprit(functions)
	if crash.Kind == "panic" {
		crash.Ours = ownMistake(functions)
	}
	if crash.Kind == "stack overflow" {
		crash.Function = recursing(functions)
	}
	return crash
}

// recursing names an endless recursion by the first of its functions in the
// alphabet, since the stack may run out in any of them.
func recursing(functions []string) string {
	counts := map[string]int{}
	for _, name := range functions {
		counts[name]++
	}
	repeated := slices.DeleteFunc(slices.Clone(functions), func(name string) bool { return counts[name] < 3 })
	slices.Sort(repeated)
	return culprit(repeated)
}

// SplitRaces returns each report in the race detector's output.
func SplitRaces(text string) []string {
	var reports []string
	for part := range strings.SplitSeq(text, "==================") {
		if strings.Contains(part, "WARNING: DATA RACE") {
			reports = append(reports, strings.TrimSpace(part))
		}
	}
	return reports
}

var access = regexp.MustCompile(`(?i)^(previous )?(atomic )?(read|write) at `)

// RacingFunctions returns the functions of a report's two accesses, sorted.
func RacingFunctions(report string) []string {
	var names []string
	for block := range strings.SplitSeq(strings.TrimPrefix(report, "WARNING: DATA RACE\n"), "\n\n") {
		lines := strings.Split(block, "\n")
		if !access.MatchString(lines[0]) {
			continue
		}
		var functions []string
		for _, line := range lines[1:] {
			if name, ok := function(strings.TrimSpace(line)); ok && !strings.HasPrefix(line, "      ") {
				functions = append(functions, name)
			}
		}
		if name := (Goroutine{Functions: functions}).Culprit(); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
