package finding

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/run"
)

const (
	// nearbySeeds gets past a few ties between nodes.
	nearbySeeds = 16
	// mostMoves covers the points that two pods hit, and takes about two seconds.
	mostMoves = 400
	// nearbyTime bounds the search where runs are slow.
	nearbyTime = 20 * time.Second
)

// nearby reports whether a scenario, or the same steps with another timing, gives a wanted result. A
// change to the scheduler can move a window without closing it.
func (in Investigator) nearby(ctx context.Context, s scenario.Scenario, variant run.Variant, wanted func(run.Result) bool) (bool, error) {
	first, err := in.Hits(ctx, s, variant)
	if err != nil || wanted(first) {
		return err == nil, err
	}
	deadline := time.Now().Add(in.budget(nearbyTime))
	for _, other := range slices.Concat(otherTimes(s), MovedPauses(s, first)) {
		result, err := in.Run(ctx, other, variant)
		if err != nil || wanted(result) {
			return err == nil, err
		} else if time.Now().After(deadline) {
			break
		}
	}
	return false, nil
}

// otherTimes returns a scenario with other seeds, and with other lengths for each pause, lag and wait.
func otherTimes(s scenario.Scenario) (all []scenario.Scenario) {
	for offset := range uint32(nearbySeeds) {
		all = append(all, s)
		all[offset].Seed += offset + 1
	}
	for i, step := range s.Steps {
		// They span one step, a few, a termination and a backoff.
		for _, length := range []time.Duration{2, 3, 5, 20, 1500, 3500} {
			d, next := metav1.Duration{Duration: length * time.Millisecond}, scenario.Step{}
			switch {
			case step.Pause != nil:
				pause := *step.Pause
				pause.For, next.Pause = d, &pause
			case step.Lag != nil:
				next.Lag = &scenario.Outage{Resource: step.Lag.Resource, For: d}
			case step.Wait != nil:
				next.Wait = &d
			default:
				continue
			}
			all = append(all, withStep(s, i, next))
		}
	}
	return all
}

func withStep(s scenario.Scenario, i int, step scenario.Step) scenario.Scenario {
	s.Steps = slices.Clone(s.Steps)
	s.Steps[i] = step
	return s
}

// MovedPauses returns a scenario with one pause moved to each later hit of a run, those with a like
// name first. If some of its pauses did not fire, only those move.
func MovedPauses(s scenario.Scenario, first run.Result) (all []scenario.Scenario) {
	type move struct {
		step, likeness int
		pause          scenario.Pause
	}
	var moves []move
	someIdle := len(idlePauses(s, first)) > 0
	for i, step := range s.Steps {
		if step.Pause == nil || someIdle && first.Idle[i] == "" {
			continue
		}
		passed := map[[2]string]int{}
		for _, hit := range first.Hits {
			if place := [2]string{hit.Point, hit.Key}; hit.Step >= i {
				pause := scenario.Pause{At: hit.Point, Key: hit.Key, Skip: passed[place], For: step.Pause.For, Count: step.Pause.Count}
				moves = append(moves, move{i, sharedWords(hit.Point, step.Pause.At), pause})
				passed[place]++
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Or(b.likeness-a.likeness, a.pause.Skip-b.pause.Skip) })
	for _, m := range moves[:min(len(moves), mostMoves)] {
		all = append(all, withStep(s, m.step, scenario.Step{Pause: &m.pause}))
	}
	return all
}

func idlePauses(s scenario.Scenario, result run.Result) (steps []int) {
	for i, step := range s.Steps {
		if step.Pause != nil && result.Idle[i] != "" {
			steps = append(steps, i)
		}
	}
	return steps
}

// sharedWords counts the functions that two points both name.
func sharedWords(a, b string) (n int) {
	for word := range strings.FieldsSeq(a) {
		if strings.Contains(word, ".") && slices.Contains(strings.Fields(b), word) {
			n++
		}
	}
	return n
}
