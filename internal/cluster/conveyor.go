package cluster

import (
	"time"

	"github.com/schedshake/schedshake/internal/run/lane"
)

// conveyor runs jobs in order, each after a fixed delay, in one lane. It has a
// goroutine only while it has jobs, and it sleeps instead of setting timers,
// since a timer that fires hides races from the detector.
type conveyor struct {
	cluster *Cluster
	lane    int
	delay   time.Duration
	// background marks jobs that take so long that a cluster is idle while they wait.
	background bool
	jobs       []job
}

type job struct {
	due time.Time
	do  func()
}

// add is called with the cluster's lock held. The job runs without it.
func (v *conveyor) add(do func()) {
	if !v.background {
		v.cluster.busy++
	}
	if v.jobs = append(v.jobs, job{time.Now().Add(v.delay), do}); len(v.jobs) == 1 {
		go v.run(v.jobs[0])
	}
}

func (v *conveyor) run(next job) {
	// Leave the present instant first: whoever added the job is still running.
	lane.Sleep(max(time.Until(next.due), 1))
	for {
		lane.Wait(v.lane)
		next.do()
		v.cluster.mu.Lock()
		if !v.background {
			v.cluster.busy--
		}
		if v.jobs = v.jobs[1:]; len(v.jobs) == 0 {
			v.cluster.mu.Unlock()
			return
		}
		next = v.jobs[0]
		v.cluster.mu.Unlock()
		lane.Sleep(time.Until(next.due))
	}
}
