package campaign

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/binary/netns"
	"github.com/schedshake/schedshake/internal/dialect"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
)

// slowdown is how many times longer a finding may take to shrink and measure.
func (t Target) slowdown() int {
	if kind, err := dialect.Find(t.Binary.Dialect); t.isBinary() && err == nil {
		return kind.Slowdown
	}
	return 1
}

// launcher returns the command for workers that run a BINARY: this program again.
func (t Target) launcher(ctx context.Context, console *Console) (command worker.Command, err error) {
	kind, err := dialect.Find(t.Binary.Dialect)
	if err != nil {
		return command, err
	}
	if err := t.Binary.Check(kind); err != nil {
		return command, err
	}
	if command.Path, err = os.Executable(); err != nil {
		return command, err
	}
	if command.Args, command.Launches = t.Binary.Arguments(), true; t.Binary.HostNetwork {
		return command, nil
	}
	switch command.Network, err = netns.Find(ctx, command.Path); {
	case ctx.Err() != nil:
		return command, ctx.Err()
	case err != nil && kind.Exposure != "":
		return command, fmt.Errorf("%s, and no network namespace can be made for it: %w\n"+
			"where that port is safe, as in a container of its own, pass --host-network", kind.Exposure, err)
	case err != nil:
		console.warn("the binary shares this machine's network, so switch its listeners off; no network namespace can be made: " + err.Error())
	}
	return command, nil
}

// checkSchedules fails unless a BINARY binds a pod that plainly fits. One that is stuck
// in its start breaks no rule, and passes every repro.
func (r *running) checkSchedules(ctx context.Context) error {
	for _, s := range binary.Canaries() {
		result, err := r.workers[0].Run(ctx, s, run.AsGiven)
		if err != nil || result.Stats.Counts["binds"] > 0 {
			return err
		}
	}
	return errors.New("this replay proved nothing: the scheduler binds no pod, even on an empty node")
}
