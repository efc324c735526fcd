package run

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/schedshake/schedshake/harness/history"
)

const neverFired = "it never fired"

func (p *Session) Record(h *history.History, result *Result) {
	p.Cluster.Record(h)
	p.journal.read(h, &result.Stats)
	p.RecordAPI(result)
	h.Steps, h.Examination, h.NoFlush = p.steps, p.examination, p.patient
	h.Faults = p.faultTimes()
	// They are recorded when their handling ends, which a failed call can put off.
	slices.SortStableFunc(h.Requeues, func(a, b history.Requeue) int {
		return cmp.Or(cmp.Compare(a.Failed, b.Failed), cmp.Compare(a.Start, b.Start))
	})
	h.Starts, h.Settles, h.Retry, h.Stopped, h.Leaks = p.Starts, p.Settles, p.retry, p.stopped, p.leaks
	if h.Crash == "" {
		h.Stall = p.stall
	}
	result.Tainted = h.Stall != nil
	result.Hash, result.Idle, result.Hits = hash(h), p.idle, p.Pauses.hits[:p.Pauses.hitCount]

	if len(p.Scenario.Start) > 0 {
		result.Stats.Pending = fatesOf(h)
	}
	if !p.Sampling {
		result.Outcomes = outcomesOf(h)
	}
	binds, evictions := p.Cluster.Placements()
	result.Stats.Count("binds", binds)
	result.Stats.Count("evictions", evictions)
	result.Stats.Count("relists", len(h.Relists))
	result.Stats.Count("restarts", max(len(h.Starts)-1, 0))
	result.Stats.Count("attempts", len(h.Attempts))
	result.Stats.Count(Actions, len(h.Attempts))
	for _, call := range h.Calls {
		if strings.HasPrefix(call.Resource, "pods") || strings.HasPrefix(call.Resource, "podgroups") {
			result.Stats.Count(Actions, 1)
		}
		if call.Failed {
			result.Stats.Count("failed calls", 1)
		}
	}
	fired := p.Cluster.FaultsFired()
	for i, step := range p.Scenario.Steps {
		if (step.Fail != nil || step.Lag != nil) && len(fired) > 0 {
			if !fired[0] {
				result.Idle[i] = neverFired
			}
			fired = fired[1:]
		}
	}
	for _, pause := range p.Pauses.armed {
		if result.Stats.Count("pauses", pause.fired); pause.fired == 0 {
			result.Idle[pause.step] = neverFired
		}
	}
}

func (p *Session) faultTimes() (times []time.Duration) {
	for i, began := range p.steps {
		step := p.Scenario.Steps[i]
		if step.Fail != nil || step.Lag != nil || step.Break != nil {
			times = append(times, began.At)
		}
		if step.Lag == nil {
			continue
		}
		// A lag that has nothing to hold back yet outlasts a settle.
		for _, settle := range p.Settles {
			if began.At < settle.At && settle.At < began.At+step.Lag.For.Duration {
				times = append(times, settle.At)
			}
		}
	}
	return times
}

func hash(h *history.History) uint64 {
	digest := fnv.New64a()
	var line []byte
	add := func(at time.Duration, words ...string) {
		line = binary.AppendVarint(line[:0], int64(at))
		for _, word := range words {
			line = append(append(line, word...), 0)
		}
		_, _ = digest.Write(line)
	}
	for _, write := range h.Writes {
		if write.New == nil {
			add(write.At, write.Resource, write.Old.GetName())
		} else {
			add(write.At, write.Resource, write.New.GetName(), string(write.New.GetUID()))
		}
	}
	for _, call := range h.Calls {
		add(call.At, call.Verb, call.Resource, call.Name)
	}
	for _, attempt := range h.Attempts {
		add(attempt.Start, attempt.Pod.Name, attempt.Node, attempt.Nominated)
	}
	for _, settle := range h.Settles {
		add(settle.At)
	}
	return digest.Sum64()
}
