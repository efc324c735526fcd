package campaign

import (
	"context"
	"os"
	"strings"

	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/build"
)

// Target says what to run scenarios against.
type Target struct {
	// Package has no Dir for this program itself.
	build.Package
	// Binary, if it has a command, is a scheduler that runs as a process of its own.
	Binary binary.Spec
}

func (t Target) isBinary() bool { return len(t.Binary.Command) > 0 }

// build returns the command of the target's workers.
func (t Target) build(ctx context.Context, console *Console) (built build.Worker, err error) {
	switch {
	case t.isBinary():
		built.Command, err = t.launcher(ctx, console)
	case t.Dir == "":
		built.Path, err = os.Executable()
	default:
		defer console.phase("building "+t.Dir, nil).end()
		if built, err = t.Build(ctx); built.NoLocks != "" {
			console.warn("going on without lock control: " + built.NoLocks)
		}
	}
	return built, err
}

// arguments returns the words that name the target on a command line.
func (t Target) arguments(race bool) []string {
	if t.isBinary() {
		return t.Binary.Arguments()
	}
	if t.Dir == "" {
		return nil
	}
	words := []string{t.Dir}
	if strings.HasPrefix(t.Dir, "-") {
		words[0] = "./" + t.Dir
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
