// Package stacks reads what the Go runtime prints: goroutine dumps, crashes and race
// reports. It names places by function, so that the names survive a rebuild.
package stacks

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Goroutine is one entry of a dump.
type Goroutine struct {
	ID int
	// State reads like "running" or "sync.Mutex.Lock".
	State string
	// Bubble numbers its synctest bubble, and is 0 outside any.
	Bubble int
	// Functions holds full names, innermost first.
	Functions []string
	Text      string
}

var (
	header = regexp.MustCompile(`^goroutine (\d+) (?:gp=\S+ m=\S+ (?:mp=\S+ )?)?\[([^,\]]*)(.*)\]:$`)
	bubble = regexp.MustCompile(`synctest bubble (\d+)`)
)

// Parse returns the goroutines in a text, and ignores everything else.
func Parse(text string) []Goroutine {
	var all []Goroutine
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		match := header.FindStringSubmatch(lines[i])
		if match == nil {
			continue
		}
		g := Goroutine{State: match[2]}
		g.ID, _ = strconv.Atoi(match[1])
		if number := bubble.FindStringSubmatch(match[3]); number != nil {
			g.Bubble, _ = strconv.Atoi(number[1])
		}
		start := i
		for i+1 < len(lines) && lines[i+1] != "" && !header.MatchString(lines[i+1]) {
			i++
			if name, ok := function(lines[i]); ok {
				g.Functions = append(g.Functions, name)
			}
		}
		g.Text = strings.Join(lines[start:i+1], "\n")
		all = append(all, g)
	}
	return all
}

// function returns the name in a line such as "pkg.(*T).Method(0x1, {0x2})".
func function(line string) (string, bool) {
	open := strings.LastIndex(line, "(")
	if open <= 0 || !strings.HasSuffix(line, ")") || line[0] == '\t' || strings.HasPrefix(line, "created by ") {
		return "", false
	}
	return line[:open], true
}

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
	"volcano.sh/volcano/pkg/scheduler/util/assert.", "volcano.sh/volcano/pkg/scheduler/api.(*Resource).",
}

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

// Culprit names the function that is to blame for where the goroutine is.
func (g Goroutine) Culprit() string {
	if name := culprit(g.Functions); name != "" || len(g.Functions) == 0 {
		return name
	}
	return Short(g.Functions[len(g.Functions)-1])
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
