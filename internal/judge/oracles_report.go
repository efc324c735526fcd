package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/schedshake/schedshake/harness/history"
)

// sides has, for each oracle, the headings of its two answers, and the kinds of finding for a refusal
// that only the first gives and for one that only the second does.
var sides = map[history.Oracle]struct{ first, second, firstRefuses, secondRefuses string }{
	history.Fresh:      {"the running scheduler", "a fresh scheduler", "only the running scheduler's %s refuses", "only a fresh scheduler's %s refuses"},
	history.CountedOut: {"with pod %s counted out", "with pod %s gone", "%s refuses only with a victim counted out", "%s allows only with a victim counted out"},
	history.CountedIn:  {"with pod %s there", "with pod %s counted in", "%s allows only with a nominee counted in", "%s refuses only with a nominee counted in"},
	history.Disguised:  {"as the cluster is", "renamed, reordered and with an unrelated node and pod", "%s changes its verdict", "%s changes its verdict"},
	history.Unabridged: {"as it runs", "with no filter skipped", "%s refuses only by a shortcut", "%s refuses if it is not skipped"},
}

func (c *Case) reportDisagreement(comparison history.Comparison, found *Difference) {
	side, plugin := sides[comparison.Oracle], found.Plugins[0]
	if comparison.Other != nil {
		side.first, side.second = fmt.Sprintf(side.first, podName(comparison.Other)), fmt.Sprintf(side.second, podName(comparison.Other))
	}
	kind, subject := fmt.Sprintf(side.secondRefuses, plugin), "the verdict of "+plugin+" on node "+found.Node
	switch {
	case plugin == nodeList:
		kind, subject = nodeList+" differs", nodeList
	case found.Scores:
		kind, subject = "the scores of "+plugin+" differ", "the score of "+plugin+" for node "+found.Node
	case found.SecondFits && slices.Contains(comparison.Second[0].Skipped, plugin):
		kind = plugin + " is skipped, though a nominee would make it refuse"
	case found.SecondFits:
		kind = fmt.Sprintf(side.firstRefuses, plugin)
	}
	detail := sideBySide([]string{side.first, side.second}, comparison.First, comparison.Second)
	if _, scores := c.Promises.Preferences[plugin]; comparison.Oracle != history.Unabridged && c.Promises.Dialect == nil && c.unmodelled(plugin) && !scores && plugin != nodeList {
		detail += fmt.Sprintf("\nIf %s depends on the past on purpose, say so with kube.KeepsHistory(%[1]q).", plugin)
	}
	c.violated(kind, fmt.Sprintf("for pod %s, %s has two answers (%s; %s)", podName(comparison.Pod), subject, side.first, side.second), detail)
}

// maxRows keeps a table short on a large cluster. The nodes on which the answers differ come first.
const maxRows = 12

// sideBySide returns a table with a row for each node, and a column for each answer.
func sideBySide(headings []string, answers ...[]history.Verdict) string {
	rows := map[string][]string{}
	for column, answer := range answers {
		for _, verdict := range answer {
			if rows[verdict.Node] == nil {
				rows[verdict.Node] = slices.Repeat([]string{"no such node"}, len(answers))
			}
			rows[verdict.Node][column] = describeVerdict(verdict, answers)
		}
	}
	nodes := slices.Sorted(maps.Keys(rows))
	distinct := func(node string) int { return len(slices.Compact(slices.Clone(rows[node]))) }
	slices.SortStableFunc(nodes, func(a, b string) int { return distinct(b) - distinct(a) })
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	_, _ = fmt.Fprintln(table, "node\t"+strings.Join(headings, "\t")) // A Builder takes every write.
	for _, node := range nodes[:min(len(nodes), maxRows)] {
		_, _ = fmt.Fprintln(table, node+"\t"+strings.Join(rows[node], "\t"))
	}
	_ = table.Flush()
	return strings.TrimSuffix(out.String(), "\n")
}

// describeVerdict leaves out the scores that are the same on every node in every answer.
func describeVerdict(verdict history.Verdict, answers [][]history.Verdict) string {
	if verdict.Plugin != "" {
		return strings.TrimSuffix(verdict.Plugin+": "+verdict.Reason, ": ")
	}
	text := "fits"
	for _, score := range verdict.Scores {
		if slices.ContainsFunc(answers, func(answer []history.Verdict) bool {
			return slices.ContainsFunc(answer, func(other history.Verdict) bool {
				return other.Scores != nil && pointsOf(other, score.Plugin) != score.Points
			})
		}) {
			text += fmt.Sprintf(", %s %d", score.Plugin, score.Points)
		}
	}
	return text
}
