package search

import (
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

// A fault that is drawn blind mostly waits for something that never comes, and the steps after it mostly
// heal what it broke. So these are at places that the scenario has reached, and it ends soon after.

// fault returns the edits that put one into the trace's scenario, and its spot.
func (t *trace) fault(tried map[Feature]int, random *rand.Rand) ([]edit, Feature) {
	spot := t.choose(tried, random)
	// Later hits have more of a cluster around them.
	hit := spot.hits[max(random.IntN(len(spot.hits)), random.IntN(len(spot.hits)))]
	switch spot.kind {
	case callSpot:
		return t.failCall(hit, random), spot.Feature
	case watchSpot:
		return t.disturbWatch(hit, random), spot.Feature
	}
	return t.hold(hit, spot.recovering, random), spot.Feature
}

func (t *trace) failCall(index int, random *rand.Rand) []edit {
	// Clients try again by themselves after a server's error, and not after the others.
	codes := []int{http.StatusForbidden, http.StatusForbidden, http.StatusConflict, http.StatusInternalServerError}
	fail := scenario.Fail{Call: callOf(t.hits[index]), Skip: t.skipped(index, ""), Code: codes[random.IntN(len(codes))]}
	switch way := random.IntN(8); {
	case way < 3 && !strings.HasPrefix(fail.Call, "get ") && !strings.HasPrefix(fail.Call, "list ") && !strings.HasPrefix(fail.Call, "watch "):
		// A write that has taken effect is not refused, but its reply can be lost.
		fail.After, fail.Code = true, http.StatusInternalServerError
	case way == 3:
		fail.Count = []int{2, 6}[random.IntN(2)]
	}
	step := t.hits[index].Step
	edits := []edit{ending(step+1, t.sequel(index, random)...), insertion(step, scenario.Step{Fail: &fail})}
	if resource, _, _ := strings.Cut(strings.Fields(fail.Call)[1], "/"); fail.After && random.IntN(3) == 0 {
		// The watch would tell the scheduler at once what the reply did not.
		edits = append(edits, insertion(step, lag(resource, 2*time.Millisecond+generate.Delay(random.IntN).Duration)))
	}
	return edits
}

func lag(resource string, d time.Duration) scenario.Step {
	return scenario.Step{Lag: &scenario.Outage{Resource: resource, For: metav1.Duration{Duration: d}}}
}

// disturbWatch keeps an event from the scheduler while more steps pass.
func (t *trace) disturbWatch(index int, random *rand.Rand) []edit {
	step, resource := t.hits[index].Step, strings.TrimPrefix(t.hits[index].Point, deliveryPrefix)
	during := withoutSettles(t.sequel(index, random))
	outage := lag(resource, time.Millisecond+lengthOf(t.scenario.Steps[step:step+1])+lengthOf(during)+[]time.Duration{0, 0, 1500 * time.Millisecond}[random.IntN(3)])
	if random.IntN(2) == 0 {
		outage = scenario.Step{Break: &scenario.Outage{Resource: resource}}
	}
	// Unless the watch is out a step or two earlier too, a relist has only one change to merge.
	from := step
	for range random.IntN(3) {
		if from > 0 && t.scenario.Steps[from-1].Settle == nil && outage.Break != nil {
			from--
		}
	}
	return []edit{ending(step+1, during...), insertion(from, outage)}
}

// sequel returns a few steps to follow that of a hit: the scenario's own, new ones, or ones that change the object in hand.
func (t *trace) sequel(index int, random *rand.Rand) []scenario.Step {
	next := t.hits[index].Step + 1
	switch random.IntN(4) {
	case 0:
		return t.interference(index, random)
	case 1:
		return generate.Following(t.config, t.scenario, next, 1+random.IntN(3), random)
	}
	return t.scenario.Steps[next:min(next+random.IntN(1+random.IntN(12)), len(t.scenario.Steps))]
}
