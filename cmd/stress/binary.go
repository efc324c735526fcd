package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/binary"
	"github.com/schedshake/schedshake/internal/dialect"
)

const targetUse = "[PACKAGE | -- BINARY ARG...]"

func (t *targetFlags) addBinaryFlags(cmd *cobra.Command) {
	flags, spec := cmd.Flags(), &t.Binary
	flags.StringVar(&spec.Dialect, "dialect", "", "what `kind` of scheduler the BINARY is: "+strings.Join(dialect.Names(), ", ")+" (default a repro's own, or kube)")
	flags.StringVar(&spec.CRDs, "crds", "", "serve the BINARY the CustomResourceDefinitions in this `folder` or file")
	flags.StringVar(&spec.ServerVersion, "server-version", "", "the Kubernetes `version` that the API reports to the BINARY (default its own)")
	flags.StringVar(&spec.SchedulerName, "scheduler-name", "", "the `name` by which pods choose the BINARY, if not the usual one")
	flags.BoolVar(&spec.HostNetwork, "host-network", false, "run the BINARY in this machine's network, not in one of its own")
	complete(cmd, "dialect", dialect.Names)
}

// beforeBinary applies a check to the arguments before "--".
func beforeBinary(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args = args[:dash]
		}
		return check(cmd, args)
	}
}

// takeBinary moves the words after "--" from the end of the arguments to the spec.
func takeBinary(cmd *cobra.Command, args []string, spec *binary.Spec) (rest []string, err error) {
	dash := cmd.ArgsLenAtDash()
	if dash < 0 {
		for _, name := range []string{"dialect", "crds", "server-version", "scheduler-name", "host-network"} {
			if cmd.Flags().Changed(name) {
				return nil, usageError("--%s needs a BINARY, after --", name)
			}
		}
		return args, nil
	}
	if spec.Command = cmd.Flags().Args()[dash:]; len(spec.Command) == 0 || spec.Command[0] == "" {
		return nil, usageError("name a BINARY after --")
	}
	if len(args) > len(spec.Command) {
		return nil, usageError("name a PACKAGE or a BINARY, not both")
	}
	for _, name := range []string{"race", "locks", "fuzz", "modfile", "feature-gates", "defect"} {
		if cmd.Flags().Changed(name) {
			return nil, usageError("--%s is not for a BINARY, which runs as it was built and takes its own arguments after --", name)
		}
	}
	return nil, nil
}
