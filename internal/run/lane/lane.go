// Package lane orders the goroutines that we own without synchronising them.
//
// Virtual time is cut into periods of one microsecond. An actor only runs at
// the nanosecond of a period that equals its number, so no two actors are ever
// runnable at once, on any number of threads. A sleep adds no happens-before
// edge, so the race detector sees the program as it is.
package lane

import "time"

// Period is the number of lanes, and the time in which each gets one turn.
const Period = 1000 * time.Nanosecond

// The harness's lanes. Those from Target up belong to the scheduler under test.
const (
	Start      = 0
	Steps      = 1
	Inspect    = 2
	Controller = 3  // and up, one for each simulated controller
	Watch      = 20 // and up, one for each resource
	Target     = 100
)

// Wait sleeps until the next instant that belongs to the lane. It returns at
// once when the present instant does.
func Wait(lane int) {
	now := time.Duration(time.Now().UnixNano()) % Period
	time.Sleep((time.Duration(lane)%Period - now + Period) % Period)
}

// Sleep sleeps for at least d and wakes in the caller's present lane.
func Sleep(d time.Duration) {
	time.Sleep((d + Period - 1) / Period * Period)
}
