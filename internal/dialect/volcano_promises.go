package dialect

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/schedshake/schedshake/harness/history"
)

// volcanoConfig is the part of a scheduler configuration that promises follow from.
type volcanoConfig struct {
	Actions string
	Tiers   []struct{ Plugins []volcanoPlugin }
}

type volcanoPlugin struct {
	Name      string
	Arguments map[string]yaml.Node
	// Switches holds the keys such as enablePredicate.
	Switches map[string]yaml.Node `yaml:",inline"`
}

// isOff takes anything but a plain true for off, which only promises less.
func isOff(settings map[string]yaml.Node, name string) bool {
	value, set := settings[name]
	var on bool
	return set && (value.Decode(&on) != nil || !on)
}

// VolcanoPromises returns what Volcano promises under every one of the configurations.
func VolcanoPromises(config string, more ...string) (history.Promises, error) {
	var configs volcanoConfigs
	for _, text := range append([]string{config}, more...) {
		var parsed volcanoConfig
		if err := yaml.Unmarshal([]byte(text), &parsed); err != nil {
			return history.Promises{}, fmt.Errorf("the Volcano scheduler configuration: %w", err)
		}
		if strings.TrimSpace(parsed.Actions) == "" {
			return history.Promises{}, fmt.Errorf("the Volcano scheduler configuration: actions: name at least one, such as %q", "enqueue, allocate")
		}
		configs = append(configs, parsed)
	}
	filters := func(argument string) bool {
		return configs.all(func(c volcanoConfig) bool {
			plugin, _ := c.plugin("predicates", "enablePredicate")
			return plugin != nil && !isOff(plugin.Arguments, argument)
		})
	}
	promises := history.Promises{
		SchedulerNames: []string{"volcano"},
		// The count of pods is part of this promise, and only the predicates plugin checks it.
		Resources:      filters(""),
		Cordons:        filters(""),
		Taints:         filters("predicate.TaintTolerationEnable"),
		Ports:          filters("predicate.NodePortsEnable"),
		NodeAffinity:   filters("predicate.NodeAffinityEnable"),
		PodAffinity:    filters("predicate.PodAffinityEnable"),
		TopologySpread: filters("predicate.PodTopologySpreadEnable"),
		OtherFilters:   !configs.all(volcanoConfig.isPlain),
	}
	promises.Volcano = history.VolcanoPromises{
		On:    true,
		Gangs: configs.all(func(c volcanoConfig) bool { return c.has("gang", "enableJobReady") }),
		Capability: configs.all(func(c volcanoConfig) bool {
			return c.has("capacity", "enabledAllocatable") || c.has("proportion", "enabledAllocatable")
		}),
		Tree:        configs.all(volcanoConfig.hasTree),
		Guarantee:   configs.all(func(c volcanoConfig) bool { return !c.runs("reclaim") || c.has("capacity", "enableReclaimable") }),
		EarlierTier: configs.some(volcanoConfig.reclaimsBeforeCapacity),
		Evictions:   configs.all(func(c volcanoConfig) bool { return c.runsOnly("enqueue", "allocate", "backfill", "preempt", "reclaim") }),
		Preempt:     configs.some(func(c volcanoConfig) bool { return c.runs("preempt") }),
		Reclaim:     configs.some(func(c volcanoConfig) bool { return c.runs("reclaim") }),
		Allocates:   configs.all(func(c volcanoConfig) bool { return c.runs("allocate") && c.isPlain() }),
		Backfills:   configs.all(func(c volcanoConfig) bool { return c.runs("allocate") && c.runs("backfill") && c.isPlain() }),
	}
	return promises, nil
}

type volcanoConfigs []volcanoConfig

func (list volcanoConfigs) some(holds func(volcanoConfig) bool) bool {
	return slices.ContainsFunc(list, holds)
}

func (list volcanoConfigs) all(holds func(volcanoConfig) bool) bool {
	return !list.some(func(c volcanoConfig) bool { return !holds(c) })
}

func (c volcanoConfig) actions() []string {
	return strings.Fields(strings.ReplaceAll(c.Actions, ",", " "))
}

func (c volcanoConfig) runs(action string) bool { return slices.Contains(c.actions(), action) }

func (c volcanoConfig) runsOnly(actions ...string) bool {
	return !slices.ContainsFunc(c.actions(), func(action string) bool { return !slices.Contains(actions, action) })
}

// plugin returns a plugin and its tier, or nil if it is absent or has the switch off.
func (c volcanoConfig) plugin(name, switchedOn string) (*volcanoPlugin, int) {
	for i, tier := range c.Tiers {
		for _, plugin := range tier.Plugins {
			if plugin.Name == name && !isOff(plugin.Switches, switchedOn) {
				return &plugin, i
			}
		}
	}
	return nil, 0
}

func (c volcanoConfig) has(name, switchedOn string) bool {
	plugin, _ := c.plugin(name, switchedOn)
	return plugin != nil
}

func (c volcanoConfig) hasTree() bool {
	plugin, _ := c.plugin("capacity", "enabledAllocatable")
	if plugin == nil {
		return false
	}
	_, set := plugin.Switches["enableHierarchy"]
	return set && !isOff(plugin.Switches, "enableHierarchy")
}

// reclaimsBeforeCapacity reports whether a plugin that offers victims sits in a tier
// before the capacity plugin's. The first tier that offers any decides alone.
func (c volcanoConfig) reclaimsBeforeCapacity() bool {
	_, capacityTier := c.plugin("capacity", "enableReclaimable")
	return c.runs("reclaim") && slices.ContainsFunc([]string{"gang", "conformance", "drf", "pdb", "cdp", "proportion", "extender"}, func(name string) bool {
		plugin, tier := c.plugin(name, "enableReclaimable")
		return plugin != nil && tier < capacityTier
	})
}

// isPlain reports whether every plugin is one whose refusals the rules can work out.
func (c volcanoConfig) isPlain() bool {
	plain := []string{"priority", "gang", "conformance", "drf", "predicates", "capacity", "nodeorder", "binpack", "pdb"}
	for _, tier := range c.Tiers {
		if slices.ContainsFunc(tier.Plugins, func(plugin volcanoPlugin) bool { return !slices.Contains(plain, plugin.Name) }) {
			return false
		}
	}
	return true
}
