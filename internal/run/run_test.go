package run_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/run"
)

var binder = toy((*toyProcess).bind)

func bindOrder(result run.Result) (names []string) {
	for _, call := range result.History.Calls {
		if call.Writes > 0 {
			names = append(names, call.Name)
		}
	}
	return names
}

func TestPausesReorder(t *testing.T) {
	for _, test := range []struct {
		pause string
		want  []string
	}{
		{"{at: toy binds, for: 5ms}", []string{"b", "c", "a"}},
		{"{at: toy binds, for: 5ms, skip: 1}", []string{"a", "c", "b"}},
		{"{at: toy binds, for: 5ms, count: 2}", []string{"c", "a", "b"}},
		{"{at: before create pods/binding, key: default/b, for: 5ms}", []string{"a", "c", "b"}},
		{"{at: nowhere, for: 5ms}", []string{"a", "b", "c"}},
	} {
		result := play(t, binder, "pause: "+test.pause, "pod a", "pod b", "pod c")
		if got := bindOrder(result); !slices.Equal(got, test.want) || (result.Idle[0] != "") != (test.want[1] == "b") {
			t.Errorf("%s: bound %v with idle steps %v, want %v", test.pause, got, result.Idle, test.want)
		}
		wantFindings(t, result)
	}
}

func TestSettleOutlastsPausesAndDisarmsThem(t *testing.T) {
	result := play(t, binder, "pause: {at: toy binds, for: 1h}", "pause: {at: toy binds, key: b, for: 1s}", "pod a", "settle", "pod b")
	if got := bindOrder(result); !slices.Equal(got, []string{"a", "b"}) || !result.History.Settles[0].Drained || result.Idle[1] == "" {
		t.Errorf("bound %v, with settles %+v and idle steps %v", got, result.History.Settles, result.Idle)
	}
}

func TestRestartEndsTheOldProcess(t *testing.T) {
	result := play(t, binder, "pause: {at: before create pods/binding, for: 1s}", "pod a", "restart")
	if calls := result.History.Calls; len(calls) != 1 || calls[0].Process != 1 || calls[0].Writes != 1 {
		t.Errorf("calls: %+v", calls)
	}
}

func TestHashFollowsTheRun(t *testing.T) {
	hash := func(steps ...string) uint64 { return play(t, binder, steps...).Hash }
	if first := hash("pod a"); first != hash("pod a") || first == hash("pause: {at: toy binds, for: 1ms}", "pod a") {
		t.Error("the hash must be equal for equal runs, and only for those")
	}
}

func TestProbeListsHits(t *testing.T) {
	result, err := (&run.Runner{Target: binder}).RunWithHits(parse(t, "wait: 1ms", "pod a"))
	if err != nil || !slices.Contains(result.Hits, run.Hit{Point: "toy binds", Key: "a", Step: 1}) {
		t.Errorf("hits: %v, %v", result.Hits, err)
	}
}

func TestOnlyLostWakeupsThatOutlastTimersCount(t *testing.T) {
	wantFindings(t, play(t, holder{delay: 5 * time.Minute}, "pod a"))
	wantFindings(t, play(t, holder{delay: time.Hour}, "pod a"), "no-lost-wakeup: rejected by Hold")
}

func die(p *toyProcess, _ *v1.Pod) { p.Recorder.Crash("exit 1") }

func linger(*toyProcess, *v1.Pod) { select {} }

func scribble(_ *toyProcess, pod *v1.Pod) { pod.Status.Message = "mine" }

func TestFaultsOfTheProcess(t *testing.T) {
	wantFindings(t, play(t, toy(die), "pod a", "pod b"), "no-crash: exit in run_test.die")
	wantFindings(t, play(t, toy(linger), "pod a"), "no-goroutine-leak: run_test.linger")
	wantFindings(t, play(t, toy(func(*toyProcess, *v1.Pod) { time.Sleep(30 * time.Second) }), "pod a"))
	wantFindings(t, play(t, toy(scribble), "pod a"), "no-informer-mutation: Pod status.message")
}

func forgetUnlock(p *toyProcess, _ *v1.Pod) { p.mu.Lock() }

func bindUnderLock(p *toyProcess, pod *v1.Pod) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.bind(pod)
}

func TestWaitsOnAMutex(t *testing.T) {
	wantFindings(t, play(t, toy(forgetUnlock), "pod a", "pod b"), "no-deadlock: blocked in run_test.forgetUnlock")
	result := play(t, toy(bindUnderLock), "pause: {at: toy binds, for: 5ms}", "pod a", "pod b")
	if wantFindings(t, result); result.Inconclusive == "" || !result.Tainted {
		t.Errorf("our own pause under a lock must be inconclusive: %+v", result)
	}
}

func dieUnderLock(p *toyProcess, _ *v1.Pod) {
	p.mu.Lock()
	p.Recorder.Crash("exit 1")
}

func TestACrashThatStopsTimeKeepsItsWrites(t *testing.T) {
	result := play(t, toy(dieUnderLock), "lag: {resource: pods, for: 5ms}", "pod a", "pod b")
	if wantFindings(t, result, "no-crash: exit in run_test.dieUnderLock"); len(result.History.Writes) == 0 {
		t.Error("the writes, which a crash's signature depends on, are missing")
	}
}

func TestABusySchedulerIsNotSpinning(t *testing.T) {
	result := play(t, toy(func(p *toyProcess, pod *v1.Pod) {
		for p.ctx.Err() == nil {
			p.Recorder.Attempt(history.Attempt{Pod: pod})
			time.Sleep(time.Millisecond)
		}
	}), "pod a", "wait: 1h")
	if wantFindings(t, result); result.Inconclusive == "" {
		t.Error("a run that was cut short must be inconclusive")
	}
}

func TestASchedulerThatStaysDeafDoesNotPass(t *testing.T) {
	// The toy never lists again.
	result := play(t, binder, "break: {resource: pods, for: 1s}", "pod a")
	if result.Stats.Counts["inconclusive since the scheduler never caught up with the API"] != 1 {
		t.Errorf("counts: %v", result.Stats.Counts)
	}
	if result = play(t, binder, "lag: {resource: pods, for: 1h}", "pod a"); result.Inconclusive != "" {
		t.Errorf("a lag that ends gave: %s", result.Inconclusive)
	}
}

func TestATightLoopSpinsOnlyIfItNeverEnds(t *testing.T) {
	loop := func(d time.Duration) toy {
		return func(p *toyProcess, pod *v1.Pod) {
			for start := time.Now(); p.ctx.Err() == nil && time.Since(start) < d; {
				p.Recorder.Attempt(history.Attempt{Pod: pod})
			}
		}
	}
	wantFindings(t, play(t, loop(time.Minute), "pod a"))
	wantFindings(t, play(t, loop(1000*time.Hour), "pod a"), "no-deadlock: spinning in retries with no backoff")
	besideAnother := toy(func(p *toyProcess, pod *v1.Pod) {
		go func() {
			for range 1000 {
				select {
				case <-p.ctx.Done():
					return
				case <-time.After(time.Second):
					p.Recorder.Attempt(history.Attempt{Pod: pod})
				}
			}
		}()
		loop(1000*time.Hour)(p, pod)
	})
	wantFindings(t, play(t, besideAnother, "pod a"), "no-deadlock: spinning in retries with no backoff")
}

// burn uses up processor time, which the clock of a bubble does not show.
func burn(d time.Duration) {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for start := used(); used()-start < d; {
		runtime.Gosched()
	}
}

func TestALoopOfCostlyAttemptsThatEndsIsNotSpinning(t *testing.T) {
	result := play(t, toy(func(p *toyProcess, pod *v1.Pod) {
		// Over a hundred attempts pass before time does, so this outlasts the limit for a spin.
		for start := time.Now(); time.Since(start) == 0; {
			burn(25 * time.Millisecond)
			p.Recorder.Attempt(history.Attempt{Pod: pod})
		}
	}), "pod a")
	if wantFindings(t, result); result.Inconclusive != "" {
		t.Errorf("inconclusive: %s", result.Inconclusive)
	}
}

func TestCustomSteps(t *testing.T) {
	runner := &run.Runner{Target: binder, Custom: map[string]run.CustomStep{"drop": func(ctx context.Context, cluster target.Cluster, choice int) error {
		return cluster.Client.CoreV1().Nodes().Delete(ctx, []string{"n0", "n1"}[choice], metav1.DeleteOptions{})
	}}}
	result, err := runner.Run(parse(t, "custom: {name: drop, choice: 1}", "custom: {name: drop}"))
	if err != nil || len(result.Idle) != 1 || result.History.Writes[len(result.History.Writes)-1].New != nil {
		t.Errorf("idle steps: %v, %v", result.Idle, err)
	}
	if _, err := runner.Run(parse(t, "custom: {name: other}")); !errors.As(err, new(run.InputError)) {
		t.Errorf("an unknown step gave %v", err)
	}
	if _, err := runner.Run(parse(t, "custom: {name: drop, choice: 2}")); err == nil {
		t.Error("a step's panic must be an error")
	}
}
