package worker

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/known"
	"github.com/schedshake/schedshake/internal/locks"
	"github.com/schedshake/schedshake/internal/private"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/invariants"
)

// Suite is a target with all that a fuzz test says about it.
type Suite struct {
	run.Runner
	Generate       generate.Config
	KnownFiles     []string
	NoBuiltinKnown bool

	setup Setup
	input *private.Input
}

// NewSuite returns a suite with the default settings.
func NewSuite(t target.Target) *Suite {
	return &Suite{Runner: run.Runner{Target: t, Rules: invariants.All()}}
}

// Configure applies a Setup, once.
func (s *Suite) Configure(setup Setup) (Hello, error) {
	s.setup = setup
	info, err := s.Info(setup.Settings)
	if err != nil {
		return Hello{}, err
	}
	hello := Hello{Info: info, KnownFiles: s.KnownFiles, NoBuiltinKnown: s.NoBuiltinKnown, Locks: locks.Enabled, Race: run.RaceDetector}
	var names []string
	for _, rule := range s.Rules {
		names, hello.Rules = append(names, rule.Name), append(hello.Rules, RuleInfo{rule.Name, rule.Summary})
	}
	for _, name := range slices.Concat(setup.Only, setup.Skip) {
		if !slices.Contains(names, name) {
			return hello, run.InputError{Cause: fmt.Errorf("unknown rule %q: the rules are %s", name, strings.Join(names, ", "))}
		}
	}
	s.Rules = slices.DeleteFunc(s.Rules, func(rule invariants.Rule) bool {
		return slices.Contains(setup.Skip, rule.Name) || len(setup.Only) > 0 && !slices.Contains(setup.Only, rule.Name)
	})
	hello.Private = private.WordsOfConfig(info.Config)
	if program, ok := s.Target.(run.Program); ok {
		hello.Private = append(hello.Private, private.WordsOf(program.Private()...)...)
		if hello.Race, err = s.Try(program); err != nil {
			return hello, err
		}
		// It has told its version.
		info = program.Info()
		hello.Info = info
		// Only API calls can be paused, and scenarios are few. Unless races are wanted, a new
		// one is worth more than the last one with other pauses.
		s.setup.Blind = setup.Blind || !hello.Race && setup.Corpus == "" && setup.Around == nil
		hello.Unrelated = s.setup.Blind
	}
	for _, rule := range s.Rules {
		hello.Checked = append(hello.Checked, rule.Name)
	}
	s.Scrub, s.Generate.Steps = hello.Private.Scrubber(), setup.Steps
	s.Generate.Extras, s.Generate.Profiles = info.Extras, info.Promises.SchedulerNames
	s.Generate.Points, s.Generate.Queues, s.Generate.Gangs = info.Points, info.Promises.Queues, info.Promises.Gangs
	return hello, s.takeStart(&hello)
}

// Known returns the findings that the target and the fuzz test know of.
func (h Hello) Known() (known.List, error) {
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
	return append(list, builtin...).For(h.Info.Version), err
}
