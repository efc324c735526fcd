package run

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"go.uber.org/goleak"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/internal/judge/stacks"
	"github.com/schedshake/schedshake/internal/locks"
)

// checkLocks finds goroutines that wait on a mutex for ever, under lock control.
func (p *Session) checkLocks() {
	waits := locks.Waits()
	// A goroutine that takes turns with a sleeping holder is often seen waiting.
	for nap, slept := time.Millisecond, time.Duration(0); len(waits) > 0 && !p.over(); nap = min(3*nap+time.Microsecond, 17*time.Second) {
		if slept > longWait {
			p.stuck, p.stall = true, lockStall()
			return
		}
		p.sleep(nap)
		slept += nap
		later := locks.Waits()
		waits = slices.DeleteFunc(waits, func(w locks.Wait) bool {
			return !slices.ContainsFunc(later, func(l locks.Wait) bool { return l.Goroutine == w.Goroutine && l.Point == w.Point })
		})
	}
}

// lockStall shows who waits for whom, or returns nil if no one waits on a mutex. It
// blames the waits that form a cycle, or else the holders that wait for no lock:
// others merely queue behind those.
func lockStall() *history.Stall {
	waits := locks.Waits()
	if len(waits) == 0 {
		return nil
	}
	byGoroutine := map[uint64]locks.Wait{}
	for _, wait := range waits {
		byGoroutine[wait.Goroutine] = wait
	}
	var reaches func(from, to uint64, depth int) bool
	reaches = func(from, to uint64, depth int) bool {
		return depth > 0 && slices.ContainsFunc(byGoroutine[from].Holders, func(h locks.Holder) bool {
			return h.Goroutine == to || reaches(h.Goroutine, to, depth-1)
		})
	}
	var cycle, holders, lines []string
	for _, wait := range waits {
		if reaches(wait.Goroutine, wait.Goroutine, min(len(waits), 6)) {
			cycle = append(cycle, wait.Function)
		}
		for _, holder := range wait.Holders {
			fate := "holds it since " + holder.Point
			if holder.Pending {
				fate = "is ahead of it at " + holder.Point
			} else if holder.Exited {
				fate = "took it at " + holder.Point + ", and ended"
			}
			lines = append(lines, fmt.Sprintf("goroutine %d waits at %s\n  for goroutine %d, which %s", wait.Goroutine, wait.Point, holder.Goroutine, fate))
			if _, waiting := byGoroutine[holder.Goroutine]; !waiting {
				holders = append(holders, holder.Function)
			}
		}
	}
	if len(cycle) == 0 {
		cycle = holders
	}
	return &history.Stall{Functions: cycle, Detail: strings.Join(lines, "\n")}
}

// blameLeftovers explains the goroutines that outlived shutdown.
func (p *Session) blameLeftovers() {
	left := slices.DeleteFunc(bubbleGoroutines(), func(g stacks.Goroutine) bool {
		return g.IsOurs() || strings.HasPrefix(g.State, "synctest.") || slices.Contains(g.Functions, "testing/synctest.testingSynctestTest")
	})
	switch {
	case p.stuck && p.stall == nil:
		p.stall = stallOf(left)
	case !p.over():
		p.stopped = true
		if leaked := p.withoutLifelong(slices.Clone(left)); len(leaked) > 0 {
			p.leaks = leaksAmong(leaked)
		} else if len(p.founders) > 0 {
			p.lasting[len(p.founders)] = len(left)
		}
	}
}

var goleakHeading = regexp.MustCompile(`\[?\s*Goroutine (\d+) in state (.*), with .* on top of the stack:\n`)

// leaksAmong returns the stacks of the suspects that goleak names. It gives them a last chance to end, and
// knows the goroutines that the standard library keeps on purpose. It knows nothing of bubbles.
func leaksAmong(suspects []stacks.Goroutine) (leaks []string) {
	found := goleak.Find()
	if found == nil {
		return nil
	}
	for _, g := range stacks.Parse(goleakHeading.ReplaceAllString(strings.TrimSuffix(found.Error(), "]"), "\n\ngoroutine $1 [$2]:\n")) {
		if slices.ContainsFunc(suspects, func(suspect stacks.Goroutine) bool { return suspect.ID == g.ID }) {
			leaks = append(leaks, g.Text)
		}
	}
	return leaks
}

// stallOf blames blocked goroutines. Those that only wait for others to end, or that
// the harness sent in, say nothing about the cause.
func stallOf(blocked []stacks.Goroutine) *history.Stall {
	bystander := func(g stacks.Goroutine) bool {
		return strings.HasPrefix(g.State, "sync.WaitGroup") || slices.ContainsFunc(g.Functions, func(name string) bool { return strings.Contains(name, "run.(*Session).call") })
	}
	if causes := slices.DeleteFunc(slices.Clone(blocked), bystander); len(causes) > 0 {
		blocked = causes
	}
	stall := &history.Stall{}
	for _, g := range blocked {
		stall.Functions, stall.Detail = append(stall.Functions, g.Culprit()), stall.Detail+g.Text+"\n\n"
	}
	return stall
}

// bubbleGoroutines returns those of the newest bubble.
func bubbleGoroutines() []stacks.Goroutine {
	buffer := make([]byte, 1<<18)
	for {
		if n := runtime.Stack(buffer, true); n < len(buffer) {
			buffer = buffer[:n]
			break
		}
		buffer = make([]byte, 4*len(buffer))
	}
	all, newest := stacks.Parse(string(buffer)), 1
	for _, g := range all {
		if slices.ContainsFunc(g.Functions, func(name string) bool { return strings.HasSuffix(name, "run.(*Session).main") }) {
			newest = max(newest, g.Bubble)
		}
	}
	return slices.DeleteFunc(all, func(g stacks.Goroutine) bool { return g.Bubble != newest })
}
