package run

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/run/lane"
	"github.com/schedshake/schedshake/internal/run/pausehook"
)

// process is one life of the scheduler.
type process struct {
	target.Instance
	ctx      context.Context
	cancel   context.CancelFunc
	Client   *cluster.Client
	recorder recorder
}

// call runs a function of the target on a goroutine of its own, and gives up after
// a while: beside a periodic sleeper, a deadlock would run virtual time for ever.
func (p *Session) call(patience time.Duration, do func()) bool {
	done := make(chan struct{})
	go func() {
		defer p.guard()
		do()
		close(done)
	}()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline) || p.Pauses.AnySleeping(); {
		timer := time.NewTimer(10 * time.Second)
		select {
		case <-done:
			timer.Stop()
			return true
		case <-timer.C:
		}
		if p.journal.crashed() != "" {
			return false
		}
	}
	p.stuck, p.stall = true, lockStall()
	return false
}

// guard is deferred on a goroutine that runs the target's code.
func (p *Session) guard() {
	if cause := recover(); cause != nil {
		recorder{journal: &p.journal}.Crash(fmt.Sprint("panic: ", cause))
	}
}

func (p *Session) startScheduler() {
	lane.Wait(lane.Start)
	p.scheduler = p.newProcess(p.Cluster, len(p.Starts))
	p.journal.setProcess(len(p.Starts))
	p.Starts = append(p.Starts, p.Cluster.Now())
	p.start(p.scheduler)
}

// passive owns the records of a scheduler that is only there to be examined, which are dropped.
const passive = -2

func (p *Session) newProcess(on *cluster.Cluster, owner int) *process {
	next := &process{Client: on.Connect(), recorder: recorder{journal: &p.journal, pace: p.pace, start: p.Start, owner: owner}}
	next.ctx, next.cancel = context.WithCancel(pausehook.NewContext(context.Background(), p.Pauses.at))
	return next
}

func (p *Session) start(next *process) {
	env := target.Env{
		Settings: p.settings(p.Scenario), Config: next.Client.Config(), Client: next.Client.Clientset(), Dynamic: next.Client.Dynamic(),
		Recorder: next.recorder, Log: p.Log, NoFlush: p.patient, Passive: next.recorder.owner == passive,
		Lifelong: p.lifelong, Remote: next.Client.Remote,
	}
	p.lives++
	var instance target.Instance
	var err error
	if !p.call(longWait, func() { instance, err = p.Target.Start(next.ctx, env) }) {
		p.explainStart()
		return
	}
	if errors.As(err, new(target.InputError)) {
		p.Err = InputError{err}
		return
	} else if err != nil {
		p.Err = fmt.Errorf("%s did not start: %w", p.Info.Name, err)
		p.explainStart()
		return
	}
	next.Instance = instance
	p.sleep(StepGap)
}

func (p *Session) stopScheduler() {
	p.journal.setProcess(-1)
	p.stop(p.scheduler)
}

func (p *Session) stop(old *process) {
	old.Client.Revoke()
	old.cancel()
	if old.Instance == nil || p.over() {
		return
	}
	var err error
	if p.call(longWait+p.Info.Drain, func() { err = old.Wait() }) && err != nil && !errors.Is(err, context.Canceled) {
		p.journal.setCrash("exit with an error: " + err.Error())
	}
}

// shutDown stops the scheduler and looks at what is left of it.
func (p *Session) shutDown(goroutinesBefore int) {
	p.stopScheduler()
	p.endProcess()
	p.Cluster.Close()
	expected := goroutinesBefore
	if !strings.HasPrefix(p.Scenario.Finding, "no-goroutine-leak: ") {
		expected += p.lasting[len(p.founders)]
	}
	// Counting is cheap, and is enough when all has gone well.
	for nap, slept := time.Millisecond, time.Duration(0); runtime.NumGoroutine() > expected || slept == 0; nap *= 32 {
		if slept >= max(p.Info.Drain, time.Minute) && !p.Pauses.AnySleeping() && p.Cluster.Idle() || slept > longestOutage {
			p.blameLeftovers()
			return
		}
		nap = min(nap, time.Minute)
		p.sleep(nap)
		slept += nap
	}
	p.stopped = !p.over()
}
