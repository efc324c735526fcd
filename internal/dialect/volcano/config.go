package volcano

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/schedshake/schedshake/harness/history"
)

// configuration is the part of a scheduler configuration that promises follow from.
type configuration struct {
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

// PromisesOf returns what Volcano promises under every one of the configurations.
func PromisesOf(config string, more ...string) (history.Promises, error) {
	var configs configurations
	for _, text := range append([]string{config}, more...) {
		var parsed configuration
		if err := yaml.Unmarshal([]byte(text), &parsed); err != nil {
			return history.Promises{}, fmt.Errorf("the Volcano scheduler configuration: %w", err)
		}
		if strings.TrimSpace(parsed.Actions) == "" {
			return history.Promises{}, fmt.Errorf("the Volcano scheduler configuration: actions: name at least one, such as %q", "enqueue, allocate")
		}
		configs = append(configs, parsed)
	}
	filters := func(argument string) bool {
		return configs.all(func(c configuration) bool {
			plugin := c.plugin("predicates", "enablePredicate")
			return plugin != nil && !isOff(plugin.Arguments, argument)
		})
	}
	promises := history.Promises{
		SchedulerNames: []string{name},
		// The count of pods is part of this promise, and only the predicates plugin checks it.
		Resources:      filters(""),
		Cordons:        filters(""),
		Taints:         filters("predicate.TaintTolerationEnable"),
		Ports:          filters("predicate.NodePortsEnable"),
		NodeAffinity:   filters("predicate.NodeAffinityEnable"),
		PodAffinity:    filters("predicate.PodAffinityEnable"),
		TopologySpread: filters("predicate.PodTopologySpreadEnable"),
		OtherFilters:   !configs.all(configuration.isPlain),
	}
	// What a mix of configurations refuses follows from no one set of promises.
	plain := !promises.OtherFilters && promises.Taints && promises.Ports && promises.NodeAffinity && promises.PodAffinity && promises.TopologySpread &&
		(configs.all(configuration.hasTree) || !configs.some(func(c configuration) bool { return c.has("capacity", "") }))
	decides := func(action, plugin string) bool {
		return configs.all(func(c configuration) bool {
			return !slices.ContainsFunc(c.offering(action), func(tier []string) bool { return !slices.Contains(tier, plugin) })
		})
	}
	guarantee := configs.all(func(c configuration) bool { return !c.runs("reclaim") || c.has("capacity", "enableReclaimable") })
	promises.Dialect = Promises{
		Gangs: configs.all(func(c configuration) bool { return c.has("gang", "enableJobReady") }),
		Capability: configs.all(func(c configuration) bool {
			return c.has("capacity", "enabledAllocatable") || c.has("proportion", "enabledAllocatable")
		}),
		Tree: configs.all(configuration.hasTree),
		Evictions: configs.all(func(c configuration) bool {
			return c.runsOnly("enqueue", "allocate", "backfill", "preempt", "reclaim", "gangpreempt", "gangreclaim")
		}),
		Gangwise: configs.some(func(c configuration) bool { return c.runs("gangpreempt") || c.runs("gangreclaim") }),
		Preempt:  configs.some(func(c configuration) bool { return c.runs("preempt") }),
		Reclaim:  configs.some(func(c configuration) bool { return c.runs("reclaim") }),
		Priority: decides("preempt", "priority"), PreemptSparesGangs: decides("preempt", "gang"), ReclaimSparesGangs: decides("reclaim", "gang"),
		Guarantee: guarantee, OtherTier: guarantee && !decides("reclaim", "capacity"),
		Allocates: plain && configs.all(func(c configuration) bool { return c.runs("allocate") }),
		Backfills: plain && configs.all(func(c configuration) bool { return c.runs("allocate") && c.runs("backfill") }),
		CrowdedTier: configs.some(func(c configuration) bool {
			return slices.ContainsFunc(slices.Concat(c.offering("preempt"), c.offering("reclaim")), func(tier []string) bool { return len(tier) > 2 })
		}),
		EvictsFirst: configs.some(func(c configuration) bool {
			before := c.actions()[:max(0, slices.Index(c.actions(), "allocate"))]
			return slices.ContainsFunc(before, func(action string) bool {
				return strings.HasSuffix(action, "preempt") || strings.HasSuffix(action, "reclaim")
			})
		}),
	}
	return promises, nil
}

type configurations []configuration

func (list configurations) some(holds func(configuration) bool) bool {
	return slices.ContainsFunc(list, holds)
}

func (list configurations) all(holds func(configuration) bool) bool {
	return !list.some(func(c configuration) bool { return !holds(c) })
}

func (c configuration) actions() []string {
	return strings.Fields(strings.ReplaceAll(c.Actions, ",", " "))
}

func (c configuration) runs(action string) bool { return slices.Contains(c.actions(), action) }

func (c configuration) runsOnly(actions ...string) bool {
	return !slices.ContainsFunc(c.actions(), func(action string) bool { return !slices.Contains(actions, action) })
}

// plugin returns nil if the plugin is absent or has the switch off.
func (c configuration) plugin(name, switchedOn string) *volcanoPlugin {
	for _, tier := range c.Tiers {
		for _, plugin := range tier.Plugins {
			if plugin.Name == name && !isOff(plugin.Switches, switchedOn) {
				return &plugin
			}
		}
	}
	return nil
}

func (c configuration) has(name, switchedOn string) bool { return c.plugin(name, switchedOn) != nil }

func (p volcanoPlugin) hasHierarchy() bool {
	_, set := p.Switches["enableHierarchy"]
	return set && !isOff(p.Switches, "enableHierarchy")
}

func (c configuration) hasTree() bool {
	plugin := c.plugin("capacity", "enabledAllocatable")
	return plugin != nil && plugin.hasHierarchy()
}

// offering lists, for each tier that has any, the plugins that offer victims to an action.
// The first tier whose plugins agree on some decides alone.
func (c configuration) offering(action string) (tiers [][]string) {
	switchedOn, able := "enablePreemptable", []string{"gang", "conformance", "drf", "pdb", "cdp", "extender", "priority", "tdm"}
	if action == "reclaim" {
		switchedOn, able = "enableReclaimable", []string{"gang", "conformance", "drf", "pdb", "cdp", "extender", "capacity", "proportion"}
	}
	for _, tier := range c.Tiers {
		var names []string
		for _, plugin := range tier.Plugins {
			// drf has a say in reclaim only with a hierarchy of its own.
			silent := action == "reclaim" && plugin.Name == "drf" && !plugin.hasHierarchy()
			if c.runs(action) && slices.Contains(able, plugin.Name) && !isOff(plugin.Switches, switchedOn) && !silent {
				names = append(names, plugin.Name)
			}
		}
		if names != nil {
			tiers = append(tiers, names)
		}
	}
	return tiers
}

// isPlain reports whether every plugin is one whose refusals the rules can work out.
func (c configuration) isPlain() bool {
	plain := []string{"priority", "gang", "conformance", "drf", "predicates", "capacity", "nodeorder", "binpack", "pdb"}
	for _, tier := range c.Tiers {
		if slices.ContainsFunc(tier.Plugins, func(plugin volcanoPlugin) bool { return !slices.Contains(plain, plugin.Name) }) {
			return false
		}
	}
	return true
}
