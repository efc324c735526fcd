package volcano

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
	"github.com/schedshake/schedshake/internal/generate"
)

var configRef = scenario.Ref{Kind: "ConfigMap", Namespace: "volcano-system", Name: "volcano-scheduler-configmap"}

func isConfig(m scenario.Manifest) bool {
	configMap, ok := m.Object.(*v1.ConfigMap)
	return ok && configMap.Data[ConfigKey] != ""
}

// withConfig adds a scheduler configuration to a starting state that has none,
// for a target that reads it from there.
func withConfig(g *generate.Generator, start []scenario.Manifest) []scenario.Manifest {
	if slices.ContainsFunc(start, isConfig) {
		return start
	}
	stateOf(g).drewConfig = true
	return append(slices.Clip(start), scenario.Manifest{Object: generate.ConfigMap(configRef, map[string]string{ConfigKey: drawConfig(g)})})
}

func editConfig(g *generate.Generator) scenario.Step {
	return scenario.Step{Update: &scenario.Update{Ref: configRef, Data: map[string]string{ConfigKey: drawConfig(g)}}}
}

// drawConfig draws the actions, the plugin that shares out the queues, and the tiers.
func drawConfig(g *generate.Generator) string {
	orders := []string{
		"enqueue, allocate, preempt, reclaim, backfill", "enqueue, allocate, backfill, reclaim, preempt", "allocate, backfill, reclaim, preempt",
		"enqueue, reclaim, allocate, backfill, preempt", "enqueue, preempt, allocate, backfill", "enqueue, allocate, backfill, gangreclaim, gangpreempt",
	}
	if !g.Has(rivalFeature) {
		orders = append(orders, "enqueue, allocate, backfill", "enqueue, allocate, backfill, reclaim", "enqueue, allocate, backfill, preempt")
	}
	actions := generate.Pick(g, orders...)
	const tree = "{name: capacity, enableHierarchy: true"
	shares := generate.Pick(g, tree+"}", tree+"}", tree+"}", tree+", arguments: {ancestorReclaimLevel: 1}}", "{name: capacity}", "{name: proportion}")
	// The gang plugin spares every pod up to a group's minimum, so setups that evict often switch that off.
	gang := generate.Pick(g, "{name: gang}", "{name: gang, enablePreemptable: false, enableReclaimable: false}", "{name: gang, enablePreemptable: false}")
	first := "{name: priority}, " + gang + generate.Pick(g, "", ", {name: conformance}")
	predicates := "{name: predicates}, "
	if g.OneIn(10) {
		predicates = "{name: predicates, arguments: {predicate.CacheEnable: true}}, "
	}
	second := predicates + shares + generate.Pick(g, "", ", {name: nodeorder}", ", {name: drf}", ", {name: binpack}", ", {name: overcommit}", ", {name: pdb}",
		", {name: overcommit}, {name: drf, enablePreemptable: false}, {name: nodeorder}, {name: binpack}", ", {name: drf}, {name: pdb}",
		", {name: resource-strategy-fit}, {name: sla}, {name: cdp}")
	var text strings.Builder
	fmt.Fprintf(&text, "actions: %q\ntiers:\n", actions)
	for _, plugins := range generate.Pick(g, []string{first + ", " + second}, []string{first, second}) {
		fmt.Fprintf(&text, "- plugins: [%s]\n", plugins)
	}
	if g.OneIn(4) && strings.Contains(actions, "preempt") {
		text.WriteString("configurations:\n- {name: preempt, arguments: {enableTopologyAwarePreemption: true}}\n")
	}
	return text.String()
}
