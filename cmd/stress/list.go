package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/campaign"
	"github.com/schedshake/schedshake/internal/output/report"
)

func listCommand(console *campaign.Console) *cobra.Command {
	var target targetFlags
	cmd := &cobra.Command{
		Use: "list defects|rules " + targetUse, Short: "List a target's planted defects or its rules",
		Args: beforeBinary(cobra.RangeArgs(1, 2)), ValidArgs: []string{"defects", "rules"},
	}
	target.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] != "defects" && args[0] != "rules" {
			return usageError("cannot list %q: choose defects or rules", args[0])
		}
		options, err := target.resolve(cmd, args[1:])
		if err != nil {
			return err
		}
		hello, err := campaign.Describe(cmd.Context(), options, console)
		if err != nil {
			return err
		}
		lines := hello.Info.Defects
		if args[0] == "rules" {
			lines = nil
			for _, rule := range hello.Rules {
				lines = append(lines, rule.Name+"\t"+rule.Summary)
			}
		}
		table := tabwriter.NewWriter(console.Out, 0, 0, 2, ' ', 0)
		for _, line := range lines {
			_, _ = fmt.Fprintln(table, report.Printable(line)) // Flush returns the error.
		}
		return table.Flush()
	}
	return cmd
}
