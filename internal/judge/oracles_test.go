package judge_test

import (
	"regexp"
	"testing"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	. "github.com/schedshake/schedshake/internal/judge/judgetest"
)

func compared(oracle history.Oracle, first, second []history.Verdict, edits ...func(*Script)) func(*Script) {
	return func(s *Script) {
		s.Create(Node("n0", "1"), Node("n1", "1"), Pod("q", "1", On("n0")))
		c := history.Comparison{Oracle: oracle, Pod: Pod("p", "1"), First: first, Second: second}
		if oracle == history.CountedIn || oracle == history.CountedOut {
			c.Other = s.Pod("q")
		}
		s.Examine().Comparisons = []history.Comparison{c}
		for _, edit := range edits {
			edit(s)
		}
	}
}

var (
	fitting = []history.Verdict{Fits("n0")}
	refused = []history.Verdict{Refuses("n0", "Mine")}
)

func TestFreshSchedulerAgrees(t *testing.T) {
	scores := func(a, b int64) []history.Verdict {
		return []history.Verdict{Scored("n0", "Mine", a), Scored("n1", "Mine", b)}
	}
	Try(t, "fresh-scheduler-agrees", []Trial{
		{"a leaked reservation", "only the running scheduler's Mine refuses", compared(history.Fresh, refused, fitting)},
		{"a lost one", "only a fresh scheduler's Mine refuses", compared(history.Fresh, fitting, refused)},
		{"another plugin refuses first", "", compared(history.Fresh, refused, []history.Verdict{Refuses("n0", "Fit")})},
		{"a stale score", "the scores of Mine differ", compared(history.Fresh, scores(0, 10), scores(10, 10))},
		{"scores that rank alike", "", compared(history.Fresh, scores(0, 10), scores(5, 15))},
		{"a random plugin", Undecided, compared(history.Fresh, refused, fitting, func(s *Script) { s.Examination.Comparisons[0].Unsteady = []string{"Mine"} })},
		{"history on purpose", "", compared(history.Fresh, refused, fitting, func(s *Script) { s.Promises.Historic = []string{"Mine"} })},
	})
}

func TestADisagreementShowsBothAnswers(t *testing.T) {
	s := NewScript()
	compared(history.Fresh, []history.Verdict{{Node: "n0", Plugin: "Mine", Reason: "no seat"}}, fitting)(s)
	findings, _ := s.Judge("fresh-scheduler-agrees")
	table := regexp.MustCompile(`^node +the running scheduler +a fresh scheduler\nn0 +Mine: no seat +fits\n`)
	if len(findings) != 1 || !table.MatchString(findings[0].Detail) {
		t.Errorf("got %+v", findings)
	}
}

func TestWhatIfIsTrue(t *testing.T) {
	Try(t, "what-if-is-true", []Trial{
		{"a victim still counts", "Mine refuses only with a victim counted out", compared(history.CountedOut, refused, fitting)},
		{"a nominee does not", "Mine allows only with a nominee counted in", compared(history.CountedIn, refused, fitting)},
		{"nor is it asked", "Mine is skipped, though a nominee would make it refuse", compared(history.CountedIn, refused, []history.Verdict{{Node: "n0", Skipped: []string{"Mine"}}})},
		{"both refuse", "", compared(history.CountedOut, refused, refused)},
	})
}

func TestNoIrrelevantInfluence(t *testing.T) {
	Try(t, "no-irrelevant-influence", []Trial{
		{"a name decides", "Mine changes its verdict", compared(history.Disguised, fitting, refused)},
		{"it does not", "", compared(history.Disguised, refused, refused)},
	})
}

func TestShortcutsChangeNothing(t *testing.T) {
	reuses := func(node string, between ...scenario.Object) func(*Script) {
		return func(s *Script) {
			s.Create(Node("n0", "9"), Node("n1", "9"), Pod("p", "1"), Pod("q", "1"))
			s.Bind("q", "n0")
			s.Create(between...)
			s.Attempt("p", history.Attempt{Node: node, Reused: true, Passed: []history.Verdict{Scored("n0", "Fit", 10), Scored("n1", "Fit", 90)}})
		}
	}
	Try(t, "shortcuts-change-nothing", []Trial{
		{"a wrong skip", "Mine refuses if it is not skipped", compared(history.Unabridged, fitting, refused)},
		{"a right one", "", compared(history.Unabridged, fitting, fitting)},
		{"a stale batch", "a reused result", reuses("n0")},
		{"a good one", "", reuses("n1")},
		{"the cluster has changed", Undecided, reuses("n0", Node("n2", "9"))},
	})
}
