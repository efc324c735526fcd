// Command stress searches for bugs in a Kubernetes scheduler, and replays and
// shrinks what it finds. Run `stress help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/schedshake/schedshake/internal/binary/netns"
	"github.com/schedshake/schedshake/internal/campaign"
	"github.com/schedshake/schedshake/internal/output/report"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/worker"
)

const (
	exitClean = iota
	exitFound
	exitUsage
	exitCannotRun
)

func main() {
	netns.Enter()
	if worker.Summoned() {
		worker.Serve(builtin())
	}
	os.Exit(execute(os.Args[1:]))
}

func rootCommand(console *campaign.Console) *cobra.Command {
	root := &cobra.Command{
		Use: "stress", Short: "Find ordering bugs in a Kubernetes scheduler",
		Long: "Find ordering bugs in a Kubernetes scheduler.\n\n" +
			"A PACKAGE is the folder of a fuzz test that calls harness.Fuzz. A BINARY is any\nscheduler program; {kubeconfig} in its arguments is replaced. With neither, the\nbuilt-in reference scheduler is the target.\n\n" +
			"Exit codes: 0 nothing found; 1 a finding; 2 bad usage or input; 3 the harness or the\ntarget could not run, or the run proved nothing.",
		SilenceErrors: true, SilenceUsage: true,
	}
	root.AddCommand(runCommand(console), replayCommand(console), shrinkCommand(console), exportCommand(console),
		mergeCommand(), compareCommand(), initCommand(), listCommand(console), versionCommand())
	return root
}

func execute(args []string) (code int) {
	defer func() {
		// A panic would exit with 2, which means bad input.
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "stress: internal error: %v\n%s", cause, debug.Stack())
			code = exitCannotRun
		}
	}()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	console := &campaign.Console{Out: os.Stdout, Err: os.Stderr}
	// Cobra's own errors, which all come before a command runs, are about usage.
	ran := false
	root := rootCommand(console)
	for _, command := range root.Commands() {
		runE := command.RunE
		command.RunE = func(cmd *cobra.Command, args []string) error {
			ran = true
			return runE(cmd, args)
		}
	}
	root.SetOut(console.Out)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, campaign.ErrFound):
		return exitFound
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	for line := range strings.SplitSeq("stress: "+err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, report.Printable(line))
	}
	if !ran || errors.As(err, new(run.InputError)) {
		return exitUsage
	}
	return exitCannotRun
}

func usageError(format string, args ...any) error {
	return run.InputError{Cause: fmt.Errorf(format, args...)}
}
