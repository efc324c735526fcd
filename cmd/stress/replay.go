package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/campaign"
)

func replayCommand(console *campaign.Console) *cobra.Command {
	cmd, o := rerunCommand(console, "replay", "Run a scenario file, and exit 1 if its finding comes back", campaign.Replay)
	cmd.Flags().IntVar(&o.Count, "count", 0, "how often to run it (default 20, or fewer if it is slow)")
	return cmd
}

func shrinkCommand(console *campaign.Console) *cobra.Command {
	cmd, o := rerunCommand(console, "shrink", "Make a failing scenario file as small as it goes", campaign.Shrink)
	cmd.Flags().StringVar(&o.Out, "out", "", "the `file` to write (default FILE, ending in .min.yaml)")
	return cmd
}

func rerunCommand(console *campaign.Console, name, short string, do func(context.Context, campaign.Rerun, *campaign.Console) error) (*cobra.Command, *campaign.Rerun) {
	var target targetFlags
	var o campaign.Rerun
	cmd := &cobra.Command{Use: name + " FILE " + targetUse, Short: short, Args: beforeBinary(cobra.RangeArgs(1, 2))}
	target.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if cmd.Flags().Changed("count") && o.Count < 1 {
			return usageError("--count must be at least 1")
		}
		if o.Common, err = target.resolve(cmd, args[1:]); err != nil {
			return err
		}
		o.File = args[0]
		return do(cmd.Context(), o, console)
	}
	return cmd, &o
}
