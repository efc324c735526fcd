// Package binary runs a scheduler binary as a target: one process for each scenario, with
// a home, an environment and an API address of its own.
package binary

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/scenariofile"
	"github.com/schedshake/schedshake/internal/run"
)

// binary implements run.Player.
type binary struct {
	Spec
	Setup
	build       build
	certificate certificate
	crds        string
	scratch     string

	// These say that it has been seen to connect, and to change a cached object.
	tried, mutates bool

	mu     sync.Mutex
	live   *process
	closed bool
}

// New returns the target for a binary. It keeps its files in scratch, and removes that when
// it is closed. The calling process must start no children of its own: from here on it
// adopts the binary's orphans, and kills every child that it has.
func New(spec Spec, dialect Dialect, scratch string) (run.Player, error) {
	if err := spec.Check(dialect); err != nil {
		return nil, err
	}
	path, err := exec.LookPath(spec.Command[0])
	if err != nil {
		return nil, err
	}
	b := &binary{Spec: spec, build: readBuild(path), scratch: scratch}
	if b.Setup, err = dialect.SetUp(spec); err != nil {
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
	info := b.Describe(gates, b.build.kubernetes)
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

// promises returns what holds for a run, whose writes may configure the binary.
func (b *binary) promises(h *history.History) history.Promises {
	if b.PromisesOf == nil {
		return b.Info().Promises
	}
	promises := b.PromisesOf(h)
	promises.Gates = b.gates()
	return promises
}

func (b *binary) Start(context.Context, target.Env) (target.Instance, error) {
	return nil, errors.New("a binary cannot run in virtual time")
}

func (b *binary) Launch(launch Launch) (*process, error) {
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
