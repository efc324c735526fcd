package binary

import (
	"slices"
	"time"

	"github.com/schedshake/schedshake/harness/history"
)

const (
	// These bound how much longer a busy process makes a wait, so that one which is always
	// busy still gets to the end.
	mostStretch, longestStretch = 20, 3 * time.Second
	// detectorPeriod is a little more than the time between two looks of the mutation detector.
	detectorPeriod = 1100 * time.Millisecond
	// A settle ends after this many quiet times, whatever goes on.
	mostQuietTimes = 4
	// longestFault is how long a settle waits for pauses, lags and relists, beyond what the
	// scenario asks for. It covers an informer's longest backoff.
	longestFault = time.Minute
)

// await lets the process have some idle time, unless it ends or done says so. Polls at
// which it is busy do not count, so a slow machine sees as much as a fast one.
func (l *play) await(d, most time.Duration, done func() bool) {
	poll := min(max(d/3, time.Millisecond), 25*time.Millisecond)
	for deadline := time.Now().Add(most); d > 0 && !l.over() && !done() && time.Now().Before(deadline); {
		nap := min(d, poll)
		if time.Sleep(nap); nap < time.Millisecond || !l.process.Busy() {
			d -= nap
		}
	}
}

func (l *play) sleep(d time.Duration) {
	l.await(d, d+min(d*mostStretch, longestStretch), func() bool { return false })
}

// settle waits until faults have run out and no pod has been written for a while.
func (l *play) settle(step int, final bool) {
	l.Cluster.EndFaults()
	defer l.Pauses.Disarm()
	quiet := l.timing.Settle
	if final {
		quiet = l.timing.Final
	}
	calm := func() bool { return l.Cluster.Idle() && !l.Pauses.AnySleeping() }
	deadline := time.Now().Add(longestFault + heldUp(l.Scenario.Steps))
	for range mostQuietTimes {
		for !calm() && !l.over() && time.Now().Before(deadline) {
			time.Sleep(5 * time.Millisecond)
		}
		before := l.Cluster.Now().Revision
		stirred := func() bool {
			return slices.ContainsFunc(l.writes()[before:], func(w history.Write) bool { return w.Resource == "pods" })
		}
		if l.sleep(quiet); !stirred() && !l.Pauses.AnySleeping() {
			break
		}
	}
	if final && l.detector {
		l.sleep(detectorPeriod)
	}
	if !l.over() {
		l.Settles = append(l.Settles, history.Settle{Moment: l.Cluster.Now(), Process: len(l.Starts) - 1, Step: step, Final: final})
	}
}
