// Package private keeps what a user gave us out of the files that we write: the objects of a
// starting state, and the words of a configuration or of a command line.
package private

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/schedshake/schedshake/harness/scenario"
)

// FuzzTest, in a scenario's From, stands for what the fuzz test's harness.WithStart gives.
const FuzzTest = "fuzz-test"

// Input is the starting state that a search shares among its scenarios, and the names of the
// target's profiles.
type Input struct {
	from    []string
	objects []scenario.Manifest
	// aliases maps each name to the one that files use, and names maps it back.
	aliases, names map[string]string
	// profiles is the part of aliases that is not about objects.
	profiles map[string]string
}

// NewInput takes the objects, and the entries of a scenario's From that stand for them.
func NewInput(from []string, objects []scenario.Manifest, profiles []string) *Input {
	in := &Input{from: from, objects: objects, aliases: map[string]string{}, names: map[string]string{}}
	add := func(name string) {
		if !isCommonWord(name) && in.aliases[name] == "" {
			// An alias follows from the name alone, so that a corpus outlasts the dump that it grew on.
			alias := fmt.Sprintf("hidden-%.6x", sha256.Sum256([]byte(name)))
			in.aliases[name], in.names[alias] = alias, name
		}
	}
	if len(profiles) > 1 {
		for _, name := range profiles {
			add(name)
		}
	}
	in.profiles = maps.Clone(in.aliases)
	for _, m := range objects {
		add(m.GetName())
		add(m.GetNamespace())
	}
	return in
}

// Refer returns a scenario that may be written: it names the starting state's files in place of
// their objects, and its steps use aliases.
func (in *Input) Refer(s scenario.Scenario) scenario.Scenario {
	if n := len(in.objects); n > 0 && len(s.Start) >= n && s.Start[0].Ref() == in.objects[0].Ref() && s.Start[n-1].Ref() == in.objects[n-1].Ref() {
		s.From, s.Start = in.from, slices.Clone(s.Start[n:])
		return inSteps(s, in.aliases)
	}
	return inSteps(s, in.profiles)
}

func inSteps(s scenario.Scenario, replacements map[string]string) scenario.Scenario {
	s.Steps = Replace(scenario.Scenario{Steps: s.Steps}, replacements).Steps
	return s
}

// Resolve undoes Refer.
func (in *Input) Resolve(s scenario.Scenario) scenario.Scenario {
	if s = inSteps(s, in.names); len(s.From) > 0 {
		s.From, s.Start = nil, slices.Concat(in.objects, s.Start)
	}
	return s
}

var namePattern = regexp.MustCompile(`[\w.:-]+`)

// Hide puts aliases in place of the names in a text, such as the path of a request.
func (in *Input) Hide(text string) string {
	return namePattern.ReplaceAllStringFunc(text, func(word string) string { return cmp.Or(in.aliases[word], word) })
}
