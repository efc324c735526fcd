package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/dialect"
	"github.com/schedshake/schedshake/internal/search"
	"github.com/schedshake/schedshake/internal/worker"
	"github.com/schedshake/schedshake/targets/reference"
)

// builtin returns the target of a worker that is this program again: the BINARY that its
// arguments name, or else the reference scheduler.
func builtin() (*search.Suite, error) {
	if len(os.Args) == 1 {
		return search.NewSuite(reference.Scheduler()), nil
	}
	var target targetFlags
	cmd := new(cobra.Command)
	target.addBinaryFlags(cmd)
	if err := cmd.ParseFlags(os.Args[1:]); err != nil {
		return nil, err
	}
	target.Binary.Command = cmd.Flags().Args()
	kind, err := dialect.Find(target.Binary.Dialect)
	if err != nil {
		return nil, err
	}
	scheduler, err := binary.New(target.Binary, kind, worker.Scratch())
	if err != nil {
		return nil, err
	}
	return search.NewSuite(scheduler), nil
}
