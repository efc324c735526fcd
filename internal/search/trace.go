package search

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
	"github.com/schedshake/schedshake/internal/run"
)

// trace is a scenario with the points that it hit, and the places among those for a fault.
type trace struct {
	config   generate.Config
	plan     Plan
	scenario scenario.Scenario
	hits     []run.Hit
	// held has, for each hit, the key of the object that its goroutine seems to have in hand.
	held  []string
	spots []*spot
}

// spot is one kind of fault at one point.
type spot struct {
	Feature
	kind spotKind
	// recovering says that the scheduler is dealing with a failure there.
	recovering bool
	weight     float64
	// hits indexes the trace's.
	hits []int
}

type spotKind string

const (
	pauseSpot spotKind = "pause"
	callSpot  spotKind = "call"
	watchSpot spotKind = "watch"
)

// The weights of spots. A scheduler has hundreds of locks and a handful of calls, and the few locks in the
// user's plugins are why it is being tested.
const (
	plainWeight, windowWeight, callWeight, watchWeight = 1, 3, 12, 10
	pluginFactor, recoveryFactor                       = 8, 2
)

func (s *Search) newTrace(trial Trial, result run.Result) *trace {
	t := &trace{config: s.Generate, plan: trial.Plan, scenario: trial.Scenario, hits: result.Hits}
	t.plan.Index = trial.Index
	contested, failures, plugins := contestedMutexes(t.hits), failuresOf(result.History), s.Target.Info().PluginPackages
	spots := map[[3]string]*spot{}
	// last has the index of each goroutine's latest hit, and key is that of the latest hit which had one.
	last, key := map[uint64]int{}, ""
	for i, hit := range t.hits {
		// No step follows the final settle, so none could meet a fault there.
		if hit.Step >= len(t.scenario.Steps) {
			break
		}
		var earlier run.Hit
		held := key
		if j, ok := last[hit.Goroutine]; ok && t.hits[j].Step == hit.Step {
			earlier, held = t.hits[j], cmp.Or(t.held[j], key)
		}
		last[hit.Goroutine], key, held = i, cmp.Or(hit.Key, key), cmp.Or(hit.Key, held)
		t.held = append(t.held, held)
		add := func(kind spotKind, context string, weight float64) *spot {
			id := [3]string{string(kind), hit.Point, context}
			if spots[id] == nil {
				spots[id] = &spot{Feature: featureOf(id[:]...), kind: kind}
				t.spots = append(t.spots, spots[id])
			}
			spots[id].weight, spots[id].hits = max(spots[id].weight, weight), append(spots[id].hits, i)
			return spots[id]
		}
		isDelivery, isCall := strings.HasPrefix(hit.Point, deliveryPrefix), callOf(hit) != ""
		switch settling := t.scenario.Steps[hit.Step].Settle != nil; {
		case isDelivery && !settling:
			add(watchSpot, detailOf(t.scenario.Steps[hit.Step]), watchWeight)
		case isCall && !settling:
			// One call serves many ends, and what came before tells them apart.
			add(callSpot, earlier.Point, callWeight)
		}
		if hit.Mutex != 0 && !contested[hit.Mutex] {
			continue
		}
		weight := float64(plainWeight)
		if earlier.Point != "" && (takesForWriting(hit) || isCall) || hit.Mutex == 0 {
			// What the goroutine is about to write may rest on what it has just read.
			weight = windowWeight
		}
		if slices.ContainsFunc(plugins, func(name string) bool { return strings.Contains(hit.Point, " "+name+".") }) {
			weight *= pluginFactor
		}
		if failures[failure{hit.Step, held}] && !isDelivery {
			add(pauseSpot, "recovering", weight*recoveryFactor).recovering = true
		} else {
			add(pauseSpot, "", weight)
		}
	}
	return t
}

const deliveryPrefix = "deliver "

// callOf returns the API call that a hit comes before, or "". Events are best effort, and nobody waits for them.
func callOf(hit run.Hit) string {
	call, _ := strings.CutPrefix(hit.Point, "before ")
	verb, resource, _ := strings.Cut(call, " ")
	if call == hit.Point || resource == "events" || !slices.Contains([]string{"create", "update", "patch", "delete", "get", "list", "watch"}, verb) {
		return ""
	}
	return call
}

func takesForWriting(hit run.Hit) bool {
	return strings.HasPrefix(hit.Point, "Lock ") || strings.HasPrefix(hit.Point, "TryLock ") || strings.HasPrefix(hit.Point, "Cond.Wait ")
}

// contestedMutexes returns those that two goroutines take, and at least one for writing. A pause at any other
// is as good as one at the next point.
func contestedMutexes(hits []run.Hit) map[uintptr]bool {
	first, shared, written := map[uintptr]uint64{}, map[uintptr]bool{}, map[uintptr]bool{}
	for _, hit := range hits {
		if goroutine, seen := first[hit.Mutex]; !seen {
			first[hit.Mutex] = hit.Goroutine
		} else if goroutine != hit.Goroutine {
			shared[hit.Mutex] = true
		}
		if takesForWriting(hit) {
			written[hit.Mutex] = true
		}
	}
	for mutex := range shared {
		shared[mutex] = written[mutex]
	}
	return shared
}

// choose favours the spots that the campaign has tried least, so that a point which few scenarios
// reach gets as many faults as one that all do.
func (t *trace) choose(tried map[Feature]int, random *rand.Rand) *spot {
	sums, total := make([]float64, len(t.spots)), 0.0
	for i, spot := range t.spots {
		behind := spot.weight / (spot.weight + float64(tried[spot.Feature]))
		total += spot.weight * behind * behind
		sums[i] = total
	}
	i, _ := slices.BinarySearch(sums, random.Float64()*total)
	return t.spots[min(i, len(t.spots)-1)]
}

// skipped counts the hits in the same step that a fault meant for one would meet first.
func (t *trace) skipped(index int, key string) (count int) {
	hit := t.hits[index]
	for i := index - 1; i >= 0 && t.hits[i].Step == hit.Step; i-- {
		if t.hits[i].Point == hit.Point && (key == "" || t.hits[i].Key == key) {
			count++
		}
	}
	return count
}
