package search

import (
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/finding"
	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/format/private"
	"github.com/schedshake/schedshake/internal/run"
)

// Setup is what the command line adds to the fuzz test.
type Setup struct {
	Settings target.Settings
	// Only and Skip name rules.
	Only, Skip []string
	// Start holds the objects of the files that From names.
	Start []scenario.Manifest
	From  []string
	// Misspelt lists fields of theirs that are an error unless this build knows them.
	Misspelt []string
	// WithoutOwnStart leaves out the fuzz test's starting state.
	WithoutOwnStart bool
	// Steps is the length of generated scenarios, or generate.AnyLength.
	Steps int
	Seed  uint64
	// Around, if set, keeps the search near this scenario.
	Around *scenario.Scenario
	// Resumes says that the campaign has a corpus.
	Resumes bool
	// Without lists the kinds of feedback to do without, to measure what each gains.
	Without []Feedback
}

// Feedback is one way in which a scenario shapes later ones.
type Feedback = string

// The kinds of feedback.
const (
	CodeFeedback  Feedback = "code"
	OrderFeedback Feedback = "order"
	TraceFeedback Feedback = "trace"
)

// EveryFeedback is what a blind search does without.
var EveryFeedback = []Feedback{CodeFeedback, OrderFeedback, TraceFeedback}

// Uses reports whether the search has a kind of feedback.
func (s Setup) Uses(kind Feedback) bool { return !slices.Contains(s.Without, kind) }

// Description is what a Suite offers under a Setup.
type Description struct {
	Info target.Info
	// Rules lists every rule that the worker has, and Checked those that it applies.
	Rules   []RuleInfo
	Checked []string
	// KnownFiles holds the fuzz test's own lists of known findings. NoBuiltinKnown
	// says that it drops the target's.
	KnownFiles     []string
	NoBuiltinKnown bool
	Locks, Race    bool
	// Objects counts those of the starting state.
	Objects int
	// Private holds the words that are taken out of what the scheduler prints.
	Private private.Words
}

// Build says what the worker's binary can do.
func (h Description) Build() finding.Build { return finding.Build{Race: h.Race, Locks: h.Locks} }

// RuleInfo describes a rule.
type RuleInfo struct{ Name, Summary string }

// Known returns the findings that the target and the fuzz test know of.
func (h Description) Known() (known.List, error) {
	var list known.List
	for _, path := range h.KnownFiles {
		entries, err := known.Load(path)
		if err != nil {
			return nil, run.InputError{Cause: err}
		}
		list = append(list, entries...)
	}
	if h.NoBuiltinKnown {
		return list.For(h.Info.Version), nil
	}
	builtin, err := known.Parse("the known findings of "+h.Info.Name, []byte(h.Info.Known))
	for i := range builtin {
		builtin[i].BuiltIn = true
	}
	return append(list, builtin...).For(h.Info.Version), err
}
