package search

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

// hold keeps a goroutine at a hit while other steps pass.
func (t *trace) hold(index int, recovering bool, random *rand.Rand) []edit {
	step := t.hits[index].Step
	own := t.scenario.Steps[step : step+1]
	if own[0].Settle != nil {
		// It would wait for the pause, and then disarm it. The scheduler works on by itself during a wait as well.
		own = []scenario.Step{wait(settleTime)}
	}
	var during []scenario.Step
	switch way := random.IntN(10); {
	case recovering && way < 5 || way == 0:
		// The pod's next try overtakes the goroutine: at once if something has woken it, or else after its backoff.
		during = []scenario.Step{wait([]time.Duration{2 * time.Millisecond, 3500 * time.Millisecond}[random.IntN(2)])}
	case way < 3:
		during = t.untilRival(index, random)
	case way < 6:
		during = generate.Following(t.config, t.scenario, step+1, 1+random.IntN(1+random.IntN(3)), random)
	}
	if len(during) == 0 {
		during = t.interference(index, random)
	}
	steps := slices.Concat([]scenario.Step{t.pauseAt(index, lengthOf(own)+lengthOf(during))}, own, during)
	if random.IntN(4) == 0 {
		// Some damage shows only in what the scheduler does next.
		steps = slices.Concat(steps, []scenario.Step{wait(time.Millisecond)}, t.sequel(index, random))
	}
	return []edit{ending(step, steps...)}
}

// settleTime is as long as a settle within a scenario waits for pods in backoff.
const settleTime = 1100 * time.Millisecond

func wait(d time.Duration) scenario.Step { return scenario.Step{Wait: &metav1.Duration{Duration: d}} }

func (t *trace) pauseAt(index int, d time.Duration) scenario.Step {
	hit := t.hits[index]
	return scenario.Step{Pause: &scenario.Pause{At: hit.Point, Key: hit.Key, Skip: t.skipped(index, hit.Key), For: metav1.Duration{Duration: d}}}
}

// untilRival returns the steps after a hit's own, up to one in which another goroutine writes under the same
// mutex, or deals with the same object.
func (t *trace) untilRival(index int, random *rand.Rand) []scenario.Step {
	hit := t.hits[index]
	var steps []int
	for i := index + 1; i < len(t.held); i++ {
		other := t.hits[i]
		sameMutex := hit.Mutex != 0 && other.Mutex == hit.Mutex && other.Goroutine != hit.Goroutine && (takesForWriting(hit) || takesForWriting(other))
		if other.Step > hit.Step && (sameMutex || other.Key != "" && other.Key == t.held[index]) {
			steps = append(steps, other.Step)
		}
	}
	if steps = slices.Compact(steps); len(steps) == 0 {
		return nil
	}
	// The nearer the step, the less else the pause changes.
	return withoutSettles(t.scenario.Steps[hit.Step+1 : steps[min(random.IntN(len(steps)), random.IntN(len(steps)))]+1])
}

// interference returns new steps that change an object: mostly the one in hand at a hit.
func (t *trace) interference(index int, random *rand.Rand) []scenario.Step {
	var created []*scenario.Manifest
	var chosen *scenario.Manifest
	for _, step := range t.scenario.Steps[:t.hits[index].Step+1] {
		if manifest := cmp.Or(step.Create, step.Recreate); manifest != nil {
			if key := t.held[index]; key == manifest.GetName() || key == cmp.Or(manifest.GetNamespace(), "default")+"/"+manifest.GetName() {
				chosen = manifest
			}
			created = append(created, manifest)
		}
	}
	if len(created) == 0 {
		return generate.Following(t.config, t.scenario, t.hits[index].Step+1, 1, random)
	}
	if chosen == nil || random.IntN(5) == 0 {
		chosen = created[random.IntN(len(created))]
	}
	return generate.Interference(chosen, random)
}

// scatterPauses adds a few pauses and leaves the steps as they are.
func (t *trace) scatterPauses(random *rand.Rand) (edits []edit) {
	for range 1 + random.IntN(3) {
		spot := t.choose(nil, random)
		hit := spot.hits[random.IntN(len(spot.hits))]
		edits = append(edits, insertion(t.hits[hit].Step, t.pauseAt(hit, generate.Delay(random.IntN).Duration)))
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return b.From - a.From })
	return edits
}

func withoutSettles(steps []scenario.Step) []scenario.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step scenario.Step) bool { return step.Settle != nil })
}

// lengthOf returns how long steps take, if none is a settle.
func lengthOf(steps []scenario.Step) time.Duration {
	var length time.Duration
	for _, step := range steps {
		if step.Wait != nil {
			length += step.Wait.Duration
		} else if step.Pause == nil {
			length += time.Millisecond
		}
	}
	return length
}
