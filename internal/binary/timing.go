package binary

import (
	"net/http"
	"time"

	"github.com/schedshake/schedshake/harness/history"
)

// Timing says how long a binary takes to act. Time in which it computes, or waits for a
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
