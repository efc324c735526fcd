package report_test

import (
	"strings"
	"testing"

	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
)

func TestConfidenceCountsOnlyWhatReachedTheUsersCode(t *testing.T) {
	s := report.Summary{Independent: 100}
	for i := range 120 {
		one := run.Stats{Plugins: map[string]map[string]int{"Mine": {"PreFilter Skip": 1, "QueueSort Success": 1}}, Verdicts: map[string]judge.Tally{"own": {Undecided: 1}}}
		if i%4 == 0 {
			one.Plugins["Mine"]["Filter Success"] = 1
		}
		if i%10 == 0 {
			one.Verdicts["own"] = judge.Tally{Holds: 2}
		}
		one.NoteReach([]string{"Mine"}, []string{"own"}, i < 100)
		s.Add(one)
	}
	text := s.Text()
	if s.Reached["the plugin Mine"] != 25 || !strings.Contains(text, "PASS: 10 independent scenarios that reached the rule own") ||
		!strings.Contains(text, "rule own: 24 held, 0 violated, 108 undecided") {
		t.Errorf("with %v:\n%s", s.Reached, text)
	}
	if s.Unchecked() != "" {
		t.Error(s.Unchecked())
	}
	if s.NotChecked = []string{"own"}; s.Unchecked() != "your rule own reached no verdict" {
		t.Errorf("a rule with no verdict gives %q", s.Unchecked())
	}
}
