// Package needs names the kinds of thing in a scenario that a finding may need, and takes each away.
// It knows no rule and no bug. docs/known.md lists the names.
package needs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
)

// removal takes something out of a scenario whose slices it may write to, and reports whether it was there.
type removal func(*scenario.Scenario) bool

// special holds the needs that name no kind of step, object or field.
var special = map[string]removal{
	"add Node":       addNodesFirst,
	"second Node":    keepOneNode,
	"second term":    keepOneTerm,
	"recreate Pod":   renamePods,
	"preemption":     forbidPreemption,
	"grace period":   dropGracePeriods,
	"huge amount":    lowerAmounts,
	"empty selector": fillSelectors,
	"unlabelled Pod": labelPods,
}

const kindPattern = `[A-Z][A-Za-z0-9]*`

var (
	kindOrField = regexp.MustCompile(`^(` + kindPattern + `)(?:\.([\w./-]+))?$`)
	stepKind    = regexp.MustCompile(`^(restart|(fail|lag|break|custom)( .+)?|pause( in .+)?|(nominate|bind|terminate) Pod|(delete|recreate) ` + kindPattern + `|update ` + kindPattern + `( labels| requests)?)$`)
)

func removalOf(name string) removal {
	switch match := kindOrField.FindStringSubmatch(name); {
	case special[name] != nil:
		return special[name]
	case stepKind.MatchString(name):
		return func(s *scenario.Scenario) bool { return removeSteps(s, name) }
	case match == nil:
		return nil
	case match[2] == "":
		return func(s *scenario.Scenario) bool { return removeKind(s, match[1]) }
	default:
		return func(s *scenario.Scenario) bool { return removeField(s, match[1], match[2]) }
	}
}

// Check says why a text is no need, or returns nil.
func Check(need string) error {
	for name := range strings.SplitSeq(need, " or ") {
		if removalOf(name) == nil {
			return fmt.Errorf("%q is not a need such as pause, lag pods, delete Node or Pod.podAffinity", name)
		}
	}
	return nil
}

// Remove returns a scenario without a need, and false if it has none of that. Where a need has
// alternatives, with " or " between them, all go. The steps that are left keep their times.
func Remove(s scenario.Scenario, need string) (_ scenario.Scenario, found bool) {
	s.Start, s.Steps = slices.Clone(s.Start), slices.Clone(s.Steps)
	for name := range strings.SplitSeq(need, " or ") {
		if remove := removalOf(name); remove != nil && remove(&s) {
			found = true
		}
	}
	return s, found
}

// Candidates lists what a shrunk scenario may need. It leaves out what nearly every finding does, such
// as pods, labels and requests. A pause in one of the packages goes by its function.
func Candidates(s scenario.Scenario, packages []string) []string {
	names := fieldsAndKinds(s)
	reused := reusedNames(s)
	for i, step := range s.Steps {
		if names = append(names, kindOfStep(step, packages)); reused[i] {
			subject, _ := step.Subject()
			names = append(names, "recreate "+subject.Kind)
		}
	}
	for name := range special {
		// These are only for telling known bugs apart.
		if !strings.HasPrefix(name, "second ") && name != "grace period" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		_, found := Remove(s, name)
		return !found || strings.ContainsAny(name, ",]") || strings.Contains(name, " or ")
	})
}
