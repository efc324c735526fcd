package run

import (
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge/stacks"
)

const (
	// watchInterval is long enough that an ordinary scenario ends before the first look.
	watchInterval = 100 * time.Millisecond
	// A wait on a mutex stops virtual time for good unless its holder is outside the
	// bubble. A wait for anything else outside, such as a socket, may take longer.
	looksForMutex, looksForOutside = 3, 50
	// spinTime is processor time, which a busy machine does not use up. It is a
	// hundred times what the slowest step of a small scenario takes.
	spinTime          = 2 * time.Second
	spinTimePerObject = 50 * time.Millisecond
	raceSlowdown      = 4
)

// watchdog judges a bubble by the states of its goroutines and the processor time
// that it uses, never by the wall clock alone.
type watchdog struct {
	play *Session
	// clock is the virtual time at the last look, and attempts the count of scheduling
	// attempts. since is the processor time when either last moved.
	clock    int64
	attempts int
	since    time.Duration
	// blocked counts the looks in a row at which nothing could run.
	blocked int
	// running holds, for each goroutine, the outer frames common to every look at
	// which it ran.
	running map[int]*sample
}

type sample struct {
	stacks.Goroutine
	looks int
}

// beat takes an attempt for a sign of life. A loop of attempts may only wait for time to
// pass, and the pace judges that by their count, however much each one costs.
//
//go:norace
func (w *watchdog) beat() bool {
	clock, attempts := w.play.journal.clock, w.play.pace.attempts
	changed := w.clock != clock || w.attempts != attempts
	w.clock, w.attempts = clock, attempts
	return changed
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func (w *watchdog) look() outcome {
	if w.beat() {
		w.since, w.blocked, w.running = processorTime(), 0, map[int]*sample{}
		return outcome{}
	}
	all := bubbleGoroutines()
	var waiting []stacks.Goroutine
	busy := false
	for _, g := range all {
		switch {
		case g.State == "running" || g.State == "runnable" || g.State == "preempted" || strings.HasPrefix(g.State, "GC "):
			busy = true
			w.sample(g)
		case !strings.HasSuffix(g.State, "(durable)"):
			waiting = append(waiting, g)
		}
	}
	if busy || len(waiting) == 0 {
		w.blocked = 0
		return w.checkSpin()
	}
	onMutex := !slices.ContainsFunc(waiting, func(g stacks.Goroutine) bool { return !strings.Contains(g.State, "Mutex") })
	if w.blocked++; w.blocked < looksForMutex || !onMutex && w.blocked < looksForOutside {
		return outcome{}
	}
	if onMutex && (w.play.Pauses.AnySleeping() || slices.ContainsFunc(all, mayHoldLock)) {
		return outcome{abandoned: true, inconclusive: "a goroutine slept while another waited on a mutex, which stops virtual time without lock control"}
	}
	if i := slices.IndexFunc(waiting, func(g stacks.Goroutine) bool { return !strings.Contains(g.State, "Mutex") }); i >= 0 {
		return outcome{abandoned: true, unfit: unfitWait(waiting[i])}
	}
	return outcome{abandoned: true, stall: stallOf(waiting)}
}

// mayHoldLock reports whether a goroutine sleeps in code that may do so under a lock.
// Kubernetes' own periodic loops do not.
func mayHoldLock(g stacks.Goroutine) bool {
	return strings.HasPrefix(g.State, "sleep") && slices.ContainsFunc(g.Functions, func(name string) bool {
		return !stacks.IsStandard(name) && !stacks.IsHarness(name) && !strings.HasPrefix(name, "k8s.io/")
	})
}

func (w *watchdog) sample(g stacks.Goroutine) {
	s := w.running[g.ID]
	if s == nil {
		s = &sample{Goroutine: g}
		w.running[g.ID] = s
	}
	common := 0
	for common < min(len(s.Functions), len(g.Functions)) && s.Functions[len(s.Functions)-1-common] == g.Functions[len(g.Functions)-1-common] {
		common++
	}
	s.Functions, s.looks = s.Functions[len(s.Functions)-common:], s.looks+1
}

func (w *watchdog) checkSpin() outcome {
	limit := spinTime + time.Duration(len(w.play.Scenario.Start))*spinTimePerObject
	if RaceDetector {
		limit *= raceSlowdown
	}
	if processorTime()-w.since < limit {
		return outcome{}
	}
	var busiest *sample
	for _, s := range w.running {
		if !s.IsOurs() && (busiest == nil || s.looks > busiest.looks) {
			busiest = s
		}
	}
	if busiest == nil {
		return outcome{abandoned: true, inconclusive: "the harness itself took too long"}
	}
	return outcome{abandoned: true, stall: &history.Stall{Spinning: true, Functions: []string{busiest.Culprit()}, Detail: busiest.Text}}
}
