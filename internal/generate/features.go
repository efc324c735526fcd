package generate

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// feature is one subject that a scenario may be about.
type feature struct {
	// percent is the share of scenarios that have it.
	percent int
	// fault keeps it out of calm scenarios.
	fault bool
	needs func(*Config) bool
	// setup makes the steps that a scenario opens with.
	setup []func(*generator) scenario.Step
	pod   func(*generator, *v1.Pod)
	node  func(*generator, *v1.Node)
	moves []move
}

// move is one kind of step.
type move struct {
	weight int
	when   func(*generator) bool
	do     func(*generator) scenario.Step
}

// features is in the order of the header's bytes, so a new one goes last.
var features []*feature

// dialectFeatures are the last of them, each for one scheduler only.
var dialectFeatures []*feature

// Features refer to each other through generator.has, which would be an
// initialisation cycle in a plain declaration.
func init() {
	dialectFeatures = slices.Concat(volcanoFeatures, yunikornFeatures, []*feature{bestEffort, failedLists})
	features = slices.Concat([]*feature{
		basics, requests, priorities, namespaces, budgets, extremes, containers, podLimits, taints, cordons, ports,
		nodeSelectors, nodeAffinity, podAffinity, antiAffinity, spread, preferences, gates, placedPods, outsiders, lingering,
		failedCalls, lags, brokenWatches, restarts, pauses, userMaterial, customSteps, queues, gangs, contention,
		probes, volumes, devices, podGroups,
	}, dialectFeatures)
}

func needsExtra(name string) func(*Config) bool {
	return func(c *Config) bool { return slices.Contains(c.Extras, name) }
}
