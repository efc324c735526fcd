package main

import (
	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/scaffold"
)

func initCommand() *cobra.Command {
	var o scaffold.Options
	cmd := &cobra.Command{Use: "init DIR --kubernetes VERSION", Short: "Write a fuzz test and a go.mod for a Kubernetes release", Args: cobra.ExactArgs(1)}
	flags := cmd.Flags()
	flags.StringVar(&o.Kubernetes, "kubernetes", "", "a `release` such as v1.37.2, or the folder of a working tree")
	flags.StringVar(&o.Checkout, "schedshake", "", "use the checkout of schedshake in this `folder` (default this program's own source)")
	flags.BoolVar(&o.Tidy, "tidy", true, "run go mod tidy on a new go.mod")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.Dir = args[0]; o.Kubernetes == "" || o.Dir == "" {
			return usageError("init needs a folder and --kubernetes, such as: stress init fuzz --kubernetes v1.37.2")
		}
		return scaffold.Init(cmd.Context(), o, func(line string) { cmd.Println(report.Printable(line)) })
	}
	return cmd
}
