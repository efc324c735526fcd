package binary

import (
	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
)

// Dialect is how one kind of scheduler runs as a binary.
type Dialect struct {
	Name  string
	SetUp func(Spec) (Setup, error)
	// Slowdown is how many times longer than in virtual time a finding may take to shrink and measure.
	Slowdown int
	// Exposure, if set, says why it must not share this machine's network unless the user asks for that.
	Exposure string
	// These say that it takes --scheduler-name, and ConfigPlaceholder in its arguments.
	AnyName, TakesConfig bool
}

// Setup is what a dialect makes of a command line.
type Setup struct {
	// Words is the command, and may have placeholders that the user did not write.
	Words []string
	// Describe takes the release of kube-scheduler in the binary, if it is known to have one.
	Describe func(gates history.Gates, kubernetes string) target.Info
	Timing   Timing
	Memory   Memory
	// Installed holds the objects that its installation puts in a cluster.
	Installed []scenario.Manifest
	// Variables returns additions to the environment, given the process's own folder.
	Variables func(dir string) []string
	// Config, if set, returns the text of the file that ConfigPlaceholder stands for.
	Config func(kubeconfig string, writes []history.Write) (string, error)
	// CopiesConfig says that this is the user's own, and never changes.
	CopiesConfig bool
	// PromisesOf is set if they depend on a scenario.
	PromisesOf func(*history.History) history.Promises
}
