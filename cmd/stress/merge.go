package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/campaign"
	"github.com/schedshake/schedshake/internal/output/ci"
	"github.com/schedshake/schedshake/internal/output/merge"
	"github.com/schedshake/schedshake/internal/output/report"
)

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "merge --out DIR DIR...", Short: "Join the summaries, findings and corpora of shards", Args: cobra.MinimumNArgs(1)}
	out := cmd.Flags().String("out", "", "the `folder` to write")
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		if *out == "" {
			return usageError("merge needs --out")
		}
		summary, err := merge.Merge(*out, dirs)
		if err != nil {
			return err
		}
		text := ""
		for _, f := range summary.New() {
			text += report.Printable(fmt.Sprintf("FAIL %s (%d hits): %s/%s", f.Signature, f.Hits, *out, f.Repro)) + "\n"
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), text, summary.Text())
		if err = errors.Join(err, ci.Publish(summary, *out)); err != nil {
			return err
		}
		if len(summary.Incomplete) > 0 {
			return usageError("the merge is incomplete:\n%s", strings.Join(summary.Incomplete, "\n"))
		}
		return campaign.Verdict(summary)
	}
	return cmd
}

func compareCommand() *cobra.Command {
	return &cobra.Command{
		Use: "compare BASE_DIR NEW_DIR", Short: "List the findings that are new, gone and common between two runs", Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			comparison, err := merge.Compare(dirs[0], dirs[1])
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), comparison.Text())
			switch base, next := comparison.Base.Shortfall(), comparison.Next.Shortfall(); {
			case base != "":
				return fmt.Errorf("%s proved nothing: %s", dirs[0], base)
			case comparison.Regressed():
				return campaign.ErrFound
			case next != "":
				return fmt.Errorf("%s proved nothing: %s", dirs[1], next)
			}
			return err
		},
	}
}
