package run

import (
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/locks"
	"github.com/schedshake/schedshake/internal/run/lane"
)

// Hit is a goroutine's arrival at a point, during or after a step.
type Hit struct {
	Point, Key string
	Step       int
	// Goroutine is 0 without lock control, and Mutex at any point but a lock's. Both only tell the
	// hits of one run apart.
	Goroutine uint64  `json:"-"`
	Mutex     uintptr `json:"-"`
}

// maxHits is several times what a 40-step scenario makes under lock control.
const maxHits = 1 << 16

// pauses holds the armed pauses and the hits, out of the race detector's sight.
type pauses struct {
	hiddenMutex
	// fired records a pause as it begins.
	fired func(point, key string, d time.Duration)
	// armed has room for every pause of the scenario. Those from live up to next
	// can fire.
	armed      []armedPause
	live, next int
	sleeping   int
	// muted is set while the harness itself calls into the scheduler.
	muted bool
	step  int
	// Ignored, if set, names the points that are neither hit nor paused at.
	Ignored func(point string) bool
	// hits is nil unless they are wanted.
	hits     []Hit
	hitCount int
}

type armedPause struct {
	scenario.Pause
	step  int
	fired int
}

func newPauses(steps []scenario.Step, hits []Hit) *pauses {
	p := &pauses{hits: hits, muted: true}
	for i, step := range steps {
		if step.Pause != nil {
			p.armed = append(p.armed, armedPause{Pause: *step.Pause, step: i})
		}
	}
	return p
}

//go:norace
func (p *pauses) at(point, key string) { p.arrive(point, key, 0) }

//go:norace
func (p *pauses) atLock(point string, mutex uintptr) { p.arrive(point, "", mutex) }

// arrive is behind every kind of point.
//
//go:norace
func (p *pauses) arrive(point, key string, mutex uintptr) {
	if p.muted || p.hits == nil && p.live == p.next || p.Ignored != nil && p.Ignored(point) {
		return
	}
	p.lock()
	if p.hitCount < len(p.hits) {
		hit := &p.hits[p.hitCount]
		hit.Point, hit.Key, hit.Step, hit.Goroutine, hit.Mutex = point, key, p.step, locks.Goroutine(), mutex
		p.hitCount++
	}
	var firing *armedPause
	for i := p.live; i < p.next; i++ {
		switch a := &p.armed[i]; {
		case a.At != point || a.Key != "" && a.Key != key || a.fired >= max(a.Count, 1):
		case a.Skip > 0:
			a.Skip--
		case firing == nil:
			a.fired++
			p.sleeping++
			firing = a
		}
	}
	p.unlock()
	if firing != nil {
		p.fired(point, key, firing.For.Duration)
		lane.Sleep(firing.For.Duration)
		p.lock()
		p.sleeping--
		p.unlock()
	}
}

// wantsLock reports whether a point whose name begins with the operation can matter now.
//
//go:norace
func (p *pauses) wantsLock(operation string) bool {
	if p.muted {
		return false
	}
	for i := p.live; i < p.next; i++ {
		if a := &p.armed[i]; a.fired < max(a.Count, 1) && strings.HasPrefix(a.At, operation) {
			return true
		}
	}
	return p.hitCount < len(p.hits)
}

// begin arms the step if it is a pause.
//
//go:norace
func (p *pauses) begin(step int) {
	p.lock()
	p.step, p.muted = step, false
	if p.next < len(p.armed) && p.armed[p.next].step == step {
		p.next++
	}
	p.unlock()
}

//go:norace
func (p *pauses) Disarm() {
	p.lock()
	p.live = p.next
	p.unlock()
}

//go:norace
func (p *pauses) Mute(muted bool) { p.muted = muted }

//go:norace
func (p *pauses) AnySleeping() bool {
	p.lock()
	sleeping := p.sleeping > 0
	p.unlock()
	return sleeping
}
