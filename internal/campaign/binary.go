package campaign

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/schedshake/schedshake/internal/netns"
	"github.com/schedshake/schedshake/internal/program"
	"github.com/schedshake/schedshake/internal/worker"
)

// slowdown is how many times longer a finding may take to shrink and measure. A run of a
// binary takes a second or so, and one of YuniKorn several.
func (t Target) slowdown() int {
	switch {
	case !t.isBinary():
		return 1
	case t.Binary.Dialect == program.YuniKorn:
		return 8
	}
	return 4
}

// launcher returns the command for workers that run a BINARY: this program again.
func (t Target) launcher(ctx context.Context, console *Console) (command worker.Command, err error) {
	if err := t.Binary.Check(); err != nil {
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
	case err != nil && t.Binary.Dialect == program.YuniKorn:
		return command, fmt.Errorf("YuniKorn listens on port 9080 of every interface, and no network namespace can be made for it: %w\n"+
			"where that port is safe, as in a container of its own, pass --host-network", err)
	case err != nil:
		console.warn("the binary shares this machine's network, so switch its listeners off; no network namespace can be made: " + err.Error())
	}
	return command, nil
}

// checkSchedules fails unless a BINARY binds a pod that plainly fits. One that is stuck
// in its start breaks no rule, and passes every repro.
func (r *rig) checkSchedules(ctx context.Context) error {
	for _, s := range program.Canaries() {
		result, err := r.workers[0].Run(ctx, s, false)
		if err != nil || result.Stats.Counts["binds"] > 0 {
			return err
		}
	}
	return errors.New("this replay proved nothing: the scheduler binds no pod, even on an empty node")
}
