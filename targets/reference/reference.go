// Package reference runs the reference scheduler under the harness.
//
// It is also the example to follow for a scheduler of your own: [Scheduler] declares the promises,
// connects the scheduler's hooks to the recorder, and translates its snapshot.
package reference

import (
	"context"
	"errors"
	"time"

	dialect "github.com/schedshake/schedshake/internal/dialect/reference"

	"k8s.io/klog/v2"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/scheduler"
	"github.com/schedshake/schedshake/scheduler/defect"
	"github.com/schedshake/schedshake/scheduler/hooks"
)

// The scheduler's timers are shorter than in production, and of the size of a scenario's waits and
// pauses, so that they fire among the steps and not only after them.
const (
	initialBackoff = 50 * time.Millisecond
	maxBackoff     = 200 * time.Millisecond
	gangTimeout    = 300 * time.Millisecond
	// gangRounds is how many gangs may time out in a row before a pod that waits for them has its turn.
	gangRounds = 6
)

// Scheduler returns the reference scheduler as a target. Settings choose its defects.
func Scheduler() target.Target { return referenceTarget{} }

type referenceTarget struct{}

func (referenceTarget) Info() target.Info {
	info := target.Info{
		Name: "reference",
		Promises: history.Promises{
			SchedulerNames: []string{"default-scheduler"},

			Resources: true, Taints: true, Cordons: true, Ports: true,
			NodeAffinity: true, PodAffinity: true, TopologySpread: true, Nominations: true,
			Modelled: []string{
				"Capacity", "Gang", "InterPodAffinity", "NodeAffinity", "NodePorts", "NodeResourcesFit",
				"NodeUnschedulable", "PodTopologySpread", "Preemption", "SchedulingGates", "TaintToleration",
			},
			Preemption: true, AwaitsTerminating: true, Dialect: dialect.Dialect{},
			Attempts: true, PodInfoOps: true,
			Preempts: true, RanksVictims: true, Order: true, Prompt: true, BestNode: true, Errors: true,
			Preferences: map[string]int64{"NodeAffinity": 1, "TaintToleration": 1, "InterPodAffinity": 1, "PodTopologySpread": 1},
			Timers:      history.Timers{Initial: initialBackoff, Max: maxBackoff, Late: time.Millisecond, FlushLate: time.Millisecond},
			// After a configuration is refused, the last good one stays in force.
			Historic:   []string{"Capacity"},
			Reconnects: true, StatusWithin: 2 * initialBackoff, Flush: scheduler.DefaultFlushAfter,
		},
		LongestBackoff: gangRounds * (gangTimeout + maxBackoff),
		Extras:         []string{"failed-lists"},
		Drain:          time.Second,
	}
	for _, point := range hooks.Points() {
		info.Points = append(info.Points, string(point))
	}
	for _, d := range defect.All() {
		info.Defects = append(info.Defects, string(d.Name))
	}
	return info
}

func (referenceTarget) Prepare(settings target.Settings) error {
	if len(settings.FeatureGates) > 0 {
		return errors.New("the reference scheduler has no feature gates")
	}
	_, err := defect.Parse(settings.Defects...)
	return err
}

func (referenceTarget) Start(ctx context.Context, env target.Env) (target.Instance, error) {
	defects, err := defect.Parse(env.Defects...)
	if err != nil {
		return nil, err
	}
	options := scheduler.Options{
		InitialBackoff: initialBackoff, MaxBackoff: maxBackoff, GangTimeout: gangTimeout,
		Hooks: newHooks(env.Recorder), Defects: defects, Passive: env.Passive,
	}
	if env.NoFlush {
		options.FlushAfter = -1
	}
	s := scheduler.New(env.Client, options)
	if err := s.Start(klog.NewContext(ctx, env.Log)); err != nil {
		return nil, err
	}
	return instance{s}, nil
}
