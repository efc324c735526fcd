package search

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/schedshake/schedshake/internal/run"
)

// Feature is something that a run can show: the number of a block of code, or a hash of anything else.
type Feature uint32

// hashed marks the features that are no blocks.
const hashed Feature = 1 << 31

func featureOf(words ...string) Feature {
	hash := fnv.New32a()
	for _, word := range words {
		_, _ = hash.Write(append([]byte(word), 0))
	}
	return Feature(hash.Sum32()) | hashed
}

// Features is a list that JSON holds as bytes, since it is sent for every scenario.
type Features []byte

func (list *Features) add(f Feature) { *list = binary.LittleEndian.AppendUint32(*list, uint32(f)) }

// All yields each feature.
func (list Features) All(yield func(Feature) bool) {
	for ; len(list) >= 4 && yield(Feature(binary.LittleEndian.Uint32(list))); list = list[4:] {
	}
}

// Signal is what a worker tells the Pool of one scenario.
type Signal struct {
	// Reached holds the blocks of code that ran, and Orders what followed what.
	Reached, Orders Features `json:",omitempty"`
	// Spot is where its fault was, if the trace of another had suggested it.
	Spot Feature `json:",omitempty"`
	// Cost grows with the time that it takes. It is 0 for a scenario that is not to be kept.
	Cost int `json:",omitempty"`
	// Judged says that it ran to its end.
	Judged bool `json:",omitempty"`
}

func (s *Search) signalOf(t Trial, result run.Result) Signal {
	signal := Signal{Spot: t.spot, Judged: result.Inconclusive == "" && !result.CutShort}
	for _, block := range result.Reached {
		signal.Reached.add(Feature(block))
	}
	if s.setup.Around != nil || !signal.Judged || !s.setup.Uses(CodeFeedback) && !s.setup.Uses(OrderFeedback) {
		return signal
	}
	if s.setup.Uses(OrderFeedback) {
		signal.Orders = ordersOf(result.History, t.Scenario.Steps)
	}
	// The neighbours of a scenario with a finding mostly have the same, and each hit costs experiments.
	if len(result.Findings) == 0 {
		signal.Cost = 1 + len(result.History.Attempts)/4
		for _, step := range t.Scenario.Steps {
			if step.Settle == nil {
				signal.Cost++
			}
		}
	}
	return signal
}
