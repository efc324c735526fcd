package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/scaffold/buildinfo"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Name this build", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "schedshake stress", buildinfo.Read(), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
			return err
		},
	}
}
