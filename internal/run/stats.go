package run

import (
	"maps"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/internal/judge"
)

// The names of the counts that decide whether runs proved anything.
const (
	// Actions counts the scheduler's attempts, and its calls about pods.
	Actions = "scheduler actions"
	// Hangs counts the scenarios after which a binary that must answer did not.
	Hangs        = "hangs"
	inconclusive = "inconclusive scenarios"
	cutShort     = "scenarios cut short by a crash or stall"
)

// Stats counts what runs exercised.
type Stats struct {
	// Counts holds figures such as "binds", "evictions" and "relists".
	Counts map[string]int `json:"counts,omitempty"`
	// Verdicts is by rule.
	Verdicts map[string]judge.Tally `json:"verdicts,omitempty"`
	// Plugins is by plugin, and then by extension point and verdict.
	Plugins map[string]map[string]int `json:"plugins,omitempty"`
	// Reached counts, for each plugin and rule of the user's, the independent scenarios that called it or had its verdict.
	Reached map[string]int `json:"reached,omitempty"`
	// Unserved counts the requests that the simulated cluster lacks the means for.
	Unserved map[string]int `json:"unserved,omitempty"`
	// Pending names the user's pods, so it stays out of files.
	Pending Fates `json:"-"`
}

// Count adds to a figure.
func (s *Stats) Count(name string, n int) {
	if s.Counts == nil {
		s.Counts = map[string]int{}
	}
	if n != 0 {
		s.Counts[name] += n
	}
}

func (s *Stats) countPlugin(plugin, call string, n int) {
	if s.Plugins == nil {
		s.Plugins = map[string]map[string]int{}
	}
	if s.Plugins[plugin] == nil {
		s.Plugins[plugin] = map[string]int{}
	}
	s.Plugins[plugin][call] += n
}

func (s *Stats) countVerdicts(rule string, t judge.Tally) {
	if s.Verdicts == nil {
		s.Verdicts = map[string]judge.Tally{}
	}
	sum := s.Verdicts[rule]
	s.Verdicts[rule] = judge.Tally{Holds: sum.Holds + t.Holds, Violated: sum.Violated + t.Violated, Undecided: sum.Undecided + t.Undecided}
}

// The keys of Reached begin with these.
const ReachedPlugin, ReachedRule = "the plugin ", "the rule "

// NoteReach fills in Reached from the figures of one scenario.
func (s *Stats) NoteReach(plugins, rules []string, independent bool) {
	note := func(subject string, reached bool) {
		if s.countReached(subject, 0); reached && independent {
			s.countReached(subject, 1)
		}
	}
	for _, plugin := range plugins {
		calls := slices.Collect(maps.Keys(s.Plugins[plugin]))
		// A queue sort counts once for each scheduler, whatever the pods.
		if sorts := func(call string) bool { return strings.HasPrefix(call, "QueueSort ") }; len(calls) > 1 {
			calls = slices.DeleteFunc(calls, sorts)
		}
		note(ReachedPlugin+plugin, slices.ContainsFunc(calls, func(call string) bool { return !strings.HasSuffix(call, " Skip") }))
	}
	for _, rule := range rules {
		note(ReachedRule+rule, s.Checked(rule))
	}
}

func (s *Stats) countReached(subject string, n int) {
	if s.Reached == nil {
		s.Reached = map[string]int{}
	}
	s.Reached[subject] += n
}

// Add adds another's figures.
func (s *Stats) Add(other Stats) {
	for name, n := range other.Counts {
		s.Count(name, n)
	}
	for subject, n := range other.Reached {
		s.countReached(subject, n)
	}
	s.countUnserved(other.Unserved)
	s.Pending.add(other.Pending)
	for rule, tally := range other.Verdicts {
		s.countVerdicts(rule, tally)
	}
	for plugin, calls := range other.Plugins {
		for call, n := range calls {
			s.countPlugin(plugin, call, n)
		}
	}
}

// ProvedNothing says why runs that found nothing are no evidence, or returns "".
func (s *Stats) ProvedNothing(plugins []string) string {
	if len(s.Pending) > 0 && len(s.Pending.Unbound()) == len(s.Pending) {
		return "none of the starting state's pending pods was ever bound" + s.UnservedClause()
	}
	for _, plugin := range plugins {
		if len(s.Plugins[plugin]) == 0 {
			return "the plugin " + plugin + " was never called" + s.UnservedClause()
		}
	}
	if s.Counts["binds"] == 0 {
		return "the scheduler bound no pod" + s.UnservedClause()
	}
	return ""
}

// Unjudged counts the scenarios that did not test all that they hold.
func (s *Stats) Unjudged() int { return s.Counts[inconclusive] + s.Counts[cutShort] }

// Checked reports whether a rule has reached a verdict.
func (s *Stats) Checked(rule string) bool {
	return s.Verdicts[rule].Holds+s.Verdicts[rule].Violated > 0
}
