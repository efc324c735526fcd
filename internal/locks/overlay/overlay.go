// Package overlay prepares a build with lock control.
//
// It derives a "go build -overlay" from the user's own GOROOT: a few checked
// edits to the standard library, and the files in the folder inject. Package
// locks is the side that runs inside the resulting binary.
package overlay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	// tag selects the real implementation in package locks.
	tag = "schedshake_locks"
	// The range of Go releases on which the edits have been tested.
	oldestGo = "go1.25"
	newestGo = "go1.27"
)

// releasePattern finds the release in a version, which may name experiments or
// a development build too.
var releasePattern = regexp.MustCompile(`go1\.\d+`)

// Build says how to build with lock control, with or without -race.
type Build struct {
	Go    string   // the go command to run
	Flags []string // build flags
	Tags  []string // build tags, to be joined with any others in one -tags flag
	Env   []string // to be appended to the build's environment
}

// goEnv is what "go env" says in the user's package.
type goEnv struct {
	GOVERSION, GOROOT, GOMODCACHE, GOFLAGS string
}

// Prepare returns the build settings for the package in dir, for the Go that
// the go command chooses there. An error says why lock control does not apply;
// the package can still be built without it.
func Prepare(ctx context.Context, dir string) (Build, error) {
	command, err := exec.LookPath("go")
	if err != nil {
		return Build{}, fmt.Errorf("lock control needs the go command: %w", err)
	}
	build := Build{Go: command, Tags: []string{tag}}
	output, err := build.run(ctx, dir, "env", "-json", "GOVERSION", "GOROOT", "GOMODCACHE", "GOFLAGS")
	if err != nil {
		return Build{}, fmt.Errorf("lock control cannot tell which Go builds %s: %w", dir, err)
	}
	var env goEnv
	if err := json.Unmarshal(output, &env); err != nil {
		return Build{}, fmt.Errorf("lock control cannot read the output of go env: %w", err)
	}
	if err := build.addOverlay(ctx, dir, env); err != nil {
		return Build{}, fmt.Errorf("lock control does not apply to %s in %s: %w", env.GOVERSION, env.GOROOT, err)
	}
	return build, nil
}

func (b *Build) addOverlay(ctx context.Context, dir string, env goEnv) error {
	release := releasePattern.FindString(env.GOVERSION)
	if version.Compare(release, oldestGo) < 0 {
		return fmt.Errorf("it needs %s or later", oldestGo)
	}
	for flag := range strings.FieldsSeq(env.GOFLAGS) {
		if strings.HasPrefix(strings.TrimLeft(flag, `-"'`), "overlay=") {
			return errors.New("GOFLAGS already sets -overlay, and a build can have only one")
		}
	}
	files, err := derive(env.GOROOT, release)
	if err != nil {
		return err
	}

	goroot := env.GOROOT
	if relative, err := filepath.Rel(env.GOMODCACHE, goroot); err == nil && filepath.IsLocal(relative) {
		if goroot, err = alias(goroot); err != nil {
			return fmt.Errorf("cannot link to it from outside the module cache: %w", err)
		}
		// A toolchain switch would put the real GOROOT back.
		b.Go = filepath.Join(goroot, "bin", "go")
		b.Env = []string{"GOROOT=" + goroot, "GOTOOLCHAIN=local"}
	}
	path, err := store(env.GOVERSION, goroot, files)
	if err != nil {
		return fmt.Errorf("cannot cache the overlay: %w", err)
	}
	b.Flags = []string{"-overlay=" + path}

	if version.Compare(release, newestGo) > 0 {
		// Matching anchors do not prove that the added code fits, and the user
		// should not meet that as a compile error in their own build.
		if _, err := b.run(ctx, dir, "build", b.Flags[0], "sync", "runtime/coverage"); err != nil {
			return fmt.Errorf("it was written for %s to %s, and does not compile here: %w", oldestGo, newestGo, err)
		}
	}
	return nil
}

// run returns the standard output of the go command.
func (b *Build) run(ctx context.Context, dir string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, b.Go, args...)
	command.Dir = dir
	command.Env = append(command.Environ(), b.Env...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}
