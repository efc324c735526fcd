package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/targets/reference"
)

func traceOf(h *history.History, hits ...run.Hit) *trace {
	s := &Search{Suite: NewSuite(reference.Scheduler())}
	s.Generate.Steps = generate.AnyLength
	made := scenario.Scenario{Steps: slices.Repeat([]scenario.Step{wait(time.Millisecond)}, 3)}
	return s.newTrace(Trial{Scenario: made}, run.Result{Hits: hits, History: h})
}

func TestFaultsComeFromTheTrace(t *testing.T) {
	trace := traceOf(&history.History{},
		run.Hit{Point: "before update widgets/status"},
		run.Hit{Point: "before update widgets/status"},
		run.Hit{Point: "before create events"},
		run.Hit{Point: "deliver gadgets", Step: 1},
		run.Hit{Point: "Lock in shared", Mutex: 1, Goroutine: 1},
		run.Hit{Point: "RLock in shared", Mutex: 1, Goroutine: 2, Step: 1},
		run.Hit{Point: "Lock in own", Mutex: 2, Goroutine: 1},
		run.Hit{Point: "RLock in readers", Mutex: 3, Goroutine: 1},
		run.Hit{Point: "RLock in readers", Mutex: 3, Goroutine: 2},
	)
	random, faults := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for range 1000 {
		edits, _ := trace.fault(nil, random)
		switch step := edits[len(edits)-1].With[0]; {
		case step.Fail != nil:
			faults[fmt.Sprint("fail ", step.Fail.Call, " ", step.Fail.Skip, " ", step.Fail.After)] = true
		case step.Lag != nil:
			faults["lag "+step.Lag.Resource] = true
		case step.Break != nil:
			faults["break "+step.Break.Resource] = true
		case step.Pause != nil:
			faults["pause "+step.Pause.At] = true
		}
	}
	for _, wanted := range []string{"fail update widgets/status 0 false", "fail update widgets/status 1 true", "lag gadgets", "break gadgets", "pause Lock in shared", "pause RLock in shared"} {
		if !faults[wanted] {
			t.Errorf("there is no %s", wanted)
		}
	}
	for fault := range faults {
		if strings.HasPrefix(fault, "fail create events") || strings.HasSuffix(fault, " own") || strings.HasSuffix(fault, " readers") {
			t.Errorf("a %s can change nothing", fault)
		}
	}
}

func TestOnlyTheWorkAfterAFailureIsRecovery(t *testing.T) {
	h := &history.History{
		Steps: []history.Moment{{}, {At: time.Millisecond}},
		Calls: []history.Call{{Moment: history.Moment{At: time.Millisecond}, Namespace: "ns", Name: "failed", Failed: true}},
	}
	trace := traceOf(h, run.Hit{Point: "pop", Key: "ns/failed"}, run.Hit{Point: "requeue", Key: "ns/failed", Step: 1}, run.Hit{Point: "done", Key: "ns/served", Step: 1})
	for _, spot := range trace.spots {
		if point := trace.hits[spot.hits[0]].Point; spot.recovering != (point == "requeue") {
			t.Errorf("at %s, recovering is %v", point, spot.recovering)
		}
	}
}
