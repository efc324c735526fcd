package main

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/campaign"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/output/report"
)

const (
	// These only catch a slip of the keyboard. The first is also the limit of a scenario file.
	maxSteps   = 100_000
	maxWorkers = 1024
	// mostBinaryWorkers bounds the default, since each has a whole scheduler in memory.
	mostBinaryWorkers = 16
	// startOnlyRuns is how often --steps 0 runs the starting state. The runs differ
	// only in the scheduler's own random choices.
	startOnlyRuns = 8
)

func runCommand(console *campaign.Console) *cobra.Command {
	var target targetFlags
	var o campaign.Search
	cmd := &cobra.Command{Use: "run " + targetUse, Short: "Search for scenarios that break a rule", Args: beforeBinary(cobra.MaximumNArgs(1))}
	flags := cmd.Flags()
	flags.DurationVar(&o.Duration, "duration", 30*time.Second, "how long to search; building and shrinking come on top")
	flags.DurationVar(&o.ShrinkTime, "shrink-time", 10*time.Minute, "how long to shrink all findings for at most, or 0 for no limit")
	flags.Uint64Var(&o.Scenarios, "scenarios", 0, "run this many scenarios; alone, it lifts the default duration")
	flags.Uint64Var(&o.Seed, "seed", 0, "the campaign's seed (default random, and 0 with --shard)")
	flags.IntVar(&o.Workers, "workers", runtime.GOMAXPROCS(0), "how many processes run scenarios; twice as many for a BINARY")
	flags.StringVar(&o.Out, "out", "findings", "the `folder` for repros and summary.json")
	flags.BoolVar(&o.FailFast, "fail-fast", false, "stop at the first finding that is not known")
	flags.IntVar(&o.Steps, "steps", 0, "exactly this many steps in each scenario; 0 runs the starting state alone (default varied)")
	flags.StringArrayVar(&o.From, "from", nil, "start every scenario from the manifests in this `file`, folder or - for standard input, status included (repeatable)")
	flags.StringVar(&o.Around, "around", "", "search only near the scenario in this `repro`, with every pause site")
	flags.StringVar(&o.Corpus, "corpus", "", "keep interesting scenarios in this `folder`, and resume from them")
	flags.StringVar(&o.Baseline, "baseline", "", "fail only for findings that this earlier `PACKAGE`, or git:REF, does not have")
	shard := flags.String("shard", "", "run only part `I/N` of the scenarios, with I from 0; --scenarios counts all parts")
	flags.StringSliceVar(&o.Without, "without-feedback", nil, "do without these `kinds`, to measure what each gains: code, order, trace")
	flags.Lookup("without-feedback").Hidden = true
	target.add(cmd)
	// However a run fails to start, an earlier one's verdict must not stand for it.
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if flags.Changed("out") {
			report.Withdraw(o.Out)
		}
		return err
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		report.Withdraw(o.Out)
		switch {
		case o.Duration <= 0:
			return usageError("--duration must be more than 0")
		case o.ShrinkTime < 0:
			return usageError("--shrink-time must not be negative")
		case flags.Changed("scenarios") && o.Scenarios == 0:
			return usageError("--scenarios must be at least 1")
		case o.Workers < 1 || o.Workers > maxWorkers:
			return usageError("--workers must be between 1 and %d", maxWorkers)
		case o.Around != "" && (len(o.From) > 0 || flags.Changed("steps") || len(o.Without) > 0):
			return usageError("--around takes the starting state and the steps from its repro: drop --from and --steps")
		case o.Steps < 0 || o.Steps > maxSteps:
			return usageError("--steps must be between 0 and %d", maxSteps)
		}
		if o.Scenarios > 0 && !flags.Changed("duration") {
			o.Duration = 0
		}
		if !flags.Changed("steps") {
			o.Steps = generate.AnyLength
		} else if o.Steps == 0 && o.Scenarios == 0 {
			o.Scenarios = startOnlyRuns
		}
		if flags.Changed("shard") {
			if err := o.Shard.UnmarshalText([]byte(*shard)); err != nil {
				return usageError("--shard: %w", err)
			}
		} else if !flags.Changed("seed") {
			o.Seed = uint64(rand.Uint32())
		}
		if o.Common, err = target.resolve(cmd, args); err != nil {
			return err
		}
		if flags.Changed("baseline") && (o.Dir == "" || strings.TrimPrefix(o.Baseline, "git:") == "") {
			return usageError("--baseline compares a PACKAGE with another, or with git:REF")
		}
		if len(o.Binary.Command) > 0 && !flags.Changed("workers") {
			// A scenario in real time is mostly waiting.
			o.Workers = min(2*o.Workers, mostBinaryWorkers)
		}
		return campaign.Run(cmd.Context(), o, console)
	}
	return cmd
}
