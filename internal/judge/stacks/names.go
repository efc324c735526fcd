package stacks

import (
	"regexp"
	"slices"
	"strings"
)

const module = "github.com/schedshake/schedshake/"

// IsHarness reports whether a function is ours, and no part of what is under test.
func IsHarness(function string) bool {
	rest, ok := strings.CutPrefix(function, module)
	path, _, _ := strings.Cut(rest, ".")
	return ok && !strings.HasSuffix(path, "_test") && !strings.Contains(path, "testdata") && !strings.HasSuffix(path, "/toy") &&
		(strings.HasPrefix(rest, "internal/") || strings.HasPrefix(rest, "harness") || strings.HasPrefix(rest, "targets/"))
}

// IsStandard reports whether a function is in the standard library.
func IsStandard(function string) bool {
	path, _, _ := strings.Cut(function, "[")
	root, _, nested := strings.Cut(path, "/")
	if !nested {
		root, _, _ = strings.Cut(root, ".")
	}
	return slices.Contains(standardRoots, root)
}

// standardRoots is a list because a user's module may have a name without a dot too.
var standardRoots = strings.Fields(`bufio bytes cmp compress container context crypto encoding errors fmt hash html internal io iter log maps
	math net os panic path reflect regexp runtime slices sort strconv strings sync syscall testing text time unicode unique unsafe weak`)

// plumbing lists libraries that only carry out what their callers ask for.
var plumbing = []string{
	"k8s.io/klog", "k8s.io/apimachinery/", "k8s.io/api/", "k8s.io/utils/", "k8s.io/client-go/util/", "github.com/go-logr/",
}

// AddPlumbing adds to those libraries, by the prefixes of their functions. Call it from init.
func AddPlumbing(prefixes ...string) { plumbing = append(plumbing, prefixes...) }

// culprit returns the innermost function that is neither plumbing nor ours.
func culprit(functions []string) string {
	for _, name := range functions {
		isPlumbing := slices.ContainsFunc(plumbing, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		if !isPlumbing && !IsStandard(name) && !IsHarness(name) {
			return Short(name)
		}
	}
	for _, name := range functions {
		if !IsStandard(name) && !IsHarness(name) {
			return Short(name)
		}
	}
	return ""
}

// ownMistake returns the innermost function if it is an adapter's, or if nothing under test has called it. The
// simulated API may also panic, as a real client would, at what a scheduler hands it.
func ownMistake(functions []string) string {
	i := slices.IndexFunc(functions, func(name string) bool { return !IsStandard(name) })
	if i >= 0 && IsHarness(functions[i]) && (strings.HasPrefix(functions[i], module+"targets/") || culprit(functions) == "") {
		return Short(functions[i])
	}
	return ""
}

// Culprit names the function that is to blame for where the goroutine is.
func (g Goroutine) Culprit() string {
	if name := culprit(g.Functions); name != "" || len(g.Functions) == 0 {
		return name
	}
	return Short(g.Functions[len(g.Functions)-1])
}

// Line returns the file and the line at which the goroutine is in its culprit.
func (g Goroutine) Line() string {
	lines := strings.Split(g.Text, "\n")
	for i, line := range lines[:max(len(lines)-1, 0)] {
		if name, ok := function(line); ok && Short(name) == g.Culprit() {
			place, _, _ := strings.Cut(strings.TrimSpace(lines[i+1]), " +0x")
			return place
		}
	}
	return ""
}

// IsOurs reports whether the goroutine runs nothing that is under test.
func (g Goroutine) IsOurs() bool {
	return culprit(g.Functions) == "" && slices.ContainsFunc(g.Functions, IsHarness)
}

var (
	typeArguments = regexp.MustCompile(`\[.*\]`)
	closure       = regexp.MustCompile(`(\.(func|gowrap|deferwrap)?\d+|-fm|-range\d+)+$`)
)

// Short cuts a function's name to its package, type and method.
func Short(function string) string {
	name := typeArguments.ReplaceAllString(function, "")
	return closure.ReplaceAllString(name[strings.LastIndex(name, "/")+1:], "")
}
