package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/campaign"
)

func exportCommand(console *campaign.Console) *cobra.Command {
	var format string
	choices := strings.Join(campaign.Formats, ", ")
	cmd, _ := rerunCommand(console, "export", "Print a repro as a Go test, a kubectl script, a page or an issue",
		func(ctx context.Context, o campaign.Rerun, console *campaign.Console) error {
			if !slices.Contains(campaign.Formats, format) {
				return usageError("--format must be one of %s", choices)
			}
			return campaign.Export(ctx, o, format, console)
		})
	cmd.Flags().StringVar(&format, "format", "", "one of "+choices)
	complete(cmd, "format", func() []string { return campaign.Formats })
	return cmd
}
