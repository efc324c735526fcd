// Package worker runs scenarios in a child process, so that a crash or a hang has an
// owner and costs only that process. The two sides talk in JSON lines on descriptors
// 3 and 4, since standard output is the user's.
package worker

import (
	"os"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/evidence"
	"github.com/schedshake/schedshake/internal/private"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/invariants"
)

// variable marks a process as a worker, and holds the version of the protocol.
const (
	variable = "SCHEDSHAKE_WORKER"
	protocol = "2"
)

// scratchVariable names a folder that lasts as long as a worker which launches processes.
const scratchVariable = "SCHEDSHAKE_SCRATCH"

// Scratch returns that folder.
func Scratch() string { return os.Getenv(scratchVariable) }

// Setup is the first request: what the command line adds to the fuzz test.
type Setup struct {
	Settings target.Settings
	// Only and Skip name rules.
	Only, Skip []string
	// Start holds the objects of the files that From names.
	Start []scenario.Manifest
	From  []string
	// Misspelt lists fields of theirs that are an error unless this build knows them.
	Misspelt []string
	// WithoutOwnStart leaves out the fuzz test's starting state.
	WithoutOwnStart bool
	// Steps is the length of generated scenarios, or generate.AnyLength.
	Steps int
	Seed  uint64
	// Around, if set, keeps the search near this scenario.
	Around *scenario.Scenario
	// Corpus is the absolute path of a folder of scenarios to resume from and add to.
	Corpus string
	// Blind makes every scenario a fresh one, to measure what guidance gains.
	Blind bool
}

// Hello is the reply to Setup.
type Hello struct {
	Info target.Info
	// Rules lists every rule that the worker has, and Checked those that it applies.
	Rules   []RuleInfo
	Checked []string
	// KnownFiles holds the fuzz test's own lists of known findings. NoBuiltinKnown
	// says that it drops the target's.
	KnownFiles     []string
	NoBuiltinKnown bool
	Locks, Race    bool
	// Unrelated says that no scenario of the search is made from another.
	Unrelated bool
	// Objects counts those of the starting state.
	Objects int
	// Private holds the words that are taken out of what the scheduler prints.
	Private private.Words
}

// RuleInfo describes a rule.
type RuleInfo struct{ Name, Summary string }

// Batch asks for the scenarios from First up to End, which it leaves out.
type Batch struct {
	First, End uint64
	// Deadline, if set, ends the batch early.
	Deadline time.Time
}

// Found is a finding, with its scenario unless the worker has sent enough of those.
type Found struct {
	Finding  invariants.Finding
	Scenario *scenario.Scenario
}

type request struct {
	Setup *Setup `json:",omitempty"`
	Batch *Batch `json:",omitempty"`
	// Make asks for a recipe's scenario.
	Make *recipe `json:",omitempty"`
	// Resolve asks for a scenario with the objects that it refers to.
	Resolve *scenario.Scenario `json:",omitempty"`
	Run     *scenario.Scenario `json:",omitempty"`
	Trace   *traceRequest      `json:",omitempty"`
	// WithoutPlugins applies to Run.
	WithoutPlugins bool `json:",omitempty"`
}

// reply is one line from the worker. Any number of Starting and Found lines come
// before the one that ends a request.
type reply struct {
	Starting *recipe `json:",omitempty"`
	Found    *Found  `json:",omitempty"`

	Done     bool               `json:",omitempty"`
	Hello    *Hello             `json:",omitempty"`
	Stats    *run.Stats         `json:",omitempty"`
	Pending  run.Fates          `json:",omitempty"`
	Scenario *scenario.Scenario `json:",omitempty"`
	Result   *run.Result        `json:",omitempty"`
	Trace    *evidence.Trace    `json:",omitempty"`
	Error    string             `json:",omitempty"`
	BadInput bool               `json:",omitempty"`
	// Retire asks to be replaced.
	Retire bool `json:",omitempty"`
}
