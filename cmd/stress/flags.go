package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/campaign"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/targets/reference"
)

// targetFlags are those of every command that takes a TARGET.
type targetFlags struct {
	campaign.Common
	defects, gates []string
}

func (t *targetFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&t.Race, "race", false, "build the PACKAGE with the race detector")
	flags.BoolVar(&t.Locks, "locks", true, "build the PACKAGE with lock control")
	flags.StringVar(&t.Fuzz, "fuzz", "", "the `name` of the fuzz function, if the PACKAGE has several")
	flags.StringVar(&t.Modfile, "modfile", "", "build the PACKAGE with this go.mod `file`")
	flags.StringVar(&t.Keep, "keep-build", "", "keep the build in this `file`, or use the one that is there, for a benchmark that runs it many times")
	flags.Lookup("keep-build").Hidden = true
	flags.StringSliceVar(&t.gates, "feature-gates", nil, "feature `gates` of the target, as A=true,B=false")
	flags.StringSliceVar(&t.defects, "defect", nil, "switch on the planted defect of this `name`, or none")
	flags.StringArrayVar(&t.Known, "known", nil, "a `file` of findings that do not fail the run, or none to drop the target's lists (repeatable)")
	flags.StringSliceVar(&t.Only, "rule", nil, "check only the rule of this `name` (repeatable)")
	flags.StringSliceVar(&t.Skip, "skip-rule", nil, "do not check the rule of this `name` (repeatable)")
	t.addBinaryFlags(cmd)
	complete(cmd, "defect", func() []string { return append(reference.Scheduler().Info().Defects, "none") })
	complete(cmd, "rule", ruleNames)
	complete(cmd, "skip-rule", ruleNames)
}

// complete offers a flag's values to the shell.
func complete(cmd *cobra.Command, flag string, values func() []string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return values(), cobra.ShellCompDirectiveNoFileComp
	})
}

func ruleNames() (names []string) {
	for _, rule := range judge.All() {
		names = append(names, rule.Name)
	}
	return names
}

// resolve returns the options, given what is left of the arguments.
func (t *targetFlags) resolve(cmd *cobra.Command, target []string) (campaign.Common, error) {
	options := t.Common
	options.RaceAsNeeded = !cmd.Flags().Changed("race")
	target, err := takeBinary(cmd, target, &options.Binary)
	if err != nil {
		return options, err
	}
	if len(target) > 0 {
		if options.Dir = target[0]; options.Dir == "" {
			return options, usageError("the PACKAGE is empty")
		}
	}
	for _, name := range []string{"race", "fuzz", "modfile"} {
		if flag := cmd.Flag(name); options.Dir == "" && flag.Value.String() != flag.DefValue {
			return options, usageError("--%s needs a PACKAGE, such as targets/reference", name)
		}
	}
	if t.defects != nil {
		options.Defects = slices.DeleteFunc(t.defects, func(name string) bool { return name == "none" })
	}
	for _, gate := range t.gates {
		name, text, _ := strings.Cut(gate, "=")
		on, err := strconv.ParseBool(strings.TrimSpace(text))
		if err != nil {
			return options, usageError("--feature-gates: %q is not NAME=true or NAME=false", gate)
		}
		if options.FeatureGates == nil {
			options.FeatureGates = map[string]bool{}
		}
		options.FeatureGates[strings.TrimSpace(name)] = on
	}
	return options, nil
}
