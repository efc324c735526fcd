package run

import (
	"slices"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/locks"
	"github.com/schedshake/schedshake/internal/run/lane"
)

const (
	// firstBackoff is as long as a settle within a scenario waits for pods in
	// backoff. Its rules hold with pods still there.
	firstBackoff = 1100 * time.Millisecond
	// longestOutage is more than any one pause or lag that a file may ask for.
	longestOutage = 2 * time.Hour
)

// finish brings the scheduler to rest, and then makes it retry every pod.
func (p *Session) finish() {
	end := len(p.Scenario.Steps)
	rest := p.settle(end, true)
	// What only the pods of a missing node hold up does not last on a real cluster.
	if wait := p.Cluster.Collecting(); wait > 0 && !p.over() {
		p.sleep(wait)
		rest = p.settle(end, true)
	}
	if p.patient && !p.over() {
		p.sleep(longWait)
		rest = p.settle(end, true)
	}
	if p.checkLocks(); p.over() {
		return
	}
	p.Settles = append(p.Settles, rest)
	retrier, ok := p.scheduler.Instance.(target.Retrier)
	if !ok {
		return
	}
	p.Pauses.Mute(true)
	lane.Wait(lane.Steps)
	if p.call(longWait, func() { retrier.RetryUnschedulable(p.scheduler.ctx) }) {
		p.sleep(StepGap)
		if after := p.settle(end, p.patient); !p.over() {
			p.retry = &after
		}
	}
}

// settle waits until every write is delivered and the scheduler has nothing to do,
// or has placed nothing for the length of a backoff. It cannot wait for silence: a
// pod that meets an error is retried for ever.
func (p *Session) settle(step int, final bool) history.Settle {
	p.Cluster.EndFaults()
	defer p.Pauses.Disarm()
	patience := min(firstBackoff, p.Info.LongestBackoff+StepGap)
	if final {
		patience = p.Info.LongestBackoff + firstBackoff
	}
	p.sleep(p.SettleTime)
	began := time.Now()
	progressed, placements := began, 0
	for nap := StepGap; ; nap = min(4*nap, max(time.Second, patience/4)) {
		lane.Wait(lane.Inspect)
		settle := history.Settle{Moment: p.Cluster.Now(), Process: len(p.Starts) - 1, Step: step, Final: final}
		napping, _ := p.pace.state()
		settle.Drained = !napping && !p.Pauses.AnySleeping() && p.Cluster.Idle()
		if binds, evictions := p.Cluster.Placements(); !settle.Drained || binds+evictions > placements {
			progressed, placements = time.Now(), binds+evictions
		}
		// A goroutine that has crashed keeps its locks.
		if settle.Drained = settle.Drained && !p.over(); settle.Drained {
			settle.State = p.inspect()
			// An inspection that had to wait for a lock shows some later moment.
			settle.Drained = !p.over() && p.Cluster.Now() == settle.Moment && len(locks.Waits()) == 0
		}
		// One that cannot be made to retry may do so by the clock, which its state does not show.
		_, retries := p.scheduler.Instance.(target.Retrier)
		rests := settle.Drained && settle.State != nil && isIdle(settle.State) && retries
		if rests || p.over() || time.Since(progressed) >= patience || time.Since(began) > longestOutage {
			return settle
		}
		p.sleep(nap)
	}
}

// unjudged says why the rules about the state at rest had nothing to go by, if so.
func (p *Session) unjudged() string {
	switch {
	case p.restless:
		return "the scheduler never came to rest"
	case !p.over() && !p.Settles[len(p.Settles)-1].Drained:
		return "the scheduler never caught up with the API"
	}
	return ""
}

func (p *Session) inspect() *history.State {
	inspector, ok := p.scheduler.Instance.(target.Inspector)
	if !ok {
		return nil
	}
	p.Pauses.Mute(true)
	defer p.Pauses.Mute(false)
	state := new(history.State)
	if !p.call(longWait, func() { *state = inspector.Inspect() }) {
		return nil
	}
	return state
}

func isIdle(state *history.State) bool {
	moving := func(pod history.QueuedPod) bool {
		return pod.Place == history.Active || pod.Place == history.Backoff || pod.Place == history.InFlight
	}
	binding := func(node history.CachedNode) bool {
		return slices.ContainsFunc(node.Pods, func(pod history.CachedPod) bool { return pod.Assumed })
	}
	return !slices.ContainsFunc(state.Queued, moving) && !slices.ContainsFunc(state.Nodes, binding)
}
