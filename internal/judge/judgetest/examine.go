package judgetest

import (
	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// Examine brings the script to rest, and returns its examination for a test to fill.
func (s *Script) Examine() *history.Examination {
	s.FinalSettle()
	s.EndRetry()
	s.Examination = &history.Examination{Rest: s.Retry}
	return s.Examination
}

// Answer brings the script to rest with one witness.
func (s *Script) Answer(witness *v1.Pod, verdicts ...history.Verdict) {
	s.Examine().Answers = []history.Answer{{Pod: witness, Verdicts: verdicts}}
}

func Fits(node string) history.Verdict { return history.Verdict{Node: node} }

func Refuses(node, plugin string) history.Verdict { return history.Verdict{Node: node, Plugin: plugin} }

func Scored(node, plugin string, points int64) history.Verdict {
	return history.Verdict{Node: node, Scores: []history.Score{{Plugin: plugin, Points: points}}, Total: points}
}
