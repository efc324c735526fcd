// Package invariants is for writing rules, which judge a run.
//
// A scheduler legally decides on old data, so a rule should fire only when every view that the
// scheduler could have held forbids what it did.
package invariants

import (
	"github.com/schedshake/schedshake/internal/judge"
)

// Rule is a named check of a History.
type Rule struct {
	Name string
	// Summary says in a sentence when the rule holds.
	Summary string
	// Check gives the Case one verdict for each thing that it judges. A rule that
	// never gives one is reported as not checked.
	Check func(*Case)
	// AtRest marks a rule about what must happen in the end. Its findings count
	// only if they outlast ten more virtual minutes.
	AtRest bool
}

// Case is a run that is being judged. It embeds the run's *history.History, so its fields are those of that.
type Case judge.Case

// Holds records that one thing was judged and found right.
func (c *Case) Holds() { (*judge.Case)(c).Holds() }

// Undecided records that one thing could not be judged.
func (c *Case) Undecided() { (*judge.Case)(c).Undecided() }

// Violated records a finding. The kind goes into its signature, so it must name
// the sort of mistake and no object: one bug, one kind.
func (c *Case) Violated(kind, format string, args ...any) {
	(*judge.Case)(c).Violated(kind, format, args...)
}

// All returns the built-in rules.
func All() (rules []Rule) {
	for _, rule := range judge.All() {
		rules = append(rules, Rule{rule.Name, rule.Summary, func(c *Case) { rule.Check((*judge.Case)(c)) }, rule.AtRest})
	}
	return rules
}
