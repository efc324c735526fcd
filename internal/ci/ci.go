// Package ci tells continuous-integration systems the outcome of a run.
package ci

import (
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/report"
)

// Publish writes junit.xml in the run's folder, a copy where Prow looks, and the summary of
// a GitHub Actions step.
func Publish(s report.Summary, dir string) error {
	text := func(f report.Finding) string {
		if data, err := os.ReadFile(filepath.Join(dir, filepath.Dir(f.Repro), "report.txt")); err == nil {
			return string(data)
		}
		return f.Message
	}
	data, err := junit(s, text)
	if err != nil {
		return err
	}
	err = report.WriteFile(filepath.Join(dir, "junit.xml"), data)
	if artifacts := os.Getenv("ARTIFACTS"); artifacts != "" {
		name := "junit_schedshake.xml"
		if s.Shard.Of > 0 {
			name = fmt.Sprintf("junit_schedshake_%d.xml", s.Shard.Index)
		}
		err = errors.Join(err, report.WriteFile(filepath.Join(artifacts, name), data))
	}
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		err = errors.Join(err, appendTo(path, stepSummary(s, text)))
	}
	return err
}

// appendTo adds to a file that the runner has made, and that other commands add to too.
func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

type suite struct {
	XMLName  xml.Name   `xml:"testsuite"`
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Skipped  int        `xml:"skipped,attr"`
	Time     string     `xml:"time,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Class   string   `xml:"classname,attr"`
	Name    string   `xml:"name,attr"`
	Failure *outcome `xml:"failure"`
	Error   *outcome `xml:"error"`
	Skipped *outcome `xml:"skipped"`
}

type outcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// junit has a case for each rule, so that a dashboard's rows stay the same from night to
// night, one for each known finding, and one for the run itself.
func junit(s report.Summary, text func(report.Finding) string) ([]byte, error) {
	all := suite{Name: "schedshake " + s.Scheduler(), Time: fmt.Sprintf("%.3f", s.ElapsedSeconds)}
	whole := testCase{Class: "schedshake", Name: "the run is complete and proves something"}
	if fault := strings.TrimSpace(s.ProvedNothing + "\n" + strings.Join(s.Incomplete, "\n")); fault != "" {
		whole.Error, all.Errors = &outcome{Message: fault}, 1
	}
	all.Cases = append(all.Cases, whole)
	rules := slices.Concat(slices.Collect(maps.Keys(s.Verdicts)), s.NotChecked)
	for _, f := range s.All() {
		if rules = append(rules, f.Rule); f.Known {
			all.Cases = append(all.Cases, testCase{Class: "schedshake.known", Name: f.Signature, Skipped: &outcome{Message: strings.TrimSpace("known " + f.Link)}})
			all.Skipped++
		}
	}
	slices.Sort(rules)
	for _, rule := range slices.Compact(rules) {
		c := testCase{Class: "schedshake.rules", Name: rule}
		for _, f := range s.New() {
			if f.Rule != rule {
				continue
			}
			if c.Failure == nil {
				c.Failure = &outcome{Message: f.Message}
				all.Failures++
			}
			c.Failure.Text += text(f) + "\n"
		}
		if c.Failure == nil && slices.Contains(s.NotChecked, rule) {
			c.Skipped = &outcome{Message: "not checked"}
			all.Skipped++
		}
		all.Cases = append(all.Cases, c)
	}
	all.Tests = len(all.Cases)
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   suite
	}{Suite: all}, "", "  ")
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}

// These keep a step's summary within GitHub's limit of 1 MiB.
const (
	maxShown     = 50
	maxShownSize = 8 << 10
)

func stepSummary(s report.Summary, text func(report.Finding) string) string {
	fresh, verdict := s.New(), "no new findings"
	switch {
	case len(fresh) > 0:
		verdict = fmt.Sprintf("new findings: %d", len(fresh))
	case len(s.Incomplete) > 0:
		verdict = "incomplete"
	case s.ProvedNothing != "":
		verdict = "proved nothing, since " + report.Code(s.ProvedNothing)
	}
	page := fmt.Sprintf("## schedshake: %s\n\n%s\n\n", verdict, report.CodeBlock("text", s.Text(), maxShownSize))
	for _, f := range fresh[:min(len(fresh), maxShown)] {
		page += fmt.Sprintf("### %s\n\nHits: %d. Repro: %s.\n\n%s\n\n", report.Code(f.Signature), f.Hits, report.Code(f.Repro), report.CodeBlock("text", text(f), maxShownSize))
	}
	return page
}
