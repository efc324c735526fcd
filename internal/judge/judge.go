// Package judge holds the rules that judge a run. Each is one function,
// whose comment is its definition.
//
// A scheduler legally decides on old data, so a rule fires only when every view
// that the scheduler could have held forbids what it did. A rule applies only to
// the promises that the target makes.
package judge

import (
	"fmt"
	"slices"

	"github.com/schedshake/schedshake/harness/history"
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

// All returns the built-in rules.
func All() []Rule {
	return []Rule{
		{Name: "no-unresolvable-preemption", Check: noUnresolvablePreemption, Summary: "Nothing is evicted or nominated for a pod on a node where it was unresolvable."},
		{Name: "no-informer-mutation", Check: noInformerMutation, Summary: "Objects handed out by informers never change."},
		{Name: "no-data-race", Check: noDataRace, Summary: "The race detector is silent."},
		{Name: "no-crash", Check: noCrash, Summary: "There is no panic, fatal error or exit."},
		{Name: "no-deadlock", Check: noDeadlock, Summary: "No goroutine waits for ever and none spins."},
		{Name: "no-goroutine-leak", Check: noGoroutineLeak, Summary: "Nothing outlives shutdown."},
		{Name: "legal-placement", Check: legalPlacement, Summary: "Each bind fits resources, taints, ports, affinity, spread, nominations, volumes and devices."},
		{Name: "justified-eviction", Check: justifiedEviction, Summary: "Each victim was needed, was of lower priority or over its share, and broke no budget that could have been spared."},
		{Name: "no-lost-pod", Check: noLostPod, AtRest: true, Summary: "Each pending pod is tracked exactly once, and nothing stays in flight."},
		{Name: "no-lost-wakeup", Check: noLostWakeup, AtRest: true, Summary: "At rest, forcing a retry places nothing."},
		{Name: "no-false-unschedulable", Check: noFalseUnschedulable, AtRest: true, Summary: "At rest, after a retry, no pod is refused that plainly fits."},
		{Name: "cache-matches-api", Check: cacheMatchesAPI, AtRest: true, Summary: "At rest, the cache, the nominations and the queue tree equal what the API implies."},
		{Name: "truthful-status", Check: truthfulStatus, Summary: "The scheduler writes only fields that it owns, marks the pods that it refuses, and never leaves a bound pod marked unscheduled."},
		{Name: "no-nil-capability", Check: ofDialect, Summary: "After any queue edit, every queue has a defined effective capability."},
		{Name: "no-shared-podinfo", Check: noSharedPodInfo, Summary: "No PodInfo is written while shared, or touched after it was handed off."},
		{Name: "queue-quota", Check: ofDialect, Summary: "Each bind fits its queue and every ancestor, under a configuration in force."},
		{Name: "gang-atomicity", Check: nativeGangAtomicity, Summary: "A gang reaches its minimum or binds nothing, faults and deletions aside."},
		{Name: "no-missed-preemption", Check: noMissedPreemption, AtRest: true, Summary: "At rest, after a retry, no pod waits that could evict its way onto a node."},
		{Name: "best-victims", Check: bestVictims, Summary: "A preemption picks its node and its victims in the documented order, and evicts them all."},
		{Name: "best-node", Check: bestNode, Summary: "A pod goes to its nominated node or to the one with the best score, and scores follow its preferences."},
		{Name: "queue-order", Check: queueOrder, Summary: "Pods leave the queue by priority, and then by the time of their arrival or last failure."},
		{Name: "retry-timing", Check: retryTiming, Summary: "Backoffs and the periodic flush have their lengths."},
		{Name: "no-unexplained-error", Check: noUnexplainedError, Summary: "No attempt ends in an error that no fault or concurrent change has caused."},
		{Name: FreshRule, Check: freshSchedulerAgrees, AtRest: true, Summary: "At rest, a scheduler that has just started gives the same verdicts and scores."},
		{Name: WhatIfRule, Check: oracle(history.CountedOut, history.CountedIn), AtRest: true, Summary: "A verdict with a victim counted out, or a nominee counted in, is the one given when that is so."},
		{Name: ShortcutRule, Check: shortcutsChangeNothing, Summary: "Skipped filters and reused results change no verdict and no choice."},
		{Name: IrrelevanceRule, Check: oracle(history.Disguised), AtRest: true, Summary: "Names, the order of objects, and an unrelated node or pod change no verdict."},
		{Name: "metrics-match", Check: metricsMatch, AtRest: true, Summary: "At rest, gauges equal a recount."},
	}
}

// Finding is one broken rule.
type Finding struct {
	Rule string `json:"rule"`
	// Signature is the symptom: the rule's name and the kind of violation. It is the same on
	// every seed and build. Package finding adds what the finding needs.
	Signature string `json:"signature"`
	Message   string `json:"message"`
	// Detail holds stacks or other evidence, if any.
	Detail string `json:"detail,omitempty"`
	// Brisk marks a finding about the state at rest that has not been given time to go away.
	Brisk bool `json:"brisk,omitempty"`
}

// Tally counts one rule's verdicts.
type Tally struct {
	Holds     int `json:"holds"`
	Violated  int `json:"violated"`
	Undecided int `json:"undecided"`
}

// Case is a History on trial.
type Case struct {
	*history.History

	rule     string
	tally    Tally
	findings []Finding
	index    *Index
	forms    Forms
	// cacheIsRight is nil until examined has worked it out.
	cacheIsRight *bool
	// byKind is nil until revisionsOf has made it.
	byKind map[string][]int
}

// NewCase arranges a history for questions about it.
func NewCase(h *history.History) *Case {
	c := &Case{History: h, index: newIndex(h)}
	if dialect, ok := h.Promises.Dialect.(Dialect); ok {
		c.forms = dialect.Forms(c)
	}
	return c
}

// Holds records that one thing was judged and found right.
func (c *Case) Holds() { c.tally.Holds++ }

// Undecided records that one thing could not be judged.
func (c *Case) Undecided() { c.tally.Undecided++ }

// Violated records a finding. The kind goes into its signature, so it must name
// the sort of mistake and no object.
func (c *Case) Violated(kind, format string, args ...any) {
	c.violated(kind, fmt.Sprintf(format, args...), "")
}

func (c *Case) violated(kind, message, detail string) {
	c.tally.Violated++
	signature := c.rule + ": " + kind
	if !slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Signature == signature }) {
		c.findings = append(c.findings, Finding{Rule: c.rule, Signature: signature, Message: message, Detail: detail})
	}
}

// Judge checks every rule, and returns one finding for each signature and one
// tally for each rule.
func Judge(h *history.History, rules []Rule) ([]Finding, []Tally) {
	c := NewCase(h)
	tallies := make([]Tally, len(rules))
	for i, rule := range rules {
		c.rule, c.tally = rule.Name, Tally{}
		if own := c.forms.Rules[rule.Name]; own != nil {
			own()
		}
		rule.Check(c)
		tallies[i] = c.tally
	}
	return c.findings, tallies
}
