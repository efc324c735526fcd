package run

import (
	"net/http"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
)

// Program is a Target that is a process of its own. It runs in real time, and is launched
// in place of being started.
type Program interface {
	target.Target
	Launch(Launch) (Process, error)
	Timing() Timing
	// Installed returns the objects that its installation puts in a cluster.
	Installed() []scenario.Manifest
	// Adapt returns a generated object without the fields that the program's release lacks.
	Adapt(scenario.Manifest) scenario.Manifest
	// Promises returns what holds for a run, whose writes may configure the program.
	Promises(*history.History) history.Promises
	// Private returns the values among its arguments that may be secrets.
	Private() []string
	// Close ends every process, and allows no more. Any goroutine may call it.
	Close()
}

// Timing says how long a Program takes to act. Time in which it computes, or waits for a
// processor, comes on top. Times that are too short miss bugs, and never make one up.
type Timing struct {
	// Start passes between its first request for pods and its first decision.
	Start time.Duration
	// Step is enough for it to react to a step, and Settle to act on its own writes too.
	Step, Settle time.Duration
	// Final outlasts its first backoff and its periodic work.
	Final time.Duration
	// AnswersAlways says that it binds or refuses any pod, so that its silence is a hang. One with
	// queues may rightly ignore a pod whose queue is gone.
	AnswersAlways bool
}

// Launch is what one process gets.
type Launch struct {
	API http.Handler
	// Writes returns the cluster's writes so far.
	Writes func() []history.Write
	// Detector switches client-go's mutation detector on.
	Detector bool
	// Output, if set, hears each line that the process prints.
	Output func(line string)
}

// Process is one life of a Program.
type Process interface {
	// Connected reports whether it has asked for the pods.
	Connected() bool
	// Busy reports whether it has a processor or waits for one. It may always say no.
	Busy() bool
	// Refresh brings the files that it takes from the cluster up to date.
	Refresh() error
	// Ended is closed once it has ended.
	Ended() <-chan struct{}
	// Kill ends it and all that it started.
	Kill() Remains
}

// Remains is what a process left.
type Remains struct {
	// Status says how it ended, if it did so by itself.
	Status string
	// Crash is the text of a panic or exit, if it ended by itself and is to blame.
	Crash string
	// Excuse says why it ended, if it is not to blame.
	Excuse string
	// Output is the end of what it printed.
	Output string
	Races  []string
	// RaceDetector and MutationDetector say that these ran.
	RaceDetector, MutationDetector bool
	Altered                        []history.Alteration
}
