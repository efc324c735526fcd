package ci

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/output/report"
)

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
	if fault := s.Shortfall(); fault != "" {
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
