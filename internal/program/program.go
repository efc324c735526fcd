// Package program runs a scheduler binary as a target: one process for each scenario, with
// a home, an environment and an API address of its own.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/scenariofile"
)

// binary implements run.Program.
type binary struct {
	Spec
	setup
	build       build
	certificate certificate
	crds        string
	scratch     string

	mu     sync.Mutex
	live   *process
	closed bool
}

// New returns the target for a binary. It keeps its files in scratch, and removes that when
// it is closed. The calling process must start no children of its own: from here on it
// adopts the binary's orphans, and kills every child that it has.
func New(spec Spec, scratch string) (run.Program, error) {
	if err := spec.Check(); err != nil {
		return nil, err
	}
	path, err := exec.LookPath(spec.Command[0])
	if err != nil {
		return nil, err
	}
	b := &binary{Spec: spec, build: readBuild(path), scratch: scratch}
	if b.setup, err = setUp(spec); err != nil {
		return nil, run.InputError{Cause: err}
	}
	if spec.CRDs != "" {
		if b.crds, err = scenariofile.ReadCRDs(spec.CRDs); err != nil {
			return nil, badInput("--crds: %w", err)
		}
	}
	if b.certificate, err = newCertificate(); err != nil {
		return nil, err
	}
	adoptOrphans()
	return b, nil
}

func (b *binary) Info() target.Info {
	gates := b.gates()
	info := b.describe(gates, b.build)
	info.Promises.Gates = gates
	info.CRDs += "\n" + b.crds
	if info.ServerVersion = b.ServerVersion; b.build.minor > 0 {
		info.ServerVersion = cmp.Or(b.ServerVersion, fmt.Sprint("1.", b.build.minor))
	}
	if b.SchedulerName != "" {
		info.Promises.SchedulerNames = []string{b.SchedulerName}
	}
	return info
}

func (b *binary) Promises(h *history.History) history.Promises {
	if b.promises != nil {
		promises := b.promises(h)
		promises.Gates = b.gates()
		return promises
	}
	return b.Info().Promises
}

func (b *binary) Start(context.Context, target.Env) (target.Instance, error) {
	return nil, errors.New("a binary cannot run in virtual time")
}

func (b *binary) Timing() run.Timing { return b.timing }

func (b *binary) Installed() []scenario.Manifest { return slices.Clone(b.installed) }

func (b *binary) Launch(launch run.Launch) (run.Process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, errors.New("the worker is ending")
	}
	p, err := b.start(launch)
	if err != nil {
		return nil, fmt.Errorf("the binary cannot be started: %w", err)
	}
	b.live = p
	return p, nil
}

func (b *binary) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed = true; b.live != nil {
		b.live.end()
	}
	_ = os.RemoveAll(b.scratch) // Whoever made it removes it too, if it is still alive.
}
