// Package report writes findings and summaries for people and for programs.
package report

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/finding"
)

const (
	// A starting state that has not been shrunk can be a whole cluster.
	maxListed = 80
	// maxDetailLines holds a race report or a panic's stack.
	maxDetailLines = 70
)

// Text describes a repro like a bug report. The last line is the command that
// replays it, if there is one.
func Text(repro finding.Repro, replay string) string {
	lines := []string{fmt.Sprintf("FAIL %s: %s", repro.Rule, repro.Message)}
	for _, source := range repro.Scenario.From {
		lines = append(lines, "     start from "+source)
	}
	lines = append(lines, Steps(repro.Scenario)...)
	if detail := strings.Split(strings.TrimSpace(repro.Detail), "\n"); repro.Detail != "" {
		for _, line := range detail[:min(len(detail), maxDetailLines)] {
			lines = append(lines, strings.TrimRight("     | "+line, " "))
		}
	}
	var facts []string
	if repro.ShrunkFrom > 0 {
		facts = append(facts, fmt.Sprintf("shrunk from %d steps", repro.ShrunkFrom))
	}
	if repro.Attempts > 0 {
		facts = append(facts, fmt.Sprintf("reproduces %d of %d", repro.Reproduced, repro.Attempts))
	}
	if without := repro.WithoutPlugins; without != nil && *without {
		facts = append(facts, "also fails without your plugin")
	} else if without != nil {
		facts = append(facts, "passes without your plugin")
	}
	lines = append(lines, "signature: "+repro.Identity().String())
	if len(facts) > 0 {
		lines = append(lines, strings.Join(facts, "; "))
	}
	if e := repro.Excuse; e != nil {
		lines = append(lines, strings.Join(strings.Fields("known: "+strings.TrimPrefix(e.Name+": ", ": ")+e.Reason+" "+e.Link), " "))
	}
	if replay != "" {
		lines = append(lines, "replay: "+replay)
	}
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

// Steps numbers a scenario's starting objects and steps, one a line.
func Steps(s scenario.Scenario) (lines []string) {
	for i, m := range s.Start[:min(len(s.Start), maxListed)] {
		lines = append(lines, Printable(fmt.Sprintf("%3d  start with %s", i+1, m)))
	}
	for i, step := range s.Steps[:min(len(s.Steps), maxListed)] {
		lines = append(lines, Printable(fmt.Sprintf("%3d  %s", len(s.Start)+i+1, step)))
	}
	if left := s.Size() - len(lines); left > 0 {
		lines = append(lines, fmt.Sprintf("     and %d more", left))
	}
	return lines
}

// PrintableLines is Printable for text of many lines.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.TrimSuffix(line, "\r"))
	}
	return strings.Join(lines, "\n")
}

// Printable keeps a line of users' text from steering the terminal.
func Printable(line string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, line)
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellLine joins words so that a POSIX shell splits them the same way again.
func ShellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
