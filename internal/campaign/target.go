package campaign

import (
	"strings"

	"github.com/schedshake/schedshake/internal/program"
)

// Target says what to run scenarios against.
type Target struct {
	// Package is a directory with a fuzz test, or empty for this program itself.
	Package     string
	Race, Locks bool
	// Fuzz names the fuzz function, if the package has several.
	Fuzz    string
	Modfile string
	// Binary, if it has a command, is a scheduler that runs as a process of its own.
	Binary program.Spec
}

func (t Target) isBinary() bool { return len(t.Binary.Command) > 0 }

// arguments returns the words that name the target on a command line.
func (t Target) arguments(race bool) []string {
	if t.isBinary() {
		return t.Binary.Arguments()
	}
	if t.Package == "" {
		return nil
	}
	words := []string{t.Package}
	if strings.HasPrefix(t.Package, "-") {
		words[0] = "./" + t.Package
	}
	if race {
		words = append(words, "--race")
	}
	if !t.Locks {
		words = append(words, "--locks=false")
	}
	if t.Fuzz != "" {
		words = append(words, "--fuzz", t.Fuzz)
	}
	if t.Modfile != "" {
		words = append(words, "--modfile", t.Modfile)
	}
	return words
}
