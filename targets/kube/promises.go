package kube

import (
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"k8s.io/kubernetes/pkg/scheduler/profile"

	"github.com/schedshake/schedshake/harness/history"
)

// flushInterval is kube-scheduler's default.
const flushInterval = 5 * time.Minute

// optInFilters lists the in-tree plugins that refuse only pods which ask for what they guard.
var optInFilters = []string{
	names.SchedulingGates, names.NodeName, names.VolumeRestrictions, names.NodeVolumeLimits, names.VolumeBinding, names.VolumeZone,
	names.DynamicResources, "NodeDeclaredFeatures", "GangScheduling", "DeferredPodScheduling", probeName,
}

// promisesOf derives what holds for every profile from the plugins that it really runs.
func promisesOf(profiles []config.KubeSchedulerProfile, frameworks profile.Map, gates history.Gates) history.Promises {
	var running []*config.Plugins
	p := history.Promises{Attempts: true, Prompt: true, Flush: flushInterval, Nominations: true, Gates: gates, Errors: true, OnRequest: []string{probeName}}
	for _, profile := range profiles {
		p.SchedulerNames, running = append(p.SchedulerNames, profile.SchedulerName), append(running, frameworks[profile.SchedulerName].ListPlugins())
	}
	for _, filter := range []struct {
		plugin  string
		promise *bool
	}{
		{names.NodeUnschedulable, &p.Cordons}, {names.TaintToleration, &p.Taints}, {names.NodeAffinity, &p.NodeAffinity},
		{names.NodePorts, &p.Ports}, {names.NodeResourcesFit, &p.Resources},
		{names.PodTopologySpread, &p.TopologySpread}, {names.InterPodAffinity, &p.PodAffinity},
	} {
		*filter.promise = !slices.ContainsFunc(running, func(plugins *config.Plugins) bool { return !has(plugins.Filter, filter.plugin) })
		if *filter.promise && !slices.ContainsFunc(profiles, func(profile config.KubeSchedulerProfile) bool {
			// One profile may count a resource that another ignores.
			uneven := filter.plugin == names.NodeResourcesFit && !slices.Equal(ignoredResources(profile), ignoredResources(profiles[0]))
			return uneven || addsConstraints(profile, filter.plugin)
		}) {
			p.Modelled = append(p.Modelled, filter.plugin)
		}
	}
	everywhere := func(plugin string) bool {
		return !slices.ContainsFunc(running, func(p *config.Plugins) bool { return !has(p.Filter, plugin) || !has(p.PreFilter, plugin) })
	}
	p.Volumes, p.Devices = everywhere(names.VolumeBinding) && everywhere(names.VolumeRestrictions), everywhere(names.DynamicResources)
	for _, plugin := range []string{names.VolumeRestrictions, names.NodeVolumeLimits, names.VolumeBinding, names.VolumeZone, names.DynamicResources} {
		if everywhere(plugin) {
			p.Modelled = append(p.Modelled, plugin)
		}
	}
	p.NativeGangs = gates.On("GenericWorkload") && !slices.ContainsFunc(running, func(p *config.Plugins) bool { return !enables(p, "GangScheduling") })
	for _, plugins := range running {
		for _, plugin := range slices.Concat(plugins.PreFilter.Enabled, plugins.Filter.Enabled) {
			p.OtherFilters = p.OtherFilters || !slices.Contains(p.Modelled, plugin.Name) && !slices.Contains(optInFilters, plugin.Name)
		}
		for _, plugin := range plugins.PostFilter.Enabled {
			p.OwnPreemptor = p.OwnPreemptor || plugin.Name != names.DefaultPreemption && plugin.Name != names.DynamicResources
		}
	}
	p.Preemption, p.Preempts = true, !p.OwnPreemptor
	for _, profile := range profiles {
		p.IgnoredResources = append(p.IgnoredResources, ignoredResources(profile)...)
	}
	return p
}

func ignoredResources(profile config.KubeSchedulerProfile) (ignored []string) {
	for _, c := range profile.PluginConfig {
		if args, ok := c.Args.(*config.NodeResourcesFitArgs); ok {
			ignored = slices.Concat(ignored, args.IgnoredResources, args.IgnoredResourceGroups)
		}
	}
	return ignored
}

// addsConstraints reports whether a plugin's arguments ask more of a pod than its spec does.
func addsConstraints(profile config.KubeSchedulerProfile, plugin string) bool {
	return slices.ContainsFunc(profile.PluginConfig, func(c config.PluginConfig) bool {
		switch args := c.Args.(type) {
		case *config.NodeAffinityArgs:
			return c.Name == plugin && args.AddedAffinity != nil
		case *config.PodTopologySpreadArgs:
			return c.Name == plugin && slices.ContainsFunc(args.DefaultConstraints, func(t v1.TopologySpreadConstraint) bool {
				return t.WhenUnsatisfiable == v1.DoNotSchedule
			})
		}
		return false
	})
}

// extras says which of the generator's optional subjects the configuration can take.
func extras(loaded *config.KubeSchedulerConfiguration) []string {
	found := []string{"probes", "owners", "overheads"}
	everywhere := func(plugin string) bool {
		return !slices.ContainsFunc(loaded.Profiles, func(p config.KubeSchedulerProfile) bool { return !enables(p.Plugins, plugin) })
	}
	if slices.ContainsFunc(loaded.Profiles, func(p config.KubeSchedulerProfile) bool { return len(p.Plugins.PostFilter.Enabled) > 0 }) {
		// A configuration names this point only to put a preemptor of its own there.
		found = append(found, "evictions")
	}
	if everywhere(names.VolumeBinding) {
		found = append(found, "volumes")
	}
	if everywhere(names.DynamicResources) {
		found = append(found, "devices")
		if kind, ok := newestKind("resource.k8s.io", "v1/DeviceTaintRule", "v1beta2/DeviceTaintRule", "v1alpha3/DeviceTaintRule"); ok && gateIsOn("DRADeviceTaintRules") {
			found = append(found, "devicetaintrules="+kind.GroupVersion().String())
		}
	}
	if kind, ok := podGroupKind(); ok {
		found = append(found, "podgroups="+kind.GroupVersion().String())
	}
	return found
}

// podGroupKind returns the kind in which this release reads pod groups.
func podGroupKind() (schema.GroupVersionKind, bool) {
	kind, ok := newestKind("scheduling.k8s.io", "v1/PodGroup", "v1beta1/PodGroup", "v1alpha2/PodGroup", "v1alpha1/Workload")
	return kind, ok && gateIsOn("GenericWorkload")
}

// newestKind returns the first that this release has, of kinds such as "v1/PodGroup".
func newestKind(group string, candidates ...string) (schema.GroupVersionKind, bool) {
	for _, candidate := range candidates {
		version, name, _ := strings.Cut(candidate, "/")
		if kind := (schema.GroupVersionKind{Group: group, Version: version, Kind: name}); scheme.Scheme.Recognizes(kind) {
			return kind, true
		}
	}
	return schema.GroupVersionKind{}, false
}
