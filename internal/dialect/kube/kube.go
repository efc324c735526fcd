// Package kube holds what is particular to kube-scheduler as a binary. The general rules and scenarios
// are its own, and targets/kube runs it in virtual time.
package kube

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/schedshake/schedshake/harness/history"
	"github.com/schedshake/schedshake/harness/target"
	"github.com/schedshake/schedshake/internal/format/strictyaml"
)

//go:embed known.yaml
var knownFindings string

const configKind = "KubeSchedulerConfiguration"

// Config is the part of a KubeSchedulerConfiguration that promises follow from. The zero
// value is the default configuration.
type Config struct {
	Text      string `json:"-"`
	Profiles  []profile
	Extenders []struct {
		ManagedResources []struct {
			Name               string
			IgnoredByScheduler bool
		}
	}
}

type profile struct {
	SchedulerName string
	Plugins       map[string]struct{ Enabled, Disabled []plugin }
	PluginConfig  []struct {
		Args struct{ IgnoredResources, IgnoredResourceGroups []string }
	}
}

type plugin struct{ Name string }

// ParseConfig reads a file, and returns the zero value if it is of another kind.
func ParseConfig(name string, data []byte) (config Config, err error) {
	var head struct{ Kind string }
	if _, err = strictyaml.Parse(name, data); err != nil && bytes.Contains(data, []byte(configKind)) {
		return config, err
	} else if err != nil || yaml.Unmarshal(data, &head) != nil || head.Kind != configKind {
		return config, nil
	}
	if err := yaml.Unmarshal(data, &config); err != nil {
		return config, fmt.Errorf("%s: %w", name, err)
	}
	config.Text = string(data)
	return config, nil
}

// ConnectingTo returns the configuration with another kubeconfig in place of its own.
func (c Config) ConnectingTo(kubeconfig string) (string, error) {
	var whole map[string]any
	if err := yaml.Unmarshal([]byte(c.Text), &whole); err != nil {
		return "", err
	}
	connection, ok := whole["clientConnection"].(map[string]any)
	if !ok {
		connection = map[string]any{}
	}
	connection["kubeconfig"], whole["clientConnection"] = kubeconfig, connection
	text, err := yaml.Marshal(whole)
	return string(text), err
}

// filters reports whether a default plugin surely still filters.
func (p profile) filters(name string) bool {
	return !slices.ContainsFunc([]string{"multiPoint", "preFilter", "filter"}, func(point string) bool {
		set := p.Plugins[point]
		disabled := slices.Contains(set.Disabled, plugin{name}) || slices.Contains(set.Disabled, plugin{"*"})
		return disabled && !slices.Contains(set.Enabled, plugin{name})
	})
}

// Info describes a binary that schedules as kube-scheduler does. The release is that of the
// kube-scheduler in it, if it is known to have one.
func Info(config Config, release string) target.Info {
	profiles := config.Profiles
	if len(profiles) == 0 {
		profiles = []profile{{}}
	}
	filters := func(name string) bool {
		return !slices.ContainsFunc(profiles, func(p profile) bool { return !p.filters(name) })
	}
	info := target.Info{Name: "kube-scheduler", Version: release, Config: config.Text, LongestBackoff: 10 * time.Second, Promises: history.Promises{
		Resources: filters("NodeResourcesFit"), Taints: filters("TaintToleration"), Cordons: filters("NodeUnschedulable"), Ports: filters("NodePorts"),
		NodeAffinity: filters("NodeAffinity"), PodAffinity: filters("InterPodAffinity"), TopologySpread: filters("PodTopologySpread"),
		Volumes: filters("VolumeBinding") && filters("VolumeRestrictions"), Devices: filters("DynamicResources"), OtherFilters: true,
	}}
	p := &info.Promises
	for _, one := range profiles {
		p.SchedulerNames = append(p.SchedulerNames, cmp.Or(one.SchedulerName, v1.DefaultSchedulerName))
		for _, c := range one.PluginConfig {
			p.IgnoredResources = slices.Concat(p.IgnoredResources, c.Args.IgnoredResources, c.Args.IgnoredResourceGroups)
		}
	}
	for _, extender := range config.Extenders {
		for _, resource := range extender.ManagedResources {
			if resource.IgnoredByScheduler {
				p.IgnoredResources = append(p.IgnoredResources, resource.Name)
			}
		}
	}
	if release == "" {
		// A scheduler of somebody's own need not know volumes or devices, and has its own bugs.
		p.Volumes, p.Devices = false, false
		return info
	}
	if info.Known = knownFindings; p.Volumes {
		info.Extras = append(info.Extras, "volumes")
	}
	if p.Devices {
		info.Extras = append(info.Extras, "devices")
	}
	return info
}
