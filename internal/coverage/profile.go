// Package coverage tells which statements of the scheduler and of its plugins a scenario reaches. It
// has counters to read only in a build with lock control and -cover.
package coverage

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// Block is a run of statements with no branch among them.
type Block struct {
	// File is an import path and the name of a file.
	File                                       string
	StartLine, StartColumn, EndLine, EndColumn int
	Statements                                 int
	// Count is how many scenarios have reached it. The start of the process counts as one.
	Count int
}

// Package returns the import path.
func (b Block) Package() string { return path.Dir(b.File) }

// Span names the block as a profile does.
func (b Block) Span() string {
	return fmt.Sprintf("%s:%d.%d,%d.%d", b.File, b.StartLine, b.StartColumn, b.EndLine, b.EndColumn)
}

// Profile holds blocks. In that of a build, a block's index is its number.
type Profile []Block

// Text returns the profile as `go tool cover` reads it.
func (p Profile) Text() []byte {
	text := []byte("mode: count\n")
	for _, b := range p {
		text = fmt.Appendf(text, "%s %d %d\n", b.Span(), b.Statements, b.Count)
	}
	return text
}

// Share says how many statements were reached, of how many.
type Share struct {
	Reached    int `json:"reached"`
	Statements int `json:"statements"`
}

func (s Share) String() string {
	// Rounded down, so that 100% means all.
	return fmt.Sprintf("%d%% (%d of %d statements)", 100*s.Reached/max(s.Statements, 1), s.Reached, s.Statements)
}

// Share returns that of some packages and of those beneath them, or with none given of all.
func (p Profile) Share(packages ...string) (share Share) {
	for _, b := range p {
		if len(packages) == 0 || Within(b.Package(), packages) {
			share.Statements += b.Statements
			share.Reached += b.Statements * min(b.Count, 1)
		}
	}
	return share
}

// Packages lists the import paths.
func (p Profile) Packages() []string {
	seen := map[string]bool{}
	for _, b := range p {
		seen[b.Package()] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

// Within reports whether a package is one of the roots or beneath one.
func Within(pkg string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(pkg+"/", root+"/") })
}
