package run

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/cluster"
	"github.com/schedshake/schedshake/internal/lane"
	"github.com/schedshake/schedshake/internal/pausehook"
)

// process is one life of the scheduler.
type process struct {
	target.Instance
	ctx      context.Context
	cancel   context.CancelFunc
	client   *cluster.Client
	recorder recorder
}

// call runs a function of the target on a goroutine of its own, and gives up after
// a while: beside a periodic sleeper, a deadlock would run virtual time for ever.
func (p *play) call(patience time.Duration, do func()) bool {
	done, recorder := make(chan struct{}), p.scheduler.recorder
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				recorder.Crash(fmt.Sprint("panic: ", cause))
			}
		}()
		do()
		close(done)
	}()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline) || p.pauses.anySleeping(); {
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

func (p *play) startScheduler() {
	lane.Wait(lane.Start)
	next := &process{client: p.cluster.Connect(), recorder: recorder{journal: &p.journal, pace: p.pace, start: p.start, owner: len(p.starts)}}
	next.ctx, next.cancel = context.WithCancel(pausehook.NewContext(context.Background(), p.pauses.at))
	p.journal.setProcess(len(p.starts))
	p.scheduler, p.starts = next, append(p.starts, p.cluster.Now())
	env := target.Env{
		Settings: p.settings(p.scenario), Config: next.client.Config(),
		Client: next.client.Clientset(), Dynamic: next.client.Dynamic(), Recorder: next.recorder, Log: p.Log, NoFlush: p.patient,
	}
	var instance target.Instance
	var err error
	if !p.call(longWait, func() { instance, err = p.Target.Start(next.ctx, env) }) {
		p.explainStart()
		return
	}
	if errors.As(err, new(target.InputError)) {
		p.err = InputError{err}
		return
	} else if err != nil {
		p.err = fmt.Errorf("%s did not start: %w", p.info.Name, err)
		p.explainStart()
		return
	}
	next.Instance = instance
	p.sleep(stepGap)
}

func (p *play) stopScheduler() {
	old := p.scheduler
	p.journal.setProcess(-1)
	old.client.Revoke()
	old.cancel()
	if old.Instance == nil || p.over() {
		return
	}
	var err error
	if p.call(longWait+p.info.Drain, func() { err = old.Wait() }) && err != nil && !errors.Is(err, context.Canceled) {
		p.journal.setCrash("exit with an error: " + err.Error())
	}
}

// shutDown stops the scheduler and looks at what is left of it.
func (p *play) shutDown(goroutinesBefore int) {
	p.stopScheduler()
	p.cluster.Close()
	// Counting is cheap, and is enough when all has gone well.
	for nap, slept := time.Millisecond, time.Duration(0); runtime.NumGoroutine() > goroutinesBefore || slept == 0; nap *= 32 {
		if slept >= max(p.info.Drain, time.Minute) && !p.pauses.anySleeping() && p.cluster.Idle() || slept > longestOutage {
			p.blameLeftovers()
			return
		}
		nap = min(nap, time.Minute)
		p.sleep(nap)
		slept += nap
	}
	p.stopped = !p.over()
}
