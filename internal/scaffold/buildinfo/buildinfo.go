// Package buildinfo says which build of schedshake this program is.
package buildinfo

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
)

// stamp is a tag or a commit, which the Makefile sets. Go's own record of those is missing
// under -buildvcs=false.
var stamp string

// Build is the origin of a program.
type Build struct {
	// Version is a module version or a commit, or empty if none was recorded.
	Version string
	// Downloaded says that the go command fetched the source as a module.
	Downloaded bool
}

// Read returns the origin of this program.
func Read() Build {
	var main debug.Module
	if info, ok := debug.ReadBuildInfo(); ok {
		main = info.Main
	}
	return of(stamp, main)
}

func of(stamp string, main debug.Module) Build {
	if main.Replace != nil {
		// The version that was asked for says nothing of what replaced it.
		main = debug.Module{Version: main.Replace.Version}
	}
	if main.Version == "(devel)" {
		main.Version = ""
	}
	return Build{Version: cmp.Or(stamp, main.Version), Downloaded: main.Sum != ""}
}

// Committed reports whether the version stands for the whole source.
func (b Build) Committed() bool { return b.Version != "" && !strings.HasSuffix(b.Version, "+dirty") }

// String names the build. Where the version cannot tell two apart, the start of the
// program's SHA-256 follows.
func (b Build) String() string {
	if b.Committed() {
		return b.Version
	}
	name := cmp.Or(b.Version, "devel")
	if path, err := os.Executable(); err == nil {
		if program, err := os.ReadFile(path); err == nil {
			name += fmt.Sprintf(" (sha256 %.6x)", sha256.Sum256(program))
		}
	}
	return name
}
