package main

import (
	"context"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/targets/reference"
)

// toy is the reference scheduler beside a goroutine that misbehaves, in the way that its
// value names, once there is a crowd of pods.
type toy string

const crowd = 3

func (t toy) Info() target.Info {
	if t == "idle" {
		return target.Info{Name: "toy", Promises: history.Promises{SchedulerNames: []string{"nobody"}}}
	}
	return reference.Scheduler().Info()
}

type idle struct{}

func (idle) Wait() error { return nil }

func (t toy) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	if t == "idle" {
		return idle{}, nil
	}
	if file, err := os.OpenFile("pids", os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = file.WriteString(strconv.Itoa(os.Getpid()) + "\n")
		_ = file.Close()
	}
	env.Log.V(5).Info("Toy started", "crowd", crowd)
	instance, err := reference.Scheduler().Start(ctx, env)
	go t.watch(ctx, env)
	return instance, err
}

func (t toy) watch(ctx context.Context, env target.Env) {
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if pods, err := env.Client.CoreV1().Pods("").List(ctx, metav1.ListOptions{}); err == nil && len(pods.Items) >= crowd {
			t.misbehave()
		}
	}
}

func (t toy) misbehave() {
	switch t {
	case "panic":
		panic("a crowd of \x1b[31mpods")
	case "exit":
		syscall.Exit(7)
	case "spin":
		for {
			_ = os.Getpid()
		}
	case "hang":
		var mu sync.Mutex
		for {
			mu.Lock()
		}
	}
}

// mortal is the reference scheduler in a worker that is killed as some scenarios start. Which
// those are follows from how many have started, in all the workers of a folder.
type mortal struct{ target.Target }

func (m mortal) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	starts, _ := os.ReadFile("starts") // The first has none.
	if err := os.WriteFile("starts", append(starts, '.'), 0o600); err != nil {
		return nil, err
	}
	// The first few come in a row.
	if n := uint64(len(starts)); n < 5 || rand.New(rand.NewPCG(1, n)).IntN(12) == 0 {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	}
	return m.Target.Start(ctx, env)
}

func newToy(kind string) target.Target {
	if kind == "mortal" {
		return mortal{reference.Scheduler()}
	}
	return toy(kind)
}
