package run

import (
	"reflect"
	"runtime/debug"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/locks"
)

// hiddenMutex is a lock that the race detector cannot see. A visible one would order
// all the goroutines that record, and hide their races. What it guards may be
// touched only in go:norace functions, and not through maps, append or copy, which
// the runtime reports by itself.
type hiddenMutex struct{ mu sync.Mutex }

//go:norace
func (m *hiddenMutex) lock() {
	hideSync()
	// Under lock control only one goroutine runs at a time.
	if !locks.Enabled {
		m.mu.Lock()
	}
}

//go:norace
func (m *hiddenMutex) unlock() {
	if !locks.Enabled {
		m.mu.Unlock()
	}
	showSync()
}

// journal is what the target recorded. It is read once the bubble has ended, which
// orders every recording goroutine before the reader.
type journal struct {
	hiddenMutex
	first, last *entry
	crash       string
	// length counts the entries, and clock is the virtual time of the last sign of life.
	length int
	clock  int64
	// process numbers the scheduler process that is alive.
	process int
}

type entry struct {
	value any
	next  *entry
}

type count string

type pluginCall struct{ plugin, point, verdict string }

// recorder implements target.Recorder for one scheduler process.
type recorder struct {
	*journal
	pace  *pace
	start time.Time
	owner int
}

// add drops what a process records after its death, which only its goroutines outlive.
//
//go:norace
func (r recorder) add(value any) {
	// A preemption may have deleted its victims before its attempt is recorded.
	clearing, _ := value.(history.Clearing)
	if attempt, _ := value.(history.Attempt); r.owner == r.process || attempt.Nominated != "" || clearing.Node != "" {
		r.note(value)
	}
}

//go:norace
func (j *journal) note(value any) {
	e := &entry{value: value}
	j.lock()
	if j.last == nil {
		j.first = e
	} else {
		j.last.next = e
	}
	j.last = e
	j.length++
	j.clock = time.Now().UnixNano()
	j.unlock()
}

func (r recorder) Now() time.Duration                     { return time.Since(r.start) }
func (r recorder) Pop(pop history.Pop)                    { r.add(pop) }
func (r recorder) Requeue(requeue history.Requeue)        { r.add(requeue) }
func (r recorder) PodInfoOp(op history.PodInfoOp)         { r.add(op) }
func (r recorder) QueueConfig(config history.QueueConfig) { r.add(config) }
func (r recorder) Count(name string)                      { r.add(count(name)) }

func (r recorder) Attempt(attempt history.Attempt) {
	r.add(attempt)
	r.pace.attempt()
}

func (r recorder) Clearing(clearing history.Clearing) {
	if r.add(clearing); clearing.Pod.Spec.NodeName != "" {
		r.pace.attempt()
	}
}

func (r recorder) PluginCall(plugin, point, verdict string) {
	r.add(pluginCall{plugin, point, verdict})
}

func (r recorder) Cached(object scenario.Object) {
	r.add(history.Mutation{Before: object.DeepCopyObject().(scenario.Object), After: object})
}

func (r recorder) Crash(cause string) {
	r.setCrash(cause + "\n\n" + string(debug.Stack()))
	select {}
}

//go:norace
func (j *journal) setCrash(text string) {
	j.lock()
	if j.crash == "" {
		j.crash = text
	}
	j.unlock()
}

//go:norace
func (j *journal) crashed() string {
	j.lock()
	text := j.crash
	j.unlock()
	return text
}

//go:norace
func (j *journal) setProcess(process int) {
	j.lock()
	j.process = process
	j.unlock()
}

func (j *journal) read(h *history.History, stats *Stats) {
	for e := j.first; e != nil; e = e.next {
		switch value := e.value.(type) {
		case history.Attempt:
			h.Attempts = append(h.Attempts, value)
		case history.Clearing:
			h.Clearings = append(h.Clearings, value)
		case history.Pop:
			h.Pops = append(h.Pops, value)
		case history.Requeue:
			h.Requeues = append(h.Requeues, value)
		case history.Pause:
			h.Pauses = append(h.Pauses, value)
		case history.PodInfoOp:
			h.PodInfoOps = append(h.PodInfoOps, value)
		case history.QueueConfig:
			h.QueueConfigs = append(h.QueueConfigs, value)
		case history.Mutation:
			if h.Delivered++; !reflect.DeepEqual(value.Before, value.After) && !equality.Semantic.DeepEqual(value.Before, value.After) {
				h.Mutations = append(h.Mutations, value)
			}
		case count:
			stats.Count(string(value), 1)
		case pluginCall:
			stats.countPlugin(value.plugin, value.point+" "+value.verdict, 1)
		}
	}
}
