package volcano

import (
	"context"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	"volcano.sh/volcano/pkg/scheduler/cache"
	"volcano.sh/volcano/pkg/scheduler/conf"
	"volcano.sh/volcano/pkg/scheduler/framework"

	"github.com/schedshake/schedshake/harness/pause"
	"github.com/schedshake/schedshake/internal/run/crashes"
	"github.com/schedshake/schedshake/internal/run/lane"
)

const (
	beforeSession = "before a session"
	afterSnapshot = "after the snapshot"
	beforeClose   = "before the session closes"
)

var points = []string{beforeSession, afterSnapshot, beforeClose}

// Steps are a millisecond apart, so at Volcano's own period of a second a whole scenario
// would meet one session. Here a session follows each change, as under a short
// --schedule-period, and most of those that would find nothing new are left out.
const (
	// reaction lets the simulated controllers act first, and ends before the next step.
	reaction = 900 * time.Microsecond
	// Without news, sessions come after period, and then ever more seldom.
	period, longestPeriod = time.Second, time.Minute
	// After this many in a row that wrote, sessions may only be answering their own
	// writes, and slow down to period.
	longestStreak = 24
)

func (in *instance) schedule(ctx context.Context) {
	delay, quiet, streak, writes := reaction, period, 0, in.traffic.writes.Load()
	for {
		timer := time.NewTimer(quiet)
		select {
		case <-ctx.Done():
		case <-in.traffic.news:
			quiet = period
		case <-timer.C:
			quiet = min(2*quiet, longestPeriod)
		}
		timer.Stop()
		lane.Sleep(delay)
		lane.Wait(lane.Target)
		if pause.At(ctx, beforeSession, ""); ctx.Err() != nil {
			return
		}
		select {
		case <-in.traffic.news:
		default:
		}
		select {
		case in.turn <- struct{}{}:
		case <-ctx.Done():
			return
		}
		before := writes
		in.session(ctx)
		<-in.turn
		if writes = in.traffic.writes.Load(); writes == before {
			delay, streak = reaction, 0
		} else if streak++; streak > longestStreak {
			delay = min(2*delay, period)
		}
	}
}

func (in *instance) session(ctx context.Context) {
	if err := in.reload(); err != nil {
		klog.ErrorS(err, "The last good configuration stays in force")
	}
	conf.EnabledActionMap = map[string]bool{}
	for _, action := range in.config.actions {
		conf.EnabledActionMap[action.Name()] = true
	}
	session := framework.OpenSession(in.cache, in.config.tiers, in.config.arguments)
	pause.At(ctx, afterSnapshot, "")
	for _, action := range in.config.actions {
		action.Execute(session)
	}
	pause.At(ctx, beforeClose, "")
	framework.CloseSession(session)
	in.hurryBinds()
}

// hurryBinds starts the binds that would wait up to twenty steps for Volcano's next look.
// It leaves those of pods with claims, which go through PreBind first.
func (in *instance) hurryBinds() {
	waiting := in.cache.BindFlowChannel
	for range len(waiting) {
		select {
		case bind := <-waiting:
			if hasClaims(bind.TaskInfo.Pod) {
				waiting <- bind
				continue
			}
			go func() {
				defer crashes.Guard()
				in.cache.Bind(context.Background(), []*cache.BindContext{bind}, nil)
			}()
		default:
		}
	}
}

func hasClaims(pod *v1.Pod) bool {
	return len(pod.Spec.ResourceClaims) > 0 || slices.ContainsFunc(pod.Spec.Volumes, func(volume v1.Volume) bool {
		return volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil
	})
}
