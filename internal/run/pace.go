package run

import (
	"time"

	"github.com/schedshake/schedshake/internal/run/lane"
)

// pace lets virtual time pass under a scheduler that retries in a tight loop. Work takes
// no virtual time, so a loop that only waits for something to finish would never end.
type pace struct {
	hiddenMutex
	// limit is more attempts than the scenario's pods need within one step.
	limit int

	since    time.Time
	attempts int
	// nap grows for as long as the loop goes on.
	nap time.Duration
	// Other goroutines report attempts during a nap, so naps are counted: all, and those of the greatest length.
	naps, longestNaps int
}

func newPace(scenarioSize int) *pace { return &pace{limit: 100 + 10*scenarioSize} }

//go:norace
func (p *pace) attempt() {
	p.lock()
	if now := time.Now(); now.Sub(p.since) >= StepGap {
		p.since, p.attempts, p.nap = now, 0, StepGap
	}
	p.attempts++
	// Once a loop has shown itself, fewer attempts tell that it goes on.
	nap, tight := p.nap, p.attempts > p.limit || p.nap > StepGap && p.attempts > p.limit/4
	if tight {
		p.count(nap, 1)
		p.unlock()
		lane.Sleep(nap)
		p.lock()
		p.count(nap, -1)
		p.since, p.attempts, p.nap = time.Now(), 0, min(8*nap, longWait)
	}
	p.unlock()
}

//go:norace
func (p *pace) count(nap time.Duration, by int) {
	if p.naps += by; nap >= longWait {
		p.longestNaps += by
	}
}

// state reports whether the scheduler is being held back, and whether its loop has
// outlasted anything that it could be waiting for.
//
//go:norace
func (p *pace) state() (napping, endless bool) {
	p.lock()
	napping, endless = p.naps > 0, p.longestNaps > 0
	p.unlock()
	return napping, endless
}
