package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/private"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/generate/vocabulary"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/locks"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/invariants"
)

// Suite is a target with all that a fuzz test says about it.
type Suite struct {
	run.Runner
	Generate generate.Config
	// OwnRules names the user's rules, and Samples holds objects like those that their plugins read.
	OwnRules       []string
	Samples        []scenario.Manifest
	KnownFiles     []string
	NoBuiltinKnown bool

	setup Setup
	input *private.Input
}

// NewSuite returns a suite with the default settings.
func NewSuite(t target.Target) *Suite {
	return &Suite{Runner: run.Runner{Target: t, Rules: judge.All()}}
}

// Configure applies a Setup, once.
func (s *Suite) Configure(setup Setup) (Description, error) {
	s.setup = setup
	info, err := s.Info(setup.Settings)
	if err != nil {
		return Description{}, err
	}
	hello := Description{Info: info, KnownFiles: s.KnownFiles, NoBuiltinKnown: s.NoBuiltinKnown, Locks: locks.Enabled, Race: run.RaceDetector}
	if own, ok := info.Promises.Dialect.(target.Judge); ok {
		for _, rule := range own.Rules() {
			if err := s.AddRule(rule); err != nil {
				return hello, fmt.Errorf("the dialect %s: %w", info.Promises.Dialect.Name(), err)
			}
		}
	}
	var names []string
	for _, rule := range s.Rules {
		names, hello.Rules = append(names, rule.Name), append(hello.Rules, RuleInfo{rule.Name, rule.Summary})
	}
	for _, name := range slices.Concat(setup.Only, setup.Skip) {
		if !slices.Contains(names, name) {
			return hello, run.InputError{Cause: fmt.Errorf("unknown rule %q: the rules are %s", name, strings.Join(names, ", "))}
		}
	}
	s.Rules = slices.DeleteFunc(s.Rules, func(rule judge.Rule) bool {
		return slices.Contains(setup.Skip, rule.Name) || len(setup.Only) > 0 && !slices.Contains(setup.Only, rule.Name)
	})
	hello.Private = private.WordsOfConfig(info.Config)
	if program, ok := s.Target.(run.Player); ok {
		hello.Private = append(hello.Private, private.WordsOf(program.Private()...)...)
		if hello.Race, err = program.Try(&s.Runner); err != nil {
			return hello, err
		}
		// It has told its version.
		info = program.Info()
		hello.Info = info
		// Only API calls can be paused, and scenarios are few. Unless races are wanted, a new
		// one is worth more than the last one with other pauses.
		if !hello.Race && !setup.Resumes && setup.Around == nil {
			s.setup.Without = EveryFeedback
		}
	}
	for _, rule := range s.Rules {
		hello.Checked = append(hello.Checked, rule.Name)
	}
	s.OwnRules = slices.DeleteFunc(s.OwnRules, func(name string) bool { return !slices.Contains(hello.Checked, name) })
	s.Generate.Study(s.CRDs, s.Samples, vocabulary.Read(info.PluginSources))
	s.Scrub, s.Generate.Steps = hello.Private.Scrubber(), setup.Steps
	s.Generate.Extras, s.Generate.Profiles, s.Generate.Gates = info.Extras, info.Promises.SchedulerNames, info.Promises.Gates
	s.Generate.Points, s.Generate.Dialect = info.Points, generate.AdditionsOf(info.Promises.Dialect)
	return hello, s.takeStart(&hello)
}

// AddRule adds a user's rule.
func (s *Suite) AddRule(rule invariants.Rule) error {
	if rule.Name == "" || rule.Check == nil || slices.ContainsFunc(s.Rules, func(r judge.Rule) bool { return r.Name == rule.Name }) {
		return fmt.Errorf("the rule %q needs a Check and a name of its own", rule.Name)
	}
	check := func(c *judge.Case) { rule.Check((*invariants.Case)(c)) }
	s.Rules = append(s.Rules, judge.Rule{Name: rule.Name, Summary: rule.Summary, Check: check, AtRest: rule.AtRest})
	return nil
}
