package needs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// idle stands in place of a step, and takes as long.
var idle = scenario.Step{Wait: &metav1.Duration{Duration: time.Millisecond}}

// kindOfStep returns the need that names a step, or "".
func kindOfStep(step scenario.Step, packages []string) string {
	subject, _ := step.Subject()
	switch {
	case step.Pause != nil:
		for word := range strings.FieldsSeq(step.Pause.At) {
			if pkg, _, ok := strings.Cut(word, "."); ok && slices.Contains(packages, pkg) {
				return "pause in " + word
			}
		}
		return "pause"
	case step.Fail != nil:
		return "fail " + step.Fail.Call
	case step.Lag != nil:
		return "lag " + step.Lag.Resource
	case step.Break != nil:
		return "break " + step.Break.Resource
	case step.Restart != nil:
		return "restart"
	case step.Custom != nil:
		return "custom " + step.Custom.Name
	case step.Nominate != nil:
		return "nominate Pod"
	case step.Bind != nil:
		return "bind Pod"
	case step.Terminate != nil:
		return "terminate Pod"
	case step.Recreate != nil && subject.Kind != "Pod":
		return "recreate " + subject.Kind
	case step.Delete != nil, step.Finish != nil, step.Recreate != nil:
		return "delete " + subject.Kind
	case step.Update != nil, step.Resize != nil, step.Ungate != nil:
		return "update " + subject.Kind
	}
	return ""
}

func removeSteps(s *scenario.Scenario, name string) (found bool) {
	var kept []scenario.Step
	reused := reusedNames(*s)
	for i, step := range s.Steps {
		subject, _ := step.Subject()
		function, inFunction := strings.CutPrefix(name, "pause in ")
		switch {
		case step.Pause != nil && (name == "pause" || inFunction && strings.Contains(step.Pause.At, function)):
			found = true
			continue // It takes no time.
		case name == "terminate Pod" && step.Terminate != nil:
			step = scenario.Step{Delete: &scenario.Delete{Ref: subject, Force: true}}
		case name == "recreate "+subject.Kind && step.Recreate != nil:
			step = scenario.Step{Delete: &scenario.Delete{Ref: subject, Force: true}}
		case name == "update "+subject.Kind+" labels" && step.Update != nil && len(step.Update.Labels) > 0:
			rest := *step.Update
			rest.Labels, step = nil, scenario.Step{Update: &rest}
		case name == "recreate "+subject.Kind && reused[i],
			name == "delete Pod" && step.Delete != nil && subject.Kind == "Namespace",
			name == "update Pod requests" && step.Resize != nil,
			name == "delete "+subject.Kind && (step.Terminate != nil || step.Recreate != nil),
			strings.HasPrefix(kindOfStep(step, nil)+" ", name+" "):
			step = idle
		default:
			kept = append(kept, step)
			continue
		}
		kept, found = append(kept, step), true
	}
	s.Steps = kept
	return found
}

func plainRef(m scenario.Manifest) scenario.Ref {
	ref, _ := scenario.Step{Create: &m}.Subject()
	return ref
}

// reusedNames marks the steps that create an object under the name of an earlier one.
func reusedNames(s scenario.Scenario) map[int]bool {
	seen, reused := map[scenario.Ref]bool{}, map[int]bool{}
	for _, m := range s.Start {
		seen[plainRef(m)] = true
	}
	for i, step := range s.Steps {
		if m := cmp.Or(step.Create, step.Recreate); m != nil {
			reused[i], seen[plainRef(*m)] = seen[plainRef(*m)], true
		}
	}
	return reused
}

// renamePods gives each pod a name of its own, and keeps all else that happens to it.
func renamePods(s *scenario.Scenario) (found bool) {
	var steps []scenario.Step
	reused, names := reusedNames(*s), map[scenario.Ref]string{}
	for i, step := range s.Steps {
		subject, _ := step.Subject()
		if subject.Kind == "Pod" && reused[i] {
			if step.Recreate != nil {
				old := subject
				old.Name = cmp.Or(names[subject], old.Name)
				steps, step = append(steps, scenario.Step{Delete: &scenario.Delete{Ref: old, Force: true}}), scenario.Step{Create: step.Recreate}
			}
			names[subject], found = fmt.Sprintf("%s-%d", subject.Name, i), true
		}
		if name := names[subject]; name != "" {
			edit(&step, func(key string, holder object) bool {
				if key != "name" || holder[key] != subject.Name {
					return false
				}
				holder[key] = name
				return true
			})
		}
		steps = append(steps, step)
	}
	s.Steps = steps
	return found
}

// addNodesFirst has every node there before the first pod.
func addNodesFirst(s *scenario.Scenario) bool {
	var first []scenario.Step
	reused := reusedNames(*s)
	hasPods := slices.ContainsFunc(s.Start, func(m scenario.Manifest) bool { return m.Kind().Kind == "Pod" })
	for i, step := range s.Steps {
		subject, _ := step.Subject()
		if hasPods = hasPods || subject.Kind == "Pod"; hasPods && subject.Kind == "Node" && step.Create != nil && !reused[i] {
			first, s.Steps[i] = append(first, step), idle
		}
	}
	if len(first) > 0 {
		s.Steps = slices.Concat(first, []scenario.Step{{Settle: &struct{}{}}}, s.Steps)
	}
	return len(first) > 0
}

// keepOneNode drops every node but the first.
func keepOneNode(s *scenario.Scenario) bool {
	only := ""
	return removeObjects(s, func(ref scenario.Ref) bool {
		if ref.Kind == "Node" {
			only = cmp.Or(only, ref.Name)
		}
		return ref.Kind == "Node" && ref.Name != only
	})
}

func removeKind(s *scenario.Scenario, kind string) bool {
	return removeObjects(s, func(ref scenario.Ref) bool { return ref.Kind == kind })
}

func removeObjects(s *scenario.Scenario, goes func(scenario.Ref) bool) bool {
	before := len(s.Start)
	s.Start = slices.DeleteFunc(s.Start, func(m scenario.Manifest) bool { return goes(m.Ref()) })
	found := len(s.Start) < before
	for i, step := range s.Steps {
		if subject, ok := step.Subject(); ok && goes(subject) {
			s.Steps[i], found = idle, true
		}
	}
	return found
}
