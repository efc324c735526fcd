package generate

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedshake/schedshake/harness/scenario"
)

const volcanoConfigKey = "volcano-scheduler.conf"

var volcanoConfigRef = scenario.Ref{Kind: "ConfigMap", Namespace: "volcano-system", Name: "volcano-scheduler-configmap"}

func isVolcanoConfig(m scenario.Manifest) bool {
	configMap, ok := m.Object.(*v1.ConfigMap)
	return ok && configMap.Data[volcanoConfigKey] != ""
}

// withVolcanoConfig adds a scheduler configuration to a starting state that has none,
// for a target that reads it from there.
func (g *generator) withVolcanoConfig(start []scenario.Manifest) []scenario.Manifest {
	if !slices.Contains(g.Extras, "volcano-configs") || slices.ContainsFunc(start, isVolcanoConfig) {
		return start
	}
	g.volcano.drewConfig = true
	return append(slices.Clip(start), scenario.Manifest{Object: configMap(volcanoConfigRef, map[string]string{volcanoConfigKey: g.volcanoConfig()})})
}

func (g *generator) editVolcanoConfig() scenario.Step {
	return scenario.Step{Update: &scenario.Update{Ref: volcanoConfigRef, Data: map[string]string{volcanoConfigKey: g.volcanoConfig()}}}
}

// volcanoConfig draws the actions, the plugin that shares out the queues, and the tiers.
func (g *generator) volcanoConfig() string {
	orders := []string{
		"enqueue, allocate, preempt, reclaim, backfill", "enqueue, allocate, backfill, reclaim, preempt", "allocate, backfill, reclaim, preempt",
		"enqueue, reclaim, allocate, backfill, preempt",
	}
	if !g.has(volcanoRivals) {
		orders = append(orders, "enqueue, allocate, backfill", "enqueue, allocate, backfill, reclaim", "enqueue, allocate, backfill, preempt")
	}
	actions := pick(g, orders...)
	const tree = "{name: capacity, enableHierarchy: true"
	shares := pick(g, tree+"}", tree+"}", tree+"}", tree+", arguments: {ancestorReclaimLevel: 1}}", "{name: capacity}", "{name: proportion}")
	// The gang plugin spares every pod up to a group's minimum, so setups that evict often switch that off.
	gang := pick(g, "{name: gang}", "{name: gang, enablePreemptable: false, enableReclaimable: false}", "{name: gang, enablePreemptable: false}")
	first := "{name: priority}, " + gang + pick(g, "", ", {name: conformance}")
	second := "{name: predicates}, " + shares + pick(g, "", ", {name: nodeorder}", ", {name: drf}", ", {name: binpack}", ", {name: overcommit}", ", {name: pdb}")
	var text strings.Builder
	fmt.Fprintf(&text, "actions: %q\ntiers:\n", actions)
	for _, plugins := range pick(g, []string{first + ", " + second}, []string{first, second}) {
		fmt.Fprintf(&text, "- plugins: [%s]\n", plugins)
	}
	if g.oneIn(6) && strings.Contains(actions, "preempt") {
		text.WriteString("configurations:\n- {name: preempt, arguments: {enableTopologyAwarePreemption: true}}\n")
	}
	return text.String()
}
