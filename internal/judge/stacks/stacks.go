// Package stacks reads what the Go runtime prints: goroutine dumps, crashes and race
// reports. It names places by function, so that the names survive a rebuild.
package stacks

import (
	"regexp"
	"strconv"
	"strings"
)

// Goroutine is one entry of a dump.
type Goroutine struct {
	// Parent is the ID of the one that started it.
	ID, Parent int
	// State reads like "running" or "sync.Mutex.Lock".
	State string
	// Bubble numbers its synctest bubble, and is 0 outside any.
	Bubble int
	// Functions holds full names, innermost first.
	Functions []string
	Text      string
}

var (
	header  = regexp.MustCompile(`^goroutine (\d+) (?:gp=\S+ m=\S+ (?:mp=\S+ )?)?\[([^,\]]*)(.*)\]:$`)
	creator = regexp.MustCompile(`^created by .* in goroutine (\d+)$`)
	bubble  = regexp.MustCompile(`synctest bubble (\d+)`)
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
			} else if parent := creator.FindStringSubmatch(lines[i]); parent != nil {
				g.Parent, _ = strconv.Atoi(parent[1])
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
