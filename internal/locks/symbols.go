//go:build schedshake_locks

package locks

import (
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

// A function is a declared function. A closure counts as the one around it.
type function struct {
	pkg      string // import path
	name     string // such as "(*Queue).Add"
	standard bool   // in the standard library
}

func (f function) String() string { return path.Base(f.pkg) + "." + f.name }

// A program turns this binary's symbols into functions. It is read-only.
type program struct {
	// packages gives the import path for a source folder. A closure's symbol does
	// not: it names the package into which the function around it was inlined.
	packages map[string]string
	// standardRoot is GOROOT/src/ as frames spell it, or empty under -trimpath.
	standardRoot string
	modules      []string
}

// newProgram indexes the functions that start at entries.
func newProgram(entries []uintptr) *program {
	p := &program{packages: map[string]string{}, modules: []string{"main", "command-line-arguments"}}
	seen := map[string]bool{}
	for _, entry := range entries {
		fn := runtime.FuncForPC(entry)
		pkg, parts, closure := splitSymbol(fn.Name())
		if closure || len(parts) == 0 || seen[pkg] || strings.HasSuffix(pkg, "_test") {
			continue
		}
		if file, _ := fn.FileLine(entry); strings.HasSuffix(file, ".go") && parts[0] != "init" {
			seen[pkg] = true
			if dir := path.Dir(file); p.packages[dir] == "" {
				p.packages[dir] = pkg
			}
		}
	}

	known := reflect.ValueOf(strings.Repeat).Pointer()
	file, _ := runtime.FuncForPC(known).FileLine(known)
	p.standardRoot = strings.TrimSuffix(path.Dir(file), "strings")
	if info, ok := debug.ReadBuildInfo(); ok {
		p.modules = append(p.modules, info.Main.Path)
		for _, module := range info.Deps {
			p.modules = append(p.modules, module.Path)
		}
	}
	return p
}

func (p *program) function(frame runtime.Frame) function {
	pkg, parts, closure := splitSymbol(frame.Function)
	if closure && len(parts) > 1 {
		// Inlining puts the callers' names in front. Only the last name, with a
		// pointer receiver if it has one, is the same in every build.
		keep := 1
		if strings.HasPrefix(parts[len(parts)-2], "(") {
			keep = 2
		}
		parts = parts[len(parts)-keep:]
		if home, ok := p.packages[path.Dir(frame.File)]; ok && !strings.HasSuffix(frame.File, "_test.go") {
			pkg = home
		}
	}
	return function{pkg: pkg, name: strings.Join(parts, "."), standard: p.isStandard(pkg, frame.File)}
}

func (p *program) isStandard(pkg, file string) bool {
	if p.standardRoot != "" {
		return strings.HasPrefix(file, p.standardRoot)
	}
	// A module path need not have a dot, but no standard package has one.
	first, _, _ := strings.Cut(pkg, "/")
	return !strings.Contains(first, ".") && !within(strings.TrimSuffix(pkg, "_test"), p.modules)
}

// splitSymbol splits "a/b.(*T[...]).Do.func1" into "a/b" and "(*T)", "Do", and
// reports whether it dropped a name that the compiler made up.
func splitSymbol(symbol string) (pkg string, parts []string, closure bool) {
	symbol = strings.ReplaceAll(symbol, "[...]", "")
	base := strings.LastIndexByte(symbol, '/') + 1
	last, rest, _ := strings.Cut(symbol[base:], ".")
	for part := range strings.SplitSeq(rest, ".") {
		part, _, loopBody := strings.Cut(part, "-range")
		closure = closure || loopBody
		stem := strings.TrimRight(part, "0123456789")
		numbered := stem != part && len(parts) > 0
		if stem == "" || numbered && (stem == "func" || stem == "deferwrap" || stem == "gowrap") {
			closure = true
		} else {
			parts = append(parts, part)
		}
	}
	return symbol[:base] + strings.ReplaceAll(last, "%2e", "."), parts, closure
}
