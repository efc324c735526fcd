package run

import "github.com/schedshake/schedshake/invariants"

// Stats counts what runs exercised.
type Stats struct {
	// Counts holds figures such as "binds", "evictions" and "relists".
	Counts map[string]int `json:"counts,omitempty"`
	// Verdicts is by rule.
	Verdicts map[string]invariants.Tally `json:"verdicts,omitempty"`
	// Plugins is by plugin, and then by extension point and verdict.
	Plugins map[string]map[string]int `json:"plugins,omitempty"`
	// Unserved counts the requests that the simulated cluster lacks the means for.
	Unserved map[string]int `json:"unserved,omitempty"`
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

func (s *Stats) countVerdicts(rule string, t invariants.Tally) {
	if s.Verdicts == nil {
		s.Verdicts = map[string]invariants.Tally{}
	}
	sum := s.Verdicts[rule]
	s.Verdicts[rule] = invariants.Tally{Holds: sum.Holds + t.Holds, Violated: sum.Violated + t.Violated, Undecided: sum.Undecided + t.Undecided}
}

// Add adds another's figures.
func (s *Stats) Add(other Stats) {
	for name, n := range other.Counts {
		s.Count(name, n)
	}
	s.countUnserved(other.Unserved)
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
	for _, plugin := range plugins {
		if len(s.Plugins[plugin]) == 0 {
			return "the plugin " + plugin + " was never called" + s.unservedClause()
		}
	}
	if s.Counts["binds"] == 0 {
		return "the scheduler bound no pod" + s.unservedClause()
	}
	return ""
}
