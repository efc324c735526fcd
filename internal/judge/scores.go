package judge

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
)

// bestNode: a pod goes to the node that it is nominated to, if it fits there. Otherwise every node is
// asked, every one that fits is scored, and the highest total wins. At rest, the scores of each witness
// follow its preferences.
func bestNode(c *Case) {
	for _, attempt := range c.Attempts {
		if c.Promises.BestNode && attempt.Node != "" && len(attempt.Passed) > 0 && !attempt.Reused {
			c.judgeChoice(attempt)
		}
	}
	if c.examined() {
		for _, answer := range c.Examination.Answers {
			c.judgePreferences(answer)
		}
	}
}

func (c *Case) judgeChoice(attempt history.Attempt) {
	passed := func(node string) *history.Verdict {
		if i := slices.IndexFunc(attempt.Passed, func(v history.Verdict) bool { return v.Node == node }); i >= 0 {
			return &attempt.Passed[i]
		}
		return nil
	}
	report := func(kind, text string) {
		c.violated(kind, fmt.Sprintf("pod %s went to node %s, but %s", podName(attempt.Pod), attempt.Node, text), sideBySide([]string{"verdict"}, attempt.Passed))
	}
	best := slices.MaxFunc(attempt.Passed, func(a, b history.Verdict) int { return cmp.Compare(sumOf(a), sumOf(b)) })
	unscored := slices.IndexFunc(attempt.Passed, func(v history.Verdict) bool { return v.Scores == nil })
	switch chosen, nominated := passed(attempt.Node), attempt.Preferred; {
	case chosen == nil:
		report("a node that did not pass", "the filters had not let that through")
	case nominated == attempt.Node:
		c.Holds()
	case passed(nominated) != nil || slices.Contains(attempt.Unasked, nominated):
		report("not the nominated node", "it is nominated to node "+nominated+", which was not refused")
	case len(attempt.Unasked) > 0:
		report("a node was never asked", "no filter was asked about node "+attempt.Unasked[0])
	case unscored >= 0 && len(attempt.Passed) > 1:
		report("a node that fits was not scored", "node "+attempt.Passed[unscored].Node+" fits, and got no score")
	case sumOf(best) > sumOf(*chosen):
		report("not the best score", fmt.Sprintf("that has %d points, and node %s has %d", sumOf(*chosen), best.Node, sumOf(best)))
	default:
		c.Holds()
	}
}

func sumOf(verdict history.Verdict) (sum int64) {
	for _, score := range verdict.Scores {
		sum += score.Points
	}
	return sum
}

// fullMarks is a plugin's highest score, before its weight.
const fullMarks = 100

func (c *Case) judgePreferences(answer history.Answer) {
	fitting := slices.DeleteFunc(slices.Clone(answer.Verdicts), func(v history.Verdict) bool { return v.Scores == nil })
	if len(fitting) < 2 || len(fitting) > sampledAbove {
		return
	}
	v := c.witnessView(answer.Pod)
	for _, p := range preferences {
		weight, promised := c.Promises.Preferences[p.plugin]
		if !promised {
			continue
		}
		liking := make([]liking, len(fitting))
		for i, verdict := range fitting {
			liking[i] = p.of(v, v.index.Nodes[verdict.Node].At(v.To.Revision))
		}
		if slices.ContainsFunc(liking, func(l []float64) bool { return l == nil }) {
			c.Undecided()
		} else if kind, text := p.mistake(fitting, liking, weight); kind != "" {
			c.violated(kind, fmt.Sprintf("for pod %s, %s", podName(answer.Pod), text), sideBySide([]string{"verdict"}, fitting))
		} else {
			c.Holds()
		}
	}
}

func (p preference) mistake(fitting []history.Verdict, liking []liking, weight int64) (kind, text string) {
	margin := p.margin
	if margin == 0 {
		// Scores are whole hundredths of the span, and one more may be lost in rounding.
		all := append(slices.DeleteFunc(slices.Concat(liking...), math.IsNaN), 0)
		margin = (slices.Max(all) - slices.Min(all)) / (fullMarks / 4)
	}
	for i, a := range fitting {
		points := pointsOf(a, p.plugin)
		if points%weight != 0 || points < 0 || points > fullMarks*weight {
			return "the weight of " + p.plugin, fmt.Sprintf("%s gives node %s %d points, which is no score from 0 to %d times its weight of %d", p.plugin, a.Node, points, fullMarks, weight)
		}
		for j, b := range fitting {
			ahead := slices.EqualFunc(liking[i], liking[j], func(x, y float64) bool { return x > y+margin })
			if other := pointsOf(b, p.plugin); ahead && (points < other || points == other && !p.loose) {
				return p.plugin + " ignores a preference", fmt.Sprintf("node %s has %s than node %s, but %s gives them %d and %d points", a.Node, p.better, b.Node, p.plugin, points, other)
			} else if slices.Equal(liking[i], liking[j]) && points != other && !p.loose {
				return p.plugin + " invents a preference", fmt.Sprintf("neither of nodes %s and %s has %s, but %s gives them %d and %d points", a.Node, b.Node, p.better, p.plugin, points, other)
			}
		}
	}
	return "", ""
}

// witnessView returns the view of the examined scheduler, for a pod that need not exist.
func (c *Case) witnessView(witness *v1.Pod) *View {
	pod := &PodLife{First: witness}
	if real := c.index.podsByUID[witness.UID]; real != nil {
		pod = real
	}
	return c.ViewAt(pod, c.Examination.Rest.Revision, c.Examination.Rest.State)
}
