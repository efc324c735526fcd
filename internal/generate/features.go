package generate

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Feature is one subject that a scenario may be about. The shares leave a typical scenario a handful of
// features, since more would dilute each other. Weights are relative to creating a pod, which has 24.
type Feature struct {
	// Percent is the share of scenarios that have it.
	Percent int
	// fault keeps it out of calm scenarios.
	fault bool
	// Background says that it may be on whatever the focus.
	Background bool
	needs      func(*Config) bool
	// within is the feature that it is a part of, if any. Its Percent is a share of that one's scenarios.
	within *Feature
	// Setup makes the steps that a scenario opens with.
	Setup []func(*Generator) scenario.Step
	Pod   func(*Generator, *v1.Pod)
	Node  func(*Generator, *v1.Node)
	Moves []Move
}

// Move is one kind of step.
type Move struct {
	Weight int
	When   func(*Generator) bool
	Do     func(*Generator) scenario.Step
}

// features change an object in their order. A dialect's come next, and then lastFeatures, which
// undo or fill in what the others have left.
var features, lastFeatures []*Feature

// Features refer to each other through Generator.Has, which would be an
// initialisation cycle in a plain declaration.
func init() {
	features = []*Feature{
		basics, requests, priorities, namespaces, Budgets, Extremes, containers, podLimits, taints, cordons, ports,
		nodeSelectors, nodeAffinity, podAffinity, antiAffinity, spread, preferences, gates, placedPods, outsiders, lingering,
		failedCalls, failedLists, lags, brokenWatches, restarts, pauses, userMaterial, customSteps, Contention,
		probes, podGroups, longWaits, customResources, owners, declaredFeatures, overheads,
		volumes, attachLimits, capacities, inlineVolumes, oldDisks,
		devices, claimTemplates, deviceResources, pools, taintRules, lateDevices, sharedDevices, partitions,
	}
	lastFeatures = []*Feature{guaranteed, bestEffort, unforeseen}
	for part, whole := range map[*Feature]*Feature{
		attachLimits: volumes, capacities: volumes, inlineVolumes: volumes, oldDisks: volumes,
		claimTemplates: devices, deviceResources: devices, pools: devices, taintRules: devices, lateDevices: devices, sharedDevices: devices, partitions: devices,
	} {
		part.within = whole
	}
}

func needsGate(name string) func(*Config) bool {
	return func(c *Config) bool { return c.Gates[name] }
}

// versionOf returns the API version in which the target reads a resource that releases differ in, or "".
func (c *Config) versionOf(resource string) string {
	for _, extra := range c.Extras {
		if version, ok := strings.CutPrefix(extra, resource+"="); ok {
			return version
		}
	}
	return ""
}

func needsExtra(name string) func(*Config) bool {
	return func(c *Config) bool { return slices.Contains(c.Extras, name) }
}
