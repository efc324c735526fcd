package run

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/lane"
)

const (
	// stepGap lets the scheduler react to a step before the next, unless something
	// holds it up. So what overlaps is what the scenario says overlaps.
	stepGap = time.Millisecond
	// longWait outlasts a plugin's own timers. What has not returned or cleared
	// by then never will.
	longWait = 10 * time.Minute
)

// play is one run of a scenario. Its methods run on the bubble's own goroutine.
type play struct {
	*Runner
	info     target.Info
	scenario scenario.Scenario
	// patient turns the periodic flush off and lengthens the final settle.
	patient bool
	pauses  *pauses
	pace    *pace
	journal journal
	// restless says that the scheduler keeps itself so busy that the run was cut short.
	restless bool

	start     time.Time
	cluster   *cluster.Cluster
	scheduler *process

	steps   []history.Moment
	starts  []history.Moment
	settles []history.Settle
	retry   *history.Settle
	idle    map[int]string
	// stuck says that a call into the scheduler did not return.
	stuck   bool
	stall   *history.Stall
	stopped bool
	leaks   []string
	err     error
}

func (p *play) main() {
	goroutines := runtime.NumGoroutine()
	if !p.setUp() {
		return
	}
	p.startScheduler()
	p.playSteps(p.step, p.over)
	if !p.over() {
		p.finish()
	}
	p.pauses.mute(true)
	p.shutDown(goroutines)
}

// setUp makes the cluster with its starting state, and reports whether that worked.
func (p *play) setUp() bool {
	p.start, p.cluster = time.Now(), cluster.New(p.pauses.at)
	p.pauses.fired = func(point, key string, d time.Duration) {
		p.journal.note(history.Pause{At: time.Since(p.start), For: d, Point: point, Key: key})
	}
	if len(p.info.Promises.SchedulerNames) == 0 {
		p.err = errors.New("the target names no scheduler")
		return false
	}
	if p.err = p.defineAPI(); p.err != nil {
		return false
	}
	p.cluster.UseGates(p.info.Promises.Gates)
	// Pods that name no scheduler must go somewhere, even if no profile has the default name.
	names := p.info.Promises.SchedulerNames
	if err := p.cluster.Load(p.scenario.Start, names[max(0, slices.Index(names, v1.DefaultSchedulerName))]); err != nil {
		p.err = InputError{err}
	}
	return p.err == nil
}

func (p *play) playSteps(do func(int, scenario.Step) error, over func() bool) {
	for i, step := range p.scenario.Steps {
		if over() {
			break
		}
		lane.Wait(lane.Steps)
		p.pauses.begin(i)
		p.steps = append(p.steps, p.cluster.Now())
		if err := do(i, step); err != nil {
			p.idle[i] = err.Error()
		}
	}
	if !over() {
		p.pauses.begin(len(p.scenario.Steps))
	}
}

// liveCluster may be called from outside the bubble, once a scheduler has started.
//
//go:norace
func (p *play) liveCluster() *cluster.Cluster { return p.cluster }

func (p *play) over() bool { return p.err != nil || p.stuck || p.restless || p.journal.crashed() != "" }

func (p *play) step(i int, step scenario.Step) (err error) {
	switch {
	case step.Pause != nil:
		// Arming takes no time, so adding a pause changes nothing until it fires.
		return nil
	case step.Wait != nil:
		p.sleep(step.Wait.Duration)
		return nil
	case step.Settle != nil:
		p.settles = append(p.settles, p.settle(i, false))
		return nil
	case step.Restart != nil:
		if p.stopScheduler(); !p.over() {
			p.startScheduler()
		}
	case step.Custom != nil:
		err = p.Custom[step.Custom.Name](context.Background(), p.cluster.ConnectSteps().Clientset(), step.Custom.Choice)
	default:
		err = p.cluster.Apply(step)
	}
	p.sleep(stepGap)
	return err
}

// A scheduler may keep itself busy for ever, as when two pods that time out at Permit
// wake each other. That is legal, so such a run only ends unjudged. An ordinary one
// records about ten entries for each step.
const (
	restlessAbove   = 20_000
	restlessPerItem = 500
)

// sleep wakes now and then to see whether the run is still worth its time.
//
//go:norace
func (p *play) sleep(d time.Duration) {
	for nap := time.Second; d > 0; nap = min(2*nap, time.Minute) {
		p.journal.clock = time.Now().UnixNano()
		if p.journal.process >= 0 && p.journal.length > restlessAbove+restlessPerItem*p.scenario.Size() {
			p.restless = true
			return
		}
		if _, endless := p.pace.state(); endless && p.journal.process >= 0 && !p.pauses.anySleeping() {
			p.stuck, p.stall = true, &history.Stall{Spinning: true, Functions: []string{"retries with no backoff"}}
			return
		}
		lane.Sleep(min(d, nap))
		d -= nap
	}
}
