// Package worker runs scenarios in a child process, so that a crash or a hang has an
// owner and costs only that process. The two sides talk in JSON lines on descriptors
// 3 and 4, since standard output is the user's.
package worker

import (
	"encoding/json"
	"os"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/coverage"
	"github.com/schedshake/schedshake/internal/judge"
	"github.com/schedshake/schedshake/internal/output/evidence"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// variable marks a process as a worker, and holds the version of the protocol.
const (
	variable = "SCHEDSHAKE_WORKER"
	protocol = "4"
)

// scratchVariable names a folder that lasts as long as a worker which launches processes.
const scratchVariable = "SCHEDSHAKE_SCRATCH"

// Scratch returns that folder.
func Scratch() string { return os.Getenv(scratchVariable) }

// Batch asks for the scenarios from First up to End, which it leaves out.
type Batch struct {
	First, End uint64
	// Deadline, if set, ends the batch early.
	Deadline time.Time
}

// Found is a finding and its scenario.
type Found struct {
	Finding  judge.Finding
	Scenario *scenario.Scenario
}

type request struct {
	Setup *search.Setup `json:",omitempty"`
	Batch *Batch        `json:",omitempty"`
	Guide search.Guide  `json:",omitzero"`
	// Make asks for a plan's scenario, given its family's Lead.
	Make *search.Plan `json:",omitempty"`
	Lead *search.Lead `json:",omitempty"`
	// Blocks asks for those of the code that has coverage counters.
	Blocks bool `json:",omitempty"`
	// Resolve asks for a scenario with the objects that it refers to.
	Resolve *scenario.Scenario `json:",omitempty"`
	Run     *scenario.Scenario `json:",omitempty"`
	Trace   *traceRequest      `json:",omitempty"`
	// Variant and WithHits apply to Run.
	Variant  run.Variant `json:",omitempty"`
	WithHits bool        `json:",omitempty"`
}

// reply is one line from the worker. Any number of Starting and Found lines come
// before the one that ends a request.
type reply struct {
	Starting *search.Plan `json:",omitempty"`
	Found    *Found       `json:",omitempty"`

	Done     bool                `json:",omitempty"`
	Hello    *search.Description `json:",omitempty"`
	Stats    *run.Stats          `json:",omitempty"`
	Signal   *search.Signal      `json:",omitempty"`
	Pending  run.Fates           `json:",omitempty"`
	Made     json.RawMessage     `json:",omitempty"`
	Blocks   coverage.Profile    `json:",omitempty"`
	Scenario *scenario.Scenario  `json:",omitempty"`
	Result   *run.Result         `json:",omitempty"`
	Hits     []run.Hit           `json:",omitempty"`
	Trace    *evidence.Trace     `json:",omitempty"`
	Error    string              `json:",omitempty"`
	BadInput bool                `json:",omitempty"`
	// Retire asks to be replaced.
	Retire bool `json:",omitempty"`
}
