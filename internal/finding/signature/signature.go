// Package signature reads and writes what tells one bug from another: a symptom, and what it needs.
package signature

import (
	"regexp"
	"slices"
	"strings"
)

// Signature is written as in "no-lost-pod: a deleted pod stays queued [needs delete Pod, pause]".
type Signature struct {
	// Symptom is a rule and a kind of violation. A * stands for any text, but for the one in a
	// method's name, such as (*Queue).
	Symptom string
	// Needs holds names that package needs defines.
	Needs []string
}

const needsMark = " [needs "

// Parse reads a signature, one of format 1 too.
func Parse(text string) Signature {
	// A web page or a folded line changes the spaces of a pasted one.
	text = strings.Join(strings.Fields(text), " ")
	if symptom, list, ok := strings.Cut(text, needsMark); ok && strings.HasSuffix(list, "]") {
		return Signature{symptom, strings.Split(strings.TrimSuffix(list, "]"), ", ")}
	}
	return fromFormat1(text)
}

func (s Signature) String() string {
	if len(s.Needs) == 0 {
		return s.Symptom
	}
	return s.Symptom + needsMark + strings.Join(slices.Sorted(slices.Values(s.Needs)), ", ") + "]"
}

// Rule returns the name that the symptom starts with.
func (s Signature) Rule() string {
	rule, _, _ := strings.Cut(s.Symptom, ": ")
	return rule
}

// Covers reports whether a symptom is this one, with or without closing remarks in square brackets.
func (s Signature) Covers(symptom string) bool {
	symptom = strings.Join(strings.Fields(symptom), " ")
	if !strings.Contains(strings.ReplaceAll(s.Symptom, "(*", ""), "*") {
		return s.Symptom != "" && (symptom == s.Symptom || strings.HasPrefix(symptom, s.Symptom+" [") && strings.HasSuffix(symptom, "]"))
	}
	pattern := strings.NewReplacer(`\(\*`, `\(\*`, `\*`, `.*`).Replace(regexp.QuoteMeta(strings.ToValidUTF8(s.Symptom, "")))
	return regexp.MustCompile("^" + pattern + `( \[.*\])?$`).MatchString(symptom)
}

// Includes reports whether each finding of another signature is one of this: it has the symptom,
// and needs at least as much.
func (s Signature) Includes(other Signature) bool {
	return s.Covers(other.Symptom) && !slices.ContainsFunc(s.Needs, func(need string) bool {
		return !slices.ContainsFunc(other.Needs, func(theirs string) bool { return isWithin(theirs, need) })
	})
}

// isWithin reports whether one need is another, or a narrower form such as "lag pods" of "lag".
func isWithin(narrow, broad string) bool {
	return narrow == broad || slices.ContainsFunc(strings.Split(broad, " or "), func(one string) bool { return strings.HasPrefix(narrow+" ", one+" ") })
}

// Shared returns the narrowest signature that includes this one and another of the same symptom.
func (s Signature) Shared(other Signature) Signature {
	shared := Signature{Symptom: s.Symptom}
	for _, need := range s.Needs {
		verb, _, _ := strings.Cut(need, " ")
		if slices.Contains(other.Needs, need) {
			shared.Needs = append(shared.Needs, need)
		} else if slices.Contains([]string{"pause", "fail", "lag", "break"}, verb) && slices.ContainsFunc(other.Needs, func(theirs string) bool { return isWithin(theirs, verb) }) {
			shared.Needs = append(shared.Needs, verb)
		}
	}
	slices.Sort(shared.Needs)
	shared.Needs = slices.Compact(shared.Needs)
	return shared
}

// AtAnyPause returns the signature without the places of its pauses.
func (s Signature) AtAnyPause() Signature {
	s.Needs = slices.Clone(s.Needs)
	for i, need := range s.Needs {
		if isWithin(need, "pause in") {
			s.Needs[i] = "pause"
		}
	}
	return s
}
