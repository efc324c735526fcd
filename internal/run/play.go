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
	"github.com/schedshake/schedshake/internal/run/lane"
)

const (
	// StepGap lets the scheduler react to a step before the next, unless something
	// holds it up. So what overlaps is what the scenario says overlaps.
	StepGap = time.Millisecond
	// longWait outlasts a plugin's own timers. What has not returned or cleared
	// by then never will.
	longWait = 10 * time.Minute
)

// Session is one run of a scenario. In virtual time its methods run on the bubble's own goroutine. A
// Player uses only those that are exported.
type Session struct {
	*Runner
	Info     target.Info
	Scenario scenario.Scenario
	// patient turns the periodic flush off and lengthens the final settle.
	patient bool
	Pauses  *pauses
	pace    *pace
	journal journal
	// restless says that the scheduler keeps itself so busy that the run was cut short.
	restless bool

	Start     time.Time
	Cluster   *cluster.Cluster
	scheduler *process

	// endProcess ends what lasts as long as a process does.
	endProcess context.CancelFunc
	// founders holds the goroutines that have run Env.Lifelong, and lives counts the schedulers, passive ones too.
	founders []int
	lives    int

	steps   []history.Moment
	Starts  []history.Moment
	Settles []history.Settle
	retry   *history.Settle
	idle    map[int]string

	examination *history.Examination
	// stuck says that a call into the scheduler did not return.
	stuck   bool
	stall   *history.Stall
	stopped bool
	leaks   []string
	Err     error
}

func (p *Session) main() {
	goroutines := runtime.NumGoroutine()
	if !p.SetUp() {
		return
	}
	life, end := context.WithCancel(context.Background())
	p.endProcess = end
	setNeverStop(life.Done())
	p.startControllers(life)
	p.startScheduler()
	p.PlaySteps(p.step, p.over)
	if !p.over() {
		p.finish()
	}
	if p.Pauses.Mute(true); !p.over() {
		p.examine()
	}
	p.shutDown(goroutines)
}

// SetUp makes the cluster with its starting state, and reports whether that worked.
func (p *Session) SetUp() bool {
	p.Start, p.Cluster = time.Now(), cluster.New(p.Pauses.at)
	p.Pauses.fired = func(point, key string, d time.Duration) {
		p.journal.note(history.Pause{At: time.Since(p.Start), For: d, Point: point, Key: key})
	}
	if len(p.Info.Promises.SchedulerNames) == 0 {
		p.Err = errors.New("the target names no scheduler")
		return false
	}
	if p.Err = p.defineAPI(); p.Err != nil {
		return false
	}
	p.Cluster.UseGates(p.Info.Promises.Gates)
	p.Cluster.UseDialect(p.Info.Promises.Dialect)
	// Pods that name no scheduler must go somewhere, even if no profile has the default name.
	names := p.Info.Promises.SchedulerNames
	if err := p.Cluster.Load(p.Scenario.Start, names[max(0, slices.Index(names, v1.DefaultSchedulerName))]); err != nil {
		p.Err = InputError{err}
	}
	return p.Err == nil
}

func (p *Session) PlaySteps(do func(int, scenario.Step) error, over func() bool) {
	for i, step := range p.Scenario.Steps {
		if over() {
			break
		}
		lane.Wait(lane.Steps)
		p.Pauses.begin(i)
		p.steps = append(p.steps, p.Cluster.Now())
		if err := do(i, step); err != nil {
			p.idle[i] = err.Error()
		}
	}
	if !over() {
		p.Pauses.begin(len(p.Scenario.Steps))
	}
}

// liveCluster may be called from outside the bubble, once a scheduler has started.
//
//go:norace
func (p *Session) liveCluster() *cluster.Cluster { return p.Cluster }

func (p *Session) over() bool {
	return p.Err != nil || p.stuck || p.restless || p.journal.crashed() != ""
}

func (p *Session) step(i int, step scenario.Step) (err error) {
	switch {
	case step.Pause != nil:
		// Arming takes no time, so adding a pause changes nothing until it fires.
		return nil
	case step.Wait != nil:
		p.sleep(step.Wait.Duration)
		return nil
	case step.Settle != nil:
		p.Settles = append(p.Settles, p.settle(i, false))
		return nil
	case step.Restart != nil:
		if p.stopScheduler(); !p.over() {
			p.startScheduler()
		}
	case step.Custom != nil:
		err = p.Custom[step.Custom.Name](context.Background(), p.access(history.ByStep), step.Custom.Choice)
	default:
		err = p.Cluster.Apply(step)
	}
	p.sleep(StepGap)
	return err
}

// A scheduler may keep itself busy for ever, as when two pods that time out at Permit
// wake each other. That is legal, so such a run only ends unjudged. An ordinary one
// records about ten entries for each step.
const (
	restlessAbove   = 20_000
	restlessPerItem = 500
	// The race detector never frees what it has noted of a goroutine, and each attempt starts some.
	restlessRaceShare = 4
)

func (p *Session) mostEntries() int {
	most := restlessAbove + restlessPerItem*p.Scenario.Size()
	if RaceDetector {
		return most / restlessRaceShare
	}
	return most
}

// sleep wakes now and then to see whether the run is still worth its time.
//
//go:norace
func (p *Session) sleep(d time.Duration) {
	for nap := time.Second; d > 0; nap = min(2*nap, time.Minute) {
		p.journal.clock = time.Now().UnixNano()
		if p.journal.process >= 0 && p.journal.length > p.mostEntries() {
			p.restless = true
			return
		}
		if _, endless := p.pace.state(); endless && p.journal.process >= 0 && !p.Pauses.AnySleeping() {
			p.stuck, p.stall = true, &history.Stall{Spinning: true, Functions: []string{"retries with no backoff"}}
			return
		}
		lane.Sleep(min(d, nap))
		d -= nap
	}
}

// NewSession prepares a run. It lists the points that are hit in hits, unless that is nil.
func (r *Runner) NewSession(info target.Info, s scenario.Scenario, hits []Hit) *Session {
	if r.lasting == nil {
		r.lasting = map[int]int{}
	}
	return &Session{Runner: r, Info: info, Scenario: s, Pauses: newPauses(s.Steps, hits), pace: newPace(s.Size()), idle: map[int]string{}}
}
