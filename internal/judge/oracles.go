package judge

import (
	"fmt"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/harness/history"
)

// The rules that compare two answers. They need no model, so they judge any plugin.
const (
	FreshRule       = "fresh-scheduler-agrees"
	WhatIfRule      = "what-if-is-true"
	ShortcutRule    = "shortcuts-change-nothing"
	IrrelevanceRule = "no-irrelevant-influence"
)

// Difference is the first way in which two answers disagree.
type Difference struct {
	Node    string
	Plugins []string
	// Scores says that only those differ. Otherwise SecondFits says which answer lets the pod onto the node.
	Scores, SecondFits bool
}

// nodeList stands in place of a plugin where an answer lacks a node.
const nodeList = "the list of nodes"

// Disagreement returns nil if two answers differ only by what the ignored plugins say, or in which plugin
// refuses first. Scores are compared by how they set the nodes apart, if both answers have some.
func Disagreement(first, second []history.Verdict, ignored []string) *Difference {
	if !slices.EqualFunc(first, second, func(a, b history.Verdict) bool { return a.Node == b.Node }) {
		if slices.Contains(ignored, nodeList) {
			return nil
		}
		return &Difference{Plugins: []string{nodeList}}
	}
	var fitting []int
	comparable := true
	for i, a := range first {
		switch b := second[i]; {
		case a.Plugin == "" && b.Plugin == "":
			fitting, comparable = append(fitting, i), comparable && a.Scores != nil && b.Scores != nil
		case a.Plugin != "" && b.Plugin != "":
		case slices.Contains(ignored, a.Plugin+b.Plugin):
			comparable = false
		default:
			return &Difference{Node: a.Node, Plugins: []string{a.Plugin + b.Plugin}, SecondFits: b.Plugin == ""}
		}
	}
	for _, i := range fitting {
		for _, score := range slices.Concat(first[i].Scores, second[i].Scores) {
			lead := func(answer []history.Verdict) int64 {
				return pointsOf(answer[i], score.Plugin) - pointsOf(answer[fitting[0]], score.Plugin)
			}
			if comparable && lead(first) != lead(second) && !slices.Contains(ignored, score.Plugin) {
				return &Difference{Node: first[i].Node, Plugins: []string{score.Plugin}, Scores: true}
			}
		}
	}
	return nil
}

func pointsOf(verdict history.Verdict, plugin string) int64 {
	if i := slices.IndexFunc(verdict.Scores, func(s history.Score) bool { return s.Plugin == plugin }); i >= 0 {
		return verdict.Scores[i].Points
	}
	return 0
}

// oracle returns the rule that the two answers of each of these comparisons agree. A plugin that is random
// leaves them undecided, and one that keeps history on purpose is not compared with a fresh one.
func oracle(oracles ...history.Oracle) func(*Case) {
	return func(c *Case) {
		if !c.examined() {
			return
		}
		for _, comparison := range c.Examination.Comparisons {
			if !slices.Contains(oracles, comparison.Oracle) || c.explainedByStaleness(comparison) {
				continue
			}
			switch found := Disagreement(comparison.First, comparison.Second, slices.Concat(comparison.Unsteady, c.Promises.Historic)); {
			case found != nil:
				c.reportDisagreement(comparison, found)
			case Disagreement(comparison.First, comparison.Second, c.Promises.Historic) != nil:
				c.Undecided()
			default:
				c.Holds()
			}
		}
	}
}

// examined reports whether there are answers to judge. Those from a wrong cache are wrong too, which
// cache-matches-api has said already.
func (c *Case) examined() bool {
	if c.Examination != nil && c.cacheIsRight == nil {
		scratch := Case{History: c.History, index: c.index}
		scratch.compareNodes(c.Examination.Rest)
		scratch.comparePods(c.Examination.Rest)
		c.cacheIsRight = ptr.To(scratch.tally.Violated == 0)
	}
	return c.Examination != nil && *c.cacheIsRight
}

// explainedByStaleness reports whether the running scheduler's verdict on the pod differs from a fresh one's
// with nothing else changed. That is one mistake, and one rule's to report.
func (c *Case) explainedByStaleness(comparison history.Comparison) bool {
	return comparison.Oracle != history.Fresh && comparison.Oracle != history.Unabridged && slices.ContainsFunc(c.Examination.Comparisons, func(other history.Comparison) bool {
		found := Disagreement(other.First, other.Second, other.Unsteady)
		return other.Oracle == history.Fresh && found != nil && !found.Scores
	})
}

// shortcutsChangeNothing: a filter that was skipped would have passed, and a node that was taken from an
// earlier attempt's result is not plainly worse than another.
func shortcutsChangeNothing(c *Case) {
	oracle(history.Unabridged)(c)
	var since time.Duration
	for _, attempt := range c.Attempts {
		if !attempt.Reused {
			since = attempt.Start
			continue
		}
		chosen := slices.IndexFunc(attempt.Passed, func(v history.Verdict) bool { return v.Node == attempt.Node })
		// The result is documented to go stale as the cluster changes.
		if chosen < 0 || c.disturbed(c.lastRest(since), attempt.End) || slices.ContainsFunc(c.writesBetween(since-deliveryTime, attempt.End), changesTheCluster) {
			c.Undecided()
		} else if better := slices.IndexFunc(attempt.Passed, func(v history.Verdict) bool { return outscores(v, attempt.Passed[chosen]) }); better >= 0 {
			c.violated("a reused result", fmt.Sprintf("pod %s went to node %s by an earlier pod's result, but no plugin prefers that to node %s",
				podName(attempt.Pod), attempt.Node, attempt.Passed[better].Node), sideBySide([]string{"with no result reused"}, attempt.Passed))
		} else {
			c.Holds()
		}
	}
}

// changesTheCluster leaves out the way of a pod from its creation to running.
func changesTheCluster(write history.Write) bool {
	next, _ := write.New.(*v1.Pod)
	return next == nil || next.DeletionTimestamp != nil || write.By == history.ByStep && (write.Old != nil || next.Spec.NodeName != "")
}

func outscores(a, b history.Verdict) bool {
	return a.Total > b.Total && !slices.ContainsFunc(b.Scores, func(s history.Score) bool { return s.Points > pointsOf(a, s.Plugin) })
}
